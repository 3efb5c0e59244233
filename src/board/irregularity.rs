//! Everything about a board's file that is not its cells.

use std::collections::BTreeMap;

use super::load::padding::lines;
use super::state::Board;

/// A way in which a file can differ from plain ASCII rows that each end in one LF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Irregularity {
    Utf16,
    ByteOrderMark,
    NoBreakSpaces,
    Crlf,
    BlankLines,
    Indentation,
    TrailingSpaces,
    NoFinalNewline,
}

/// Where an irregularity first shows, and how much of it there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Occurrence {
    pub(crate) offset: usize,
    /// A number of lines, or of spaces for indentation; 1 if it concerns the whole file.
    pub(crate) count: usize,
}

/// The irregularities of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Irregularities(pub(crate) BTreeMap<Irregularity, Occurrence>);

impl Irregularities {
    pub(crate) fn of(board: &Board) -> Self {
        let text = board.as_bytes();
        let mut found = Self::default();
        let mut note = |kind: Irregularity, offset: usize, count: usize| {
            found.0.entry(kind).or_insert(Occurrence { offset, count: 0 }).count += count;
        };
        if board.conversions.from_utf16 {
            note(Irregularity::Utf16, board.start, 1);
        }
        if board.start > 0 {
            note(Irregularity::ByteOrderMark, board.start, 1);
        }
        if let Some(offset) = board.conversions.first_no_break_space {
            note(Irregularity::NoBreakSpaces, offset, 1);
        }
        if board.indent > 0
            && let Some(first) = board.rows.get(0)
        {
            note(Irregularity::Indentation, first.start - board.indent, board.indent);
        }
        if text.len() > board.start && !text.ends_with(b"\n") {
            note(Irregularity::NoFinalNewline, text.len(), 1);
        }
        let mut rows = board.rows.iter().peekable();
        for line in lines(text, board.start) {
            if text.get(line.end) == Some(&b'\r') {
                note(Irregularity::Crlf, line.end, 1);
            }
            match rows.next_if(|row| row.start <= line.end) {
                Some(row) if row.end < line.end => note(Irregularity::TrailingSpaces, row.end, 1),
                Some(_) => {}
                None => note(Irregularity::BlankLines, line.start, 1),
            }
        }
        found
    }

    pub(crate) fn count(&self, kind: Irregularity) -> usize {
        self.0.get(&kind).map_or(0, |occurrence| occurrence.count)
    }
}
