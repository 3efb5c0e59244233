//! What can be wrong with a board, as data.

use std::fmt;

use super::cell::Cell;
use crate::geometry::Position;
use crate::text::{Excerpt, quote};

/// Something wrong with a board, and where it is in the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {kind}")]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong.
    pub kind: FaultKind,
    /// Where it is.
    pub place: Excerpt,
}

/// A fault without its excerpt, which is slow to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RawFault {
    pub(crate) kind: FaultKind,
    pub(crate) offset: usize,
}

impl RawFault {
    pub(crate) fn new(kind: FaultKind, offset: usize) -> Self {
        Self { kind, offset }
    }
}

/// The ways in which a board can be wrong. Each displays as one sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// The input has no rows.
    Empty,
    /// The input holds a NUL byte.
    Binary,
    /// A CR has no LF after it.
    LoneCarriageReturn,
    /// A character is not in the glyph table.
    Character {
        /// The character, or U+FFFD for bytes that are not UTF-8.
        found: char,
        /// How it probably got there.
        slip: Option<Slip>,
    },
    /// A tail or body points at something other than a body or a head.
    BrokenSnake {
        /// The snake's number.
        snake: usize,
        /// The tail or body.
        cell: Cell,
        /// What it points at: `None` off the board.
        ahead: Option<Cell>,
        /// Whether the board has no head letters at all, as in the Spring 2022 edition.
        maybe_sp22: bool,
    },
    /// A body leads back into itself.
    Loop {
        /// The snake's number.
        snake: usize,
        /// The cell that it reaches twice.
        at: Position,
    },
    /// A snake leads into a cell of an earlier one.
    Merge {
        /// The later snake's number.
        snake: usize,
        /// The first cell that the two share.
        at: Position,
    },
    /// In the Spring 2022 edition, what may be a head points at another snake's body.
    AmbiguousHead {
        /// The number of the later of the two snakes.
        snake: usize,
        /// The first cell that both tails lead to.
        at: Position,
    },
}

/// A likely reason for a character that is not a glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slip {
    /// An editor put a tab for spaces.
    Tab,
    /// It resembles this cell's glyph, as `V` does `v`.
    Lookalike(Cell),
    /// It is one of `WASD`, on a board read as the Spring 2022 edition.
    HeadLetter,
    /// The line is a title or a comment.
    Title,
    /// The line is a Markdown code fence.
    Fence,
    /// The file is an input of the OD puzzle.
    OdInput,
    /// The file is an input of LeetCode 353.
    LeetcodeInput,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => write!(f, "the board is empty"),
            Self::Binary => write!(f, "this is a binary file, not a board"),
            Self::LoneCarriageReturn => write!(f, "a line ends in a lone carriage return (CR)"),
            Self::Character { found, .. } => match found {
                '\t' => write!(f, "a tab is not a board character"),
                char::REPLACEMENT_CHARACTER => write!(f, "a byte is neither ASCII nor UTF-8"),
                _ => write!(f, "{} is not a board character", quote(found)),
            },
            Self::BrokenSnake { snake, cell, ahead, .. } => {
                write!(f, "snake {snake} has no head: `{cell}` points ")?;
                match ahead {
                    Some(ahead) => write!(f, "at {}", ahead.name()),
                    None => write!(f, "off the board"),
                }
            }
            Self::Loop { snake, .. } => write!(f, "the body of snake {snake} runs in a loop"),
            Self::Merge { snake, .. } => write!(f, "snake {snake} merges with an earlier snake"),
            Self::AmbiguousHead { snake, .. } => {
                write!(f, "ambiguous head: snake {snake} and an earlier snake merge")
            }
        }
    }
}
