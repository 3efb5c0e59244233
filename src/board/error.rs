//! Why a board could not be loaded or played.

use std::io;
use std::path::{Path, PathBuf};

use super::fault::Fault;

/// Why a board could not be loaded or played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a valid board.
    #[error(transparent)]
    Invalid(Box<Fault>),
    /// The reader failed.
    #[error("cannot read the board")]
    Read(#[source] io::Error),
    /// The input is larger than [`Loader::max_size`](crate::Loader::max_size).
    #[error("the board is larger than the limit of {limit} bytes")]
    TooLarge {
        /// The limit, in bytes.
        limit: u64,
    },
    /// The temporary file for a large board could not be made or filled.
    #[error("cannot keep a temporary copy of the board in {}", folder.display())]
    Spill {
        /// Where the file was to be.
        folder: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The row index or the list of snakes does not fit in memory.
    #[error("out of memory")]
    OutOfMemory,
}

impl Error {
    /// The error for a failure to keep a temporary file in `folder`.
    pub(super) fn spill(folder: &Path, source: io::Error) -> Self {
        match source.kind() {
            io::ErrorKind::OutOfMemory => Self::OutOfMemory,
            _ => Self::Spill { folder: folder.to_owned(), source },
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Invalid(Box::new(fault))
    }
}
