//! Everything about a board's file that is not its cells.

use super::Board;
use super::padding::lines;

/// A way in which a file can differ from plain ASCII rows that each end in one LF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quirk {
    Utf16,
    ByteOrderMark,
    NoBreakSpaces,
    Crlf,
    BlankLines,
    Indentation,
    TrailingSpaces,
    NoFinalNewline,
}

impl Quirk {
    pub(crate) const ALL: [Self; 8] = [
        Self::Utf16,
        Self::ByteOrderMark,
        Self::NoBreakSpaces,
        Self::Crlf,
        Self::BlankLines,
        Self::Indentation,
        Self::TrailingSpaces,
        Self::NoFinalNewline,
    ];
}

/// Where a quirk first shows, and how much of it there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sighting {
    pub(crate) offset: usize,
    /// A number of lines, or of spaces for indentation; 1 for a quirk of the whole file.
    pub(crate) count: usize,
}

/// The quirks of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout([Option<Sighting>; Quirk::ALL.len()]);

impl Layout {
    pub(crate) fn of(board: &Board) -> Self {
        let text = board.as_bytes();
        let mut layout = Self::default();
        let mut note = |quirk: Quirk, offset: usize, count: usize| {
            layout.0[quirk as usize].get_or_insert(Sighting { offset, count: 0 }).count += count;
        };
        if board.conversions.from_utf16 {
            note(Quirk::Utf16, board.start, 1);
        }
        if board.start > 0 {
            note(Quirk::ByteOrderMark, board.start, 1);
        }
        if let Some(offset) = board.conversions.first_no_break_space {
            note(Quirk::NoBreakSpaces, offset, 1);
        }
        if let Some(first) = board.rows.get(0).filter(|_| board.indent > 0) {
            note(Quirk::Indentation, first.start - board.indent, board.indent);
        }
        if text.len() > board.start && !text.ends_with(b"\n") {
            note(Quirk::NoFinalNewline, text.len(), 1);
        }
        let mut rows = board.rows.iter().peekable();
        for line in lines(text, board.start) {
            if text.get(line.end) == Some(&b'\r') {
                note(Quirk::Crlf, line.end, 1);
            }
            match rows.next_if(|row| row.start <= line.end) {
                Some(row) if row.end < line.end => note(Quirk::TrailingSpaces, row.end, 1),
                Some(_) => {}
                None => note(Quirk::BlankLines, line.start, 1),
            }
        }
        layout
    }

    pub(crate) fn get(&self, quirk: Quirk) -> Option<Sighting> {
        self.0[quirk as usize]
    }

    pub(crate) fn count(&self, quirk: Quirk) -> usize {
        self.get(quirk).map_or(0, |sighting| sighting.count)
    }
}
