//! Crossing many body cells at once.
//!
//! A plain step cannot begin until the previous glyph has been read. The functions here do not wait
//! for it, so the processor overlaps their steps. Each may stop early, and plain steps do the rest.

use crate::board::{Board, Cell, Cursor, Rectangle};
use crate::geometry::Direction;

/// How many bytes of a narrow run are compared at once.
const WINDOW: usize = 128;
/// How many cells of any other run are compared at once.
const CELLS: usize = 8;
const LONG_RUN: usize = 8 * CELLS;
/// [`cross_bends`] tries each direction this many times before it checks that the body still bends.
const ROUNDS: usize = 16;

/// Follows the long bodies of one board.
pub(super) struct Runs<'a> {
    text: &'a [u8],
    /// In order of their start.
    summaries: Vec<StripSummary>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        let text = board.as_bytes();
        // Summaries cost one more pass over the text, which is worth it only for long bodies.
        let mut summaries = Vec::new();
        if board.counts().bodies > text.len() / 32 {
            let rectangles = board.index().rectangles();
            summaries.extend(rectangles.filter_map(|area| StripSummary::new(text, area)));
        }
        Self { text, summaries }
    }

    /// Goes from the body cell `at` to a later one of the same snake, as far as is cheap. Returns
    /// that cell and the number of steps. If the body loops, it stops soon after `limit` steps.
    pub(super) fn follow(
        &self,
        cursor: &mut Cursor<'_>,
        mut at: usize,
        limit: usize,
    ) -> (usize, usize) {
        let mut steps = 0;
        loop {
            let (far, straight) = self.cross_straight(cursor, at);
            let (farther, bent) = match cursor.rectangle_at(far) {
                Some(area) => cross_bends(self.text, area, far, limit),
                None => (far, 0),
            };
            at = farther;
            steps += straight + bent;
            // Fewer steps than rounds mean that the body or the rectangle has ended.
            if bent + 1 < ROUNDS || steps > limit {
                return (at, steps);
            }
        }
    }

    /// Goes from the body cell `from` to near the end of its straight run.
    fn cross_straight(&self, cursor: &mut Cursor<'_>, from: usize) -> (usize, usize) {
        let text = self.text;
        let glyph = self.text[from];
        let toward = Cell::direction_of(glyph);
        let area = match toward {
            // A line end stops a run along a row, so the text can count as one long column.
            Direction::Left | Direction::Right => {
                Rectangle { start: 0, end: text.len(), stride: 1 }
            }
            Direction::Up | Direction::Down => match cursor.rectangle_at(from) {
                Some(area) => area,
                None => return cursor.follow_column(text, from, toward),
            },
        };
        let downward = matches!(toward, Direction::Down | Direction::Right);
        let run = Column { text, area, glyph, downward };
        let steps = |to: usize| to.abs_diff(from) / area.stride;
        // The quicker ways below take time to set up, so a run must first prove to be long.
        let mut at = run.walk(from, LONG_RUN);
        if steps(at) < LONG_RUN {
            return (at, steps(at));
        }
        if area.stride < StripSummary::MIN_STRIDE {
            at = run.compare_windows(at);
        } else if let Ok(index) = self.summaries.binary_search_by_key(&area.start, |s| s.area.start)
        {
            // Walk far enough to be inside a strip that the run may cross whole, then leap.
            let summary = &self.summaries[index];
            at = summary.leap(run.walk(at, summary.strip_height), &run);
        }
        at = run.walk(at, usize::MAX);
        (at, steps(at))
    }
}

/// Follows a body from `from` within `area`, until it runs straight or has gone `limit` steps.
///
/// Each direction is a branch of its own, which the processor learns to predict.
fn cross_bends(text: &[u8], area: Rectangle, from: usize, limit: usize) -> (usize, usize) {
    let cells = &text[area.start..area.end];
    let strides = area.steps();
    let mut last_body = from - area.start;
    let mut at = last_body;
    let mut glyph = text[from];
    let mut bodies = 0;
    loop {
        let before = bodies;
        for _ in 0..ROUNDS {
            let at_start = bodies;
            for toward in Direction::ALL {
                if glyph == Cell::Body(toward).glyph() {
                    last_body = at;
                    bodies += 1;
                    at = at.wrapping_add(strides[toward as usize]);
                    let Some(&next) = cells.get(at) else {
                        return (area.start + last_body, bodies - 1);
                    };
                    glyph = next;
                }
            }
            if bodies == at_start {
                return (area.start + last_body, bodies - 1);
            }
        }
        // A straight run takes one step in a round.
        if bodies - before <= ROUNDS || bodies > limit {
            return (area.start + last_body, bodies - 1);
        }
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
    /// Follows the run from `at` for up to `limit` rows.
    fn walk(&self, mut at: usize, limit: usize) -> usize {
        let stride = if self.downward { self.area.stride } else { self.area.stride.wrapping_neg() };
        for _ in 0..limit / CELLS {
            let row = |rows: usize| at.wrapping_add(stride.wrapping_mul(rows));
            let goes_on = self.area.contains(row(CELLS))
                && (1..=CELLS).fold(true, |all, rows| all & (self.text[row(rows)] == self.glyph));
            if !goes_on {
                break;
            }
            at = row(CELLS);
        }
        at
    }

    /// Follows a run whose rows are so short that a window of bytes holds several.
    fn compare_windows(&self, mut at: usize) -> usize {
        let Rectangle { start, end, stride } = self.area;
        let reach = WINDOW / stride * stride;
        // The window begins just after `at`, or ends just before it.
        let first = if self.downward { stride - 1 } else { WINDOW - reach };
        let mut in_column = [0; WINDOW];
        for mask in in_column[first..].iter_mut().step_by(stride) {
            *mask = u8::MAX;
        }
        let goes_on = |window: &[u8; WINDOW]| {
            let pairs = window.iter().zip(&in_column);
            pairs.fold(0, |wrong, (byte, mask)| wrong | (byte ^ self.glyph) & mask) == 0
        };
        if self.downward {
            while self.text[at + 1..end].first_chunk().is_some_and(goes_on) {
                at += reach;
            }
        } else {
            while self.text[start..at].last_chunk().is_some_and(goes_on) {
                at -= reach;
            }
        }
        at
    }
}

/// A rectangle in which each strip of rows is folded into one row. A column keeps its glyph only if
/// every row of the strip has that glyph there. Going down a wide board misses the cache at every
/// row, but going down its summary misses only once for each strip.
struct StripSummary {
    area: Rectangle,
    strip_height: usize,
    folded: Vec<u8>,
}

impl StripSummary {
    /// In a narrower rectangle, one cache line serves several rows already.
    const MIN_STRIDE: usize = 64;
    const MIN_STRIP_HEIGHT: usize = 64;
    /// Strips grow taller to keep all of a board's summaries within this many bytes.
    const MAX_BYTES: usize = 8 << 20;

    fn new(text: &[u8], area: Rectangle) -> Option<Self> {
        let strip_height = Self::MIN_STRIP_HEIGHT.max(text.len() / Self::MAX_BYTES);
        let cells = &text[area.start..area.end];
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
        let mut row = (at - start) / stride;
        let column = (at - start) % stride;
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
    use crate::Position;

    #[test]
    fn a_run_along_a_row_is_crossed_to_near_its_end() {
        let board: Board = format!("#{}#{}#", ">".repeat(200), "<".repeat(200)).parse().unwrap();
        let cross = |at| Runs::new(&board).cross_straight(&mut board.cursor(), at);
        assert_eq!(cross(1), (193, 192));
        assert_eq!(cross(8), (200, 192));
        assert_eq!(cross(401), (209, 192));
    }

    #[test]
    fn a_narrow_or_ragged_column_is_crossed_up_to_any_gap_and_never_past_it() {
        for rows in [&["v^"][..], &["v^###"], &["#v^", "#v^#"], &["#v^", "#"]] {
            for gap in 0..200 {
                let mut lines =
                    Vec::from_iter(rows.iter().cycle().take(200).map(|row| format!("{row}\n")));
                lines[gap] = lines[gap].replace(['v', '^'], "#");
                let board: Board = lines.concat().parse().unwrap();
                for (row, glyph) in [(0, 'v'), (199, '^')] {
                    let Some(column) = lines[row].find(glyph) else { continue };
                    let (start, cell) = (Position::new(row, column), Cell::from_glyph(glyph as u8));
                    let toward = Cell::direction_of(glyph as u8);
                    let ahead = std::iter::successors(Some(start), |at| at.step(toward));
                    let run = Vec::from_iter(ahead.take_while(|&at| board.cell(at) == cell));
                    let from = board.index().offset(start).unwrap();
                    let (at, steps) = Runs::new(&board).cross_straight(&mut board.cursor(), from);
                    assert_eq!(board.index().position(at), run[steps]);
                    assert!(run.len() - steps <= CELLS, "{rows:?} with a gap at {gap}");
                }
            }
        }
    }

    #[test]
    fn bends_are_crossed_to_the_last_body_and_a_loop_stops_at_the_limit() {
        let follow = |top: &str, bottom: &str| {
            let board: Board = format!("{top}\n{bottom}\n").parse().unwrap();
            let (at, steps) = Runs::new(&board).follow(&mut board.cursor(), 0, 5000);
            (board.index().position(at), steps)
        };
        let (top, bottom) = ("v>".repeat(400), ">^".repeat(400));
        assert_eq!(
            follow(&(top.clone() + "D"), &(bottom.clone() + "#")),
            (Position::new(0, 799), 1599)
        );
        let (_, steps) = follow(&(top + "v<"), &(bottom + ">^"));
        assert!((5001..5100).contains(&steps));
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
            for (from, end) in [(101, 29_801), (29_802, 102)] {
                let (at, steps) = runs.cross_straight(&mut board.cursor(), from);
                assert_eq!((at % 100, steps), (from % 100, at.abs_diff(from) / 100));
                assert!((297 - CELLS..=297).contains(&steps) && at.abs_diff(end) < CELLS * 100);
            }
        }
    }

    #[test]
    fn a_summary_leaps_over_whole_strips() {
        const START: usize = 3333;
        let board: Board = format!("{}\n{}", "#".repeat(START - 1), columns("v")).parse().unwrap();
        let (text, area) = (board.as_bytes(), board.index().rectangles().last().unwrap());
        let summary = StripSummary::new(text, area).unwrap();
        let leap = |at, glyph, downward| {
            summary.leap(START + at, &Column { text, area, glyph, downward }) - START
        };
        assert_eq!(leap(7001, b'v', true), 25_501);
        assert_eq!(leap(20_002, b'^', false), 6402);
        assert_eq!(leap(101, b'v', true), 101);
    }
}
