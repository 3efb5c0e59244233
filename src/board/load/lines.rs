//! Finding the rows during the scan.
//!
//! Nearly every board is walled, so each line is trimmed on that guess. If something was trimmed
//! from a board that is not walled, [`padding`](super::padding) finds the rows again, line by line.

use super::classify::{BLOCK, Masks, set_bits};
use crate::board::cell::Cell;
use crate::board::error::Error;
use crate::board::rows::{Rows, RowsBuilder};

const WALL: u8 = Cell::Wall.glyph();

/// The bytes that were read last, and the offset of the first.
#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) start: usize,
}

/// How some text ends, once spaces and CRs are trimmed from it.
#[derive(Clone, Copy)]
struct Ending {
    /// The offset after the last byte that is kept.
    end: usize,
    is_wall: bool,
    lost_spaces: bool,
}

/// Turns lines into rows.
pub(crate) struct RowFinder {
    rows: RowsBuilder,
    line_start: usize,
    /// How the text before the current chunk ends.
    earlier: Ending,
    /// Whether a row has ended in something other than a wall.
    is_open: bool,
    /// Whether a blank line or a trailing space has been left out.
    is_trimmed: bool,
}

impl RowFinder {
    /// A finder for the text from `start` on.
    pub(super) fn new(start: usize) -> Self {
        Self {
            rows: RowsBuilder::default(),
            line_start: start,
            earlier: Ending { end: start, is_wall: false, lost_spaces: false },
            is_open: false,
            is_trimmed: false,
        }
    }

    /// Takes the lines that end in the block at `offset`.
    #[inline(always)]
    pub(super) fn note_block(&mut self, chunk: Chunk<'_>, offset: usize, masks: Masks) {
        if self.guessed_wrong() {
            return;
        }
        let has_many = masks.line_feed.count_ones() > 2;
        if has_many && self.note_lines_alike(chunk, offset, masks) {
            return;
        }
        for bit in set_bits(masks.line_feed) {
            self.note_line(chunk, offset + bit);
        }
    }

    /// Takes a chunk that is nothing but copies of one line of `stride` bytes.
    pub(super) fn note_copies(&mut self, chunk: Chunk<'_>, stride: usize) {
        let end = self.note_line(chunk, chunk.start + stride - 1);
        if end > chunk.start {
            let second = chunk.start + stride..end + stride;
            self.rows.push_many(second, stride, chunk.bytes.len() / stride - 1);
        }
        self.line_start = chunk.start + chunk.bytes.len();
        self.end_chunk(chunk);
    }

    /// Remembers how `chunk` ends, for a line that goes on in the next.
    pub(super) fn end_chunk(&mut self, chunk: Chunk<'_>) {
        self.earlier = self.ending(chunk, chunk.start + chunk.bytes.len());
    }

    /// The rows of the whole `text` and the indentation taken off each. `None` if the guess that
    /// the board is walled gave wrong rows.
    pub(crate) fn finish(mut self, text: &[u8]) -> Option<Result<(Rows, usize), Error>> {
        if self.line_start < text.len() {
            self.note_line(Chunk { bytes: &[], start: text.len() }, text.len());
        }
        if self.guessed_wrong() {
            return None;
        }
        Some(self.rows.finish().map(|mut rows| {
            let indent = if self.is_open { 0 } else { common_indent(text, &rows) };
            rows.remove_indent(indent);
            (rows, indent)
        }))
    }

    /// On a board that is not walled, trailing spaces are cells and most blank lines are rows.
    fn guessed_wrong(&self) -> bool {
        self.is_open && self.is_trimmed
    }

    /// Takes the line that ends at `line_feed`, and returns the offset after its last cell.
    #[inline(always)]
    fn note_line(&mut self, chunk: Chunk<'_>, line_feed: usize) -> usize {
        let start = std::mem::replace(&mut self.line_start, line_feed + 1);
        let Ending { end, is_wall, lost_spaces } = self.ending(chunk, line_feed);
        if end == start {
            self.is_trimmed = true;
        } else {
            self.is_trimmed |= lost_spaces;
            self.is_open |= !is_wall;
            self.rows.push(start..end);
        }
        end
    }

    /// Takes all the lines that end in a block at once, if they are short and have the same number
    /// of bytes to trim. Otherwise it returns `false` and changes nothing.
    #[inline(always)]
    fn note_lines_alike(&mut self, chunk: Chunk<'_>, offset: usize, masks: Masks) -> bool {
        // The first line may have begun in an earlier block, so the masks cannot tell about it.
        let line_feed = offset + masks.line_feed.trailing_zeros() as usize;
        let first = self.ending(chunk, line_feed);
        if first.end == self.line_start || line_feed + 1 - self.line_start >= BLOCK {
            return false;
        }
        // The block's line feeds, without the first.
        let later = masks.line_feed & (masks.line_feed - 1);
        let trimmed = line_feed - first.end;
        let ends = later >> trimmed;
        let blanks = masks.space | masks.carriage_return;
        let last_cells = ends >> 1;
        // Adding a bit to a run of set bits carries it to just beyond the run.
        let beyond_blanks = ends.wrapping_add(blanks) & !blanks;
        if beyond_blanks != later || last_cells & (blanks | masks.line_feed) != 0 {
            return false;
        }
        self.is_open |= !first.is_wall || last_cells & !masks.wall != 0;
        self.is_trimmed |= first.lost_spaces || (later - ends) & masks.space != 0;
        self.push_rows(offset, masks.line_feed, trimmed);
        true
    }

    /// Adds a row for each bit of `line_feeds`. A row ends `trimmed` bytes before its LF.
    #[inline(always)]
    fn push_rows(&mut self, offset: usize, mut line_feeds: u64, trimmed: usize) {
        let mut start = self.line_start;
        self.line_start = offset + line_feeds.ilog2() as usize + 1;
        let count = line_feeds.count_ones() as usize;
        let stride = offset + line_feeds.trailing_zeros() as usize + 1 - start;
        // Lines are evenly spaced if moving each LF along by one line gives all but the first.
        if line_feeds << stride == line_feeds & (line_feeds - 1) {
            return self.rows.push_many(start..start + stride - 1 - trimmed, stride, count);
        }
        self.rows.push_uneven(start, count, move || {
            let line_feed = offset + line_feeds.trailing_zeros() as usize;
            line_feeds &= line_feeds - 1;
            std::mem::replace(&mut start, line_feed + 1)..line_feed - trimmed
        });
    }

    /// How the text before `offset` ends.
    #[inline(always)]
    fn ending(&self, chunk: Chunk<'_>, offset: usize) -> Ending {
        let mut kept = &chunk.bytes[..offset - chunk.start];
        let mut lost_spaces = false;
        if kept.last() == Some(&WALL) {
            return Ending { end: offset, is_wall: true, lost_spaces };
        }
        while let Some(rest) = kept.strip_suffix(&[b' '; 32]) {
            kept = rest;
            lost_spaces = true;
        }
        while let [rest @ .., last] = kept {
            if !matches!(last, b' ' | b'\r') {
                return Ending {
                    end: chunk.start + kept.len(),
                    is_wall: *last == WALL,
                    lost_spaces,
                };
            }
            kept = rest;
            lost_spaces = lost_spaces || *last == b' ';
        }
        Ending { lost_spaces: lost_spaces || self.earlier.lost_spaces, ..self.earlier }
    }
}

/// How many spaces every row begins with.
fn common_indent(text: &[u8], rows: &Rows) -> usize {
    let mut indent = rows.widest();
    for row in rows.iter() {
        indent = text[row].iter().take(indent).take_while(|&&byte| byte == b' ').count();
        if indent == 0 {
            break;
        }
    }
    indent
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use crate::board::cell::Edition;
    use crate::board::load::padding::find_rows;
    use crate::board::load::scan::Scan;

    /// Runs of a few lines, repeated so that blocks hold even rows, ragged rows and mixtures.
    fn texts() -> impl Strategy<Value = String> {
        let runs = |line| prop::collection::vec((line, 1..90usize), 1..5);
        let runs = prop_oneof![
            runs("(#[ v]{0,2}#\n){1,3}"),
            runs("( {1,2}#{1,2} \r?\n){1,3}"),
            runs("((#[ v]?#)? {0,2}\r?\n){1,3}"),
            runs("( ?[#v]{1,3}\r?\n){1,3}"),
            runs("([#v]{1,2}( |\r)\n){1,2}"),
            runs("( {0,70}# {0,70}\r?\n){1,2}"),
            runs("[#v \n]{1,9}"),
        ];
        (runs, "[#v]? ?").prop_map(|(runs, last)| {
            String::from_iter(runs.iter().map(|(lines, count)| lines.repeat(*count))) + &last
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 800,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_scan_finds_the_same_rows_as_the_plain_way(
            text in texts(), piece in prop_oneof![1..600usize, Just(usize::MAX)],
        ) {
            let mut scan = Scan::new(Edition::Current, 0, usize::MAX);
            text.as_bytes().chunks(piece).for_each(|chunk| scan.feed(chunk));
            let (plain, plain_indent) = find_rows(text.as_bytes(), 0).unwrap();
            match scan.rows.finish(text.as_bytes()) {
                Some(found) => {
                    let (rows, indent) = found.unwrap();
                    prop_assert_eq!(Vec::from_iter(rows.iter()), Vec::from_iter(plain.iter()));
                    prop_assert_eq!((rows.count(), rows.widest()), (plain.count(), plain.widest()));
                    prop_assert!(indent == plain_indent || rows.count() == 0);
                }
                None => prop_assert!(text.lines().any(|line| line.trim_end().ends_with('v'))),
            }
        }
    }
}
