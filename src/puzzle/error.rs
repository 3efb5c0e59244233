//! Why a puzzle's input could not be read.

use std::io;

use crate::text::{Excerpt, count, quote};

/// Why a puzzle's input could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not an input of this puzzle.
    #[error(transparent)]
    Invalid(Box<Fault>),
    /// The reader failed.
    #[error("cannot read the input")]
    Read(#[from] io::Error),
    /// The input is larger than its reader was told to accept.
    #[error("the input is larger than the limit of {limit} bytes")]
    TooLarge {
        /// The limit, in bytes.
        limit: u64,
    },
}

/// Something wrong with an input, and where it is in the text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {kind}")]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong.
    pub kind: FaultKind,
    /// Where it is.
    pub place: Excerpt,
}

/// The ways in which an input can be wrong. Each displays as one sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FaultKind {
    /// The input holds nothing but blanks.
    #[error("the input is empty")]
    Empty,
    /// The input holds a NUL byte.
    #[error("this is a binary file, not a puzzle's input")]
    Binary,
    /// The input is in some other encoding than UTF-8 or UTF-16.
    #[error("a byte is neither ASCII nor UTF-8")]
    Encoding,
    /// The input is a CS61C board.
    #[error("this looks like a board, not a puzzle's input")]
    Board,
    /// The OD puzzle's input was given to the other reader.
    #[error("this looks like an input of the OD puzzle")]
    OdInput,
    /// LeetCode's input was given to the other reader.
    #[error("this looks like an input of LeetCode 353")]
    LeetcodeInput,
    /// Something else stands where the format needs what is described. The wording may change.
    #[error("expected {0}")]
    Expected(&'static str),
    /// A number is below zero.
    #[error("this number is negative")]
    Negative,
    /// A number does not fit in a `usize`.
    #[error("this number is too large: the largest is {}", usize::MAX)]
    Overflow,
    /// The grid has no rows or no columns.
    #[error("a side of the grid is zero")]
    ZeroSide,
    /// A character is not one of the OD puzzle's commands.
    #[error("{} is not a command", quote(*.0))]
    UnknownCommand(char),
    /// A character is not one of the OD puzzle's cells.
    #[error("{} is not a cell", quote(*.0))]
    UnknownCell(char),
    /// A row of the OD grid is not as long as its size says.
    #[error("this row has {}, but the size says {stated}", count(*found, "cell"))]
    RowLength {
        /// The number of columns in the size.
        stated: usize,
        /// The number of cells in the row.
        found: usize,
    },
    /// The OD grid is not as high as its size says.
    #[error("the grid has {}, but the size says {stated}", count(*found, "row"))]
    RowCount {
        /// The number of rows in the size.
        stated: usize,
        /// The number of rows in the grid.
        found: usize,
    },
    /// The OD grid has no `H`.
    #[error("the grid has no `H`")]
    NoStart,
    /// The OD grid has more than one `H`.
    #[error("the grid has a second `H`")]
    SecondStart,
    /// A move of LeetCode's game is not a direction's letter.
    #[error("this move is not U, D, L or R")]
    UnknownMove,
    /// An array is not JSON, for the reason given. The wording may change.
    #[error("this is not valid JSON: {0}")]
    Json(String),
    /// Arrays are nested far more deeply than the format's four levels.
    #[error("the arrays are nested too deeply")]
    TooDeep,
    /// LeetCode's two arrays do not pair up.
    #[error(
        "the arrays differ in length: {}, but {}",
        count(*calls, "call"),
        count(*arguments, "argument list")
    )]
    ArrayLengths {
        /// The length of the first array.
        calls: usize,
        /// The length of the second array.
        arguments: usize,
    },
    /// The input goes on to another game.
    #[error("a second game starts here")]
    SecondGame,
}
