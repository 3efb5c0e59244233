//! Crossing a straight run of body cells in bulk.

use crate::board::{Board, Cell, Cursor, Rectangle};
use crate::geometry::Direction;

/// How many cells are compared between two decisions to go on.
const ACROSS: usize = 64;
const DOWN: usize = 8;

/// Finds the ends of straight runs on one board.
pub(super) struct Runs<'a> {
    text: &'a [u8],
    /// In order of their start.
    summaries: Vec<Summary>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        let text = board.as_bytes();
        // Summaries cost one more pass over the text, which only long bodies repay.
        let worthwhile = board.counts().bodies > text.len() / 32;
        let rectangles = board.index().rectangles().take_while(|_| worthwhile);
        let summaries = rectangles.filter_map(|area| Summary::new(text, area)).collect();
        Self { text, summaries }
    }

    /// Goes from the body cell `at` to a later one of the same straight run, as near its end as
    /// is cheap. Returns that cell and the number of steps saved.
    pub(super) fn skip(&self, cursor: &Cursor<'_>, at: usize, toward: Direction) -> (usize, usize) {
        let glyph = Cell::Body(toward).glyph();
        let is_run = |block: &&[u8]| block.iter().fold(true, |all, &byte| all & (byte == glyph));
        match toward {
            Direction::Right => {
                let blocks = self.text[at + 1..].chunks_exact(ACROSS);
                let steps = blocks.take_while(is_run).count() * ACROSS;
                (at + steps, steps)
            }
            Direction::Left => {
                let blocks = self.text[..at].rchunks_exact(ACROSS);
                let steps = blocks.take_while(is_run).count() * ACROSS;
                (at - steps, steps)
            }
            Direction::Up | Direction::Down => match cursor.rectangle_at(at) {
                Some(area) => self.skip_rows(area, at, toward),
                None => (at, 0),
            },
        }
    }

    fn skip_rows(&self, area: Rectangle, from: usize, toward: Direction) -> (usize, usize) {
        let glyph = Cell::Body(toward).glyph();
        let summary = self.summaries.binary_search_by_key(&area.start, |s| s.area.start);
        let summary = summary.ok().map(|index| &self.summaries[index]);
        let column = Column { text: self.text, area, glyph, downward: toward == Direction::Down };
        let mut at = from;
        if let Some(summary) = summary {
            // Walk far enough to be inside a strip that the run may cross whole, then leap.
            at = column.walk(at, summary.strip_height);
            at = summary.leap(at, &column);
        }
        at = column.walk(at, usize::MAX);
        (at, at.abs_diff(from) / area.stride)
    }
}

/// A run of one glyph up or down a rectangle.
struct Column<'a> {
    text: &'a [u8],
    area: Rectangle,
    glyph: u8,
    downward: bool,
}

impl Column<'_> {
    /// Follows the run from `at` for up to `limit` rows. Unlike steps that each wait for the glyph
    /// before, these loads do not depend on each other, so the processor overlaps them.
    fn walk(&self, mut at: usize, limit: usize) -> usize {
        let stride = if self.downward { self.area.stride } else { self.area.stride.wrapping_neg() };
        for _ in 0..limit / DOWN {
            let row = |rows: usize| at.wrapping_add(stride.wrapping_mul(rows));
            let goes_on = self.area.contains(row(DOWN))
                && (1..=DOWN).fold(true, |all, rows| all & (self.text[row(rows)] == self.glyph));
            if !goes_on {
                break;
            }
            at = row(DOWN);
        }
        at
    }
}

/// A rectangle with each strip of rows folded into one, which keeps a column's glyph only if the
/// whole strip agrees on it. Going down a wide board misses the cache at every row; going down
/// its summary misses once a strip.
struct Summary {
    area: Rectangle,
    strip_height: usize,
    folded: Vec<u8>,
}

impl Summary {
    /// In a narrower rectangle, one cache line serves several rows already.
    const MIN_STRIDE: usize = 64;
    const MIN_STRIP_HEIGHT: usize = 64;
    /// Strips grow taller to keep all of a board's summaries within this many bytes.
    const MAX_BYTES: usize = 8 << 20;

    fn new(text: &[u8], area: Rectangle) -> Option<Self> {
        let strip_height = Self::MIN_STRIP_HEIGHT.max(text.len() / Self::MAX_BYTES);
        let cells = &text[area.start..area.end.min(text.len())];
        let strips = cells.chunks_exact(area.stride.checked_mul(strip_height)?);
        if area.stride < Self::MIN_STRIDE || strips.len() < 2 {
            return None;
        }
        let mut folded = Vec::new();
        folded.try_reserve_exact(strips.len() * area.stride).ok()?;
        for strip in strips {
            let start = folded.len();
            folded.extend_from_slice(&strip[..area.stride]);
            for row in strip.chunks_exact(area.stride) {
                for (kept, &glyph) in folded[start..].iter_mut().zip(row) {
                    *kept = if *kept == glyph { glyph } else { 0 };
                }
            }
        }
        Some(Self { area, strip_height, folded })
    }

    /// Goes from `at` to the far edge of the last strip that the run fills without a gap.
    fn leap(&self, at: usize, run: &Column<'_>) -> usize {
        let Rectangle { start, stride, .. } = self.area;
        let (mut row, column) = ((at - start) / stride, (at - start) % stride);
        let is_filled =
            |strip: &usize| self.folded.get(strip * stride + column) == Some(&run.glyph);
        let current = row / self.strip_height;
        if run.downward {
            if let Some(last) = (current..).take_while(is_filled).last() {
                row = (last + 1) * self.strip_height - 1;
            }
        } else if let Some(last) = (0..=current).rev().take_while(is_filled).last() {
            row = last * self.strip_height;
        }
        start + row * stride + column
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_along_a_row_is_crossed_in_whole_blocks() {
        let board: Board = format!("#{}#{}#", ">".repeat(200), "<".repeat(200)).parse().unwrap();
        let skip = |at, toward| Runs::new(&board).skip(&board.cursor(), at, toward);
        assert_eq!(skip(1, Direction::Right), (193, 192));
        assert_eq!(skip(9, Direction::Right), (137, 128));
        assert_eq!(skip(401, Direction::Left), (209, 192));
    }

    /// 300 rows of 100 bytes, in which column 1 runs down and column 2 up, between two walls.
    fn columns(filler: &str) -> Board {
        let (wall, row) = ("#".repeat(99) + "\n", format!("#v^{}\n", filler.repeat(96)));
        format!("{wall}{}{wall}", row.repeat(298)).parse().unwrap()
    }

    #[test]
    fn a_run_down_a_column_is_crossed_to_near_its_end() {
        for (filler, summaries) in [("#", 0), ("v", 1)] {
            let board = columns(filler);
            let runs = Runs::new(&board);
            assert_eq!(runs.summaries.len(), summaries);
            for (from, toward, end) in
                [(101, Direction::Down, 29_801), (29_802, Direction::Up, 102)]
            {
                let (at, steps) = runs.skip(&board.cursor(), from, toward);
                assert_eq!((at % 100, steps), (from % 100, at.abs_diff(from) / 100));
                assert!((297 - DOWN..=297).contains(&steps) && at.abs_diff(end) < DOWN * 100);
            }
        }
    }

    #[test]
    fn a_summary_leaps_over_whole_strips() {
        const START: usize = 3333;
        let board: Board = format!("{}\n{}", "#".repeat(START - 1), columns("v")).parse().unwrap();
        let (text, area) = (board.as_bytes(), board.index().rectangles().last().unwrap());
        let summary = Summary::new(text, area).unwrap();
        let leap = |at, glyph, downward| {
            summary.leap(START + at, &Column { text, area, glyph, downward }) - START
        };
        assert_eq!(leap(7001, b'v', true), 25_501);
        assert_eq!(leap(20_002, b'^', false), 6402);
        assert_eq!(leap(101, b'v', true), 101);
    }
}
