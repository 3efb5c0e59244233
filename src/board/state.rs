//! What a [`Board`] holds, and how to look at it. `loader.rs` makes one.

use std::fmt;
use std::fs::File;
use std::io::{self, Write};

use super::cell::{Cell, Edition};
use super::error::Error;
use super::fault::{Fault, FaultKind, RawFault};
use super::load::narrow::Conversions;
use super::load::scan::{self, Counts, TailStretch};
use super::load::storage::Storage;
use super::rows::{Cursor, Rows};
use crate::geometry::Position;
use crate::text::Excerpt;

/// A board of at least one row. Its snakes are not checked until it becomes a
/// [`Game`](crate::Game).
///
/// It keeps its file's line ends and padding, and writes them back as they came.
///
/// ```
/// use snake::{Board, Cell, Position};
///
/// let board: Board = "####\r\n# *#\r\n####\r\n".parse()?;
/// assert_eq!((board.height(), board.width()), (3, 4));
/// assert_eq!(board.cell(Position::new(1, 2)), Some(Cell::Fruit));
/// assert_eq!(board.to_string(), "####\r\n# *#\r\n####\r\n");
/// # Ok::<(), snake::Error>(())
/// ```
pub struct Board {
    pub(super) text: Storage,
    /// The offset after the byte order mark, if there is one.
    pub(super) start: usize,
    pub(super) rows: Rows,
    /// How many spaces of padding each row has on its left.
    pub(super) indent: usize,
    pub(super) edition: Edition,
    pub(super) counts: Counts,
    /// Whether a character is outside the glyph table, which only the judge accepts.
    pub(super) has_foreign: bool,
    pub(super) conversions: Conversions,
}

impl Board {
    /// An equal board. `Board` is not [`Clone`], because copying a large one can fail.
    ///
    /// # Errors
    ///
    /// If there is no room for it in memory or in the temporary folder.
    pub fn try_clone(&self) -> Result<Self, Error> {
        // The text is not read again: after a move, a row may begin with what looks like padding.
        Ok(Self {
            text: self.text.try_clone()?,
            rows: self.rows.try_clone()?,
            counts: self.counts.clone(),
            conversions: self.conversions.clone(),
            ..*self
        })
    }

    /// The edition that the board was read as.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.rows.count()
    }

    /// The length of the longest row.
    pub fn width(&self) -> usize {
        self.rows.widest()
    }

    /// The glyphs of one row, without padding or line end.
    pub fn row(&self, row: usize) -> Option<&[u8]> {
        self.rows.get(row).map(|cells| &self.text[cells])
    }

    /// The glyphs of each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.rows.iter().map(|cells| &self.text[cells])
    }

    /// The cell at `position`, or `None` off the board.
    pub fn cell(&self, position: Position) -> Option<Cell> {
        Cell::from_glyph(self.text[self.rows.offset(position)?])
    }

    /// The board as a file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.text
    }

    /// Writes the board as a file.
    ///
    /// # Errors
    ///
    /// If `writer` fails.
    pub fn write_to(&self, mut writer: impl Write) -> io::Result<()> {
        writer.write_all(&self.text)
    }

    /// Gives up the unnamed temporary file in which a large board lives, to save copying it.
    ///
    /// # Errors
    ///
    /// A board that is held in memory has no file, and is handed back.
    pub fn into_file(self) -> Result<File, Box<Self>> {
        match self.text {
            Storage::File(mapped) => Ok(mapped.unmap()),
            _ => Err(Box::new(self)),
        }
    }

    pub(crate) fn index(&self) -> &Rows {
        &self.rows
    }

    pub(crate) fn counts(&self) -> &Counts {
        &self.counts
    }

    pub(crate) fn cursor(&self) -> Cursor<'_> {
        Cursor::new(&self.rows, self.indent > 0)
    }

    /// The text for editing, and a cursor for stepping through it.
    pub(crate) fn edit(&mut self) -> (&mut [u8], Cursor<'_>) {
        (&mut self.text, Cursor::new(&self.rows, self.indent > 0))
    }

    /// Calls `visit` with the number and the offset of each tail in `stretches`, in reading order,
    /// until it fails.
    #[inline(always)]
    pub(crate) fn try_for_each_tail<E>(
        &self,
        stretches: &[TailStretch],
        visit: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        scan::try_for_each_tail(&self.text, self.edition, stretches, visit)
    }

    /// Prepares the pages of a crowded board's file for writing, since each move writes to them.
    pub(crate) fn expect_moves(&self) {
        const BYTES_PER_SNAKE: usize = 32 << 10;
        if matches!(self.text, Storage::File(_))
            && self.counts.tails > self.text.len() / BYTES_PER_SNAKE
        {
            self.text.expect_writes();
        }
    }

    /// Notes that the snakes may no longer be where they were loaded.
    pub(crate) fn forget_places(&mut self) {
        self.counts.forget_places(self.text.len());
    }

    /// The character that the file had at `offset`.
    pub(super) fn original(&self, offset: usize) -> char {
        self.conversions.original(&self.text, offset)
    }

    /// The place of `offset` in the file, with the lines next to it if `neighbours`.
    pub(crate) fn excerpt(&self, offset: usize, neighbours: bool) -> Excerpt {
        let start = self.start;
        let decode = |offset| self.original(start + offset);
        Excerpt::in_grid(&self.text[start..], offset - start, neighbours, decode)
    }

    pub(crate) fn locate(&self, RawFault { kind, offset }: RawFault) -> Fault {
        let is_about_a_snake = !matches!(
            kind,
            FaultKind::Empty
                | FaultKind::Binary
                | FaultKind::LoneCarriageReturn
                | FaultKind::Character { .. }
        );
        Fault { kind, place: self.excerpt(offset, is_about_a_snake) }
    }
}

/// Boards are equal if they have the same edition, the same bytes and the same cells among them.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.edition == other.edition
            && self.as_bytes() == other.as_bytes()
            && self.rows.iter().eq(other.rows.iter())
    }
}

impl Eq for Board {}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.text))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("edition", &self.edition)
            .field("height", &self.height())
            .field("width", &self.width())
            .finish_non_exhaustive()
    }
}
