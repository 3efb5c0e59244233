//! Reading a board in chunks, each of which is scanned while it is still in the cache.

use std::io::Read;
use std::path::PathBuf;
use std::str::FromStr;

use memchr::memchr;

use super::cell::Edition;
use super::error::Error;
use super::load::buffer::ReadBuffer;
use super::load::narrow::Conversions;
use super::load::padding::find_rows;
use super::load::scan::Scan;
use super::load::storage::Storage;
use super::state::Board;
use crate::text::decode_utf16;

/// Reads boards, with options. [`Board::read`] uses the default ones.
///
/// ```
/// use snake::{Edition, Loader};
///
/// let loader = Loader::new().edition(Edition::Sp22).max_size(1 << 20);
/// let board = loader.read("#d> #\n".as_bytes())?;
/// assert_eq!(board.width(), 5);
/// # Ok::<(), snake::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loader {
    edition: Edition,
    max_size: u64,
    size_hint: Option<u64>,
    spill_folder: Option<PathBuf>,
    prefers_file: bool,
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl Loader {
    /// The default for [`max_size`](Self::max_size): 8 GiB.
    pub const DEFAULT_MAX_SIZE: u64 = 8 << 30;

    /// A loader for the current edition.
    pub fn new() -> Self {
        Self {
            edition: Edition::default(),
            max_size: Self::DEFAULT_MAX_SIZE,
            size_hint: None,
            spill_folder: None,
            prefers_file: false,
        }
    }

    /// Sets the edition that the boards follow.
    #[must_use]
    pub fn edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// Refuses input of more than this many bytes.
    #[must_use]
    pub fn max_size(self, max_size: u64) -> Self {
        Self { max_size, ..self }
    }

    /// Tells how many bytes to expect, so that too many are refused before any is read.
    #[must_use]
    pub fn size_hint(self, bytes: u64) -> Self {
        Self { size_hint: Some(bytes), ..self }
    }

    /// Sets the folder for the unnamed temporary file that holds a board of 4 MiB or more.
    /// The default is [`std::env::temp_dir`].
    #[must_use]
    pub fn spill_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { spill_folder: Some(folder.into()), ..self }
    }

    /// Uses the temporary file for smaller boards too, if the [`size_hint`](Self::size_hint) is
    /// large enough for that to pay. This is quicker for a caller of [`Board::into_file`].
    #[doc(hidden)]
    #[must_use]
    pub fn prefer_file(self) -> Self {
        Self { prefers_file: true, ..self }
    }

    /// Reads a board to the end of `reader`, which needs no buffer.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if there are no rows or a character is not a glyph, and the other
    /// variants if the input cannot be read or held. Snakes are checked by
    /// [`Game::new`](crate::Game::new).
    pub fn read(&self, reader: impl Read) -> Result<Board, Error> {
        let board = self.read_tolerating(reader, Tolerance::None)?;
        if board.has_foreign
            && let Some(fault) = board.foreign_characters().next()
        {
            return Err(board.locate(fault).into());
        }
        Ok(board)
    }

    /// Reads a board that may have characters outside the glyph table.
    pub(crate) fn read_tolerating(
        &self,
        reader: impl Read,
        tolerance: Tolerance,
    ) -> Result<Board, Error> {
        let limit = self.max_size;
        if self.size_hint.is_some_and(|size| size > limit) {
            return Err(Error::TooLarge { limit });
        }
        let mut limited = reader.take(limit.saturating_add(1));
        let scanned = self.scan(&mut limited, tolerance);
        if limited.limit() == 0 {
            return Err(Error::TooLarge { limit });
        }
        let board = scanned?.into_board(self.edition)?;
        if tolerance != Tolerance::Anything
            && let Some(fault) = board.unreadable()
        {
            return Err(board.locate(fault).into());
        }
        Ok(board)
    }

    fn scan(&self, reader: &mut dyn Read, tolerance: Tolerance) -> Result<ScannedText, Error> {
        let (mut reader, is_utf16) = decode_utf16(reader).map_err(Error::Read)?;
        let size = self.size_hint.and_then(|size| usize::try_from(size).ok());
        let folder = self.spill_folder.clone().unwrap_or_else(std::env::temp_dir);
        let mut buffer = ReadBuffer::new(size, folder, self.prefers_file)?;
        let start = buffer.skip_bom(&mut reader)?;
        let mut scan = Scan::new(self.edition, start, size.unwrap_or(usize::MAX));
        let mut conversions = Conversions::default();
        conversions.from_utf16 = is_utf16;
        loop {
            let fresh = buffer.take_fresh(&mut conversions);
            scan.feed(fresh);
            let must_stop = scan.found_foreign
                && match tolerance {
                    Tolerance::None => true,
                    Tolerance::ForeignCharacters => memchr(0, fresh).is_some(),
                    Tolerance::Anything => false,
                };
            if must_stop || buffer.ended {
                break;
            }
            buffer.fill(&mut reader)?;
        }
        scan.finish();
        Ok(ScannedText { text: buffer.finish()?, start, scan, conversions })
    }
}

/// What may go wrong in the input without ending the reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tolerance {
    /// Stop soon after the first character outside the glyph table.
    None,
    /// Stop early only for a binary file.
    #[cfg_attr(not(feature = "judge"), expect(dead_code))]
    ForeignCharacters,
    /// Accept even a binary file, or one with no rows.
    Anything,
}

/// Scanned text whose rows are not settled yet.
struct ScannedText {
    text: Storage,
    start: usize,
    scan: Scan,
    conversions: Conversions,
}

impl ScannedText {
    fn into_board(self, edition: Edition) -> Result<Board, Error> {
        let Self { text, start, scan, conversions } = self;
        // The scan treats every CR as part of a line end. That is wrong for a lone CR, so text with
        // a foreign character has its rows found again.
        let (rows, indent) = match scan.rows.finish(&text) {
            Some(found) if !scan.found_foreign => found?,
            _ => find_rows(&text, start)?,
        };
        Ok(Board {
            text,
            start,
            rows,
            indent,
            edition,
            counts: scan.counts,
            has_foreign: scan.found_foreign,
            conversions,
        })
    }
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
}

impl Default for Board {
    fn default() -> Self {
        Self::default_for(Edition::default())
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_text(text.as_bytes(), Edition::default())
    }
}
