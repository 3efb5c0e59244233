//! Boards: the text of a file, checked and indexed, and kept byte for byte.
//!
//! Inside the crate a cell is named by its *offset* into that text. A [`Position`] is worked out
//! only when somebody asks for one.
//!
//! The files in this folder say what a board is. `load/` and `rows/` make it quick to use.

mod bitset;
mod cell;
mod error;
mod fault;
mod foreign;
#[cfg(feature = "judge")]
mod layout;
mod load;
mod rows;

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Write};
use std::str::FromStr;

pub(crate) use bitset::Bitset;
pub use cell::{Cell, Edition};
pub use error::Error;
pub(crate) use fault::RawFault;
pub use fault::{Fault, FaultKind, Slip};
pub use load::Loader;
use load::{Conversions, Counts};
pub(crate) use load::{Storage, Stretch, prefetch, set_bits};
pub(crate) use rows::{Cursor, Interior, Rectangle, Rows};
#[cfg(feature = "judge")]
pub(crate) use {layout::Irregularity, layout::Layout, load::Tolerance};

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
    text: Storage,
    /// The offset after the byte order mark, if there is one.
    start: usize,
    rows: Rows,
    /// How many spaces of padding each row has on its left.
    indent: usize,
    edition: Edition,
    counts: Counts,
    /// Whether a character is outside the glyph table, which only the judge accepts.
    has_foreign: bool,
    conversions: Conversions,
}

impl Board {
    /// Reads a board of the current edition. [`Loader`] has the options.
    ///
    /// # Errors
    ///
    /// As for [`Loader::read`].
    pub fn read(reader: impl Read) -> Result<Self, Error> {
        Loader::new().read(reader)
    }

    /// The board that the course's program starts from when it is given none.
    pub fn default_for(edition: Edition) -> Self {
        let (height, width, snake_row, snake) = match edition {
            Edition::Current => (18, 20, 2, " d>D"),
            Edition::Sp22 => (10, 14, 4, "   d>"),
        };
        let inside = width - 2;
        let mut rows = vec![format!("#{:inside$}#\n", ""); height];
        rows[snake_row] = format!("#{snake:inside$}#\n");
        rows[2].replace_range(9..10, "*");
        for edge in [0, height - 1] {
            rows[edge] = format!("{:#<width$}\n", "");
        }
        Self::from_text(rows.concat().as_bytes(), edition).expect("the default board is valid")
    }

    pub(crate) fn from_text(text: &[u8], edition: Edition) -> Result<Self, Error> {
        let loader = Loader::new().edition(edition).max_size(u64::MAX);
        loader.size_hint(text.len() as u64).read(text)
    }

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

    /// Prepares for a game, in which every snake writes.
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
    fn original(&self, offset: usize) -> char {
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

impl Default for Board {
    fn default() -> Self {
        Self::default_for(Edition::default())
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

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_text(text.as_bytes(), Edition::default())
    }
}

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
