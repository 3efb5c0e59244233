//! What happens during a game.

use std::fmt;

use crate::board::Cell;
use crate::geometry::Position;

/// One thing that happened in a tick. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A snake moved into an empty cell.
    Moved {
        /// The snake's number.
        snake: usize,
        /// Where its head was.
        from: Position,
        /// Where its head is.
        to: Position,
        /// The cell that its tail left.
        vacated: Position,
        /// Where its tail is.
        tail: Position,
    },
    /// A snake moved onto a fruit and grew.
    Ate {
        /// The snake's number.
        snake: usize,
        /// Where its head was.
        from: Position,
        /// Where its head is.
        to: Position,
    },
    /// A snake could not move, and its head became `x`.
    Died {
        /// The snake's number.
        snake: usize,
        /// Where its head is.
        at: Position,
        /// The cell ahead and what it held, or `None` at the edge of the board.
        against: Option<(Position, Cell)>,
    },
    /// A new fruit appeared, for the one that was just eaten.
    FruitPlaced {
        /// Where.
        at: Position,
    },
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Moved { snake, from, to, .. } => {
                write!(f, "snake {snake} moved from {from} to {to}")
            }
            Self::Ate { snake, to, .. } => write!(f, "snake {snake} ate the fruit at {to}"),
            Self::Died { snake, at, against } => {
                write!(f, "snake {snake} died at {at} against ")?;
                match against {
                    Some((ahead, cell)) => write!(f, "{} `{cell}` at {ahead}", cell.name()),
                    None => write!(f, "the edge of the board"),
                }
            }
            Self::FruitPlaced { at } => write!(f, "a new fruit appeared at {at}"),
        }
    }
}

/// A situation in which the course's programs crash or hang, so that the result is this crate's
/// own decision. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A head faced no cell at all, and died as if against a wall.
    OffBoard {
        /// The first snake to do so.
        snake: usize,
        /// Where its head is.
        at: Position,
    },
    /// A fruit was due, but no cell was empty.
    NoRoomForFruit,
    /// The fruit generator drew a row with no cells, which counts as a miss.
    EmptyRowDrawn,
    /// The fruit generator missed 2²⁴ times in a row. Fruit now goes in reading order.
    GeneratorGivenUp,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffBoard { snake, at } => {
                write!(f, "snake {snake} at {at} faced off the board, and died as if at a wall")
            }
            Self::NoRoomForFruit => write!(f, "no cell is empty, so no new fruit was placed"),
            Self::EmptyRowDrawn => {
                write!(f, "the fruit generator drew an empty row, which counts as a miss")
            }
            Self::GeneratorGivenUp => write!(
                f,
                "the fruit generator missed 2^24 times, so fruit now goes in reading order"
            ),
        }
    }
}

/// The first warning of each kind.
#[derive(Debug, Default)]
pub(super) struct Warnings(Vec<Warning>);

impl Warnings {
    #[cold]
    pub(super) fn raise(&mut self, warning: Warning) {
        let kind = std::mem::discriminant(&warning);
        if !self.0.iter().any(|old| std::mem::discriminant(old) == kind) {
            self.0.push(warning);
        }
    }

    pub(super) fn as_slice(&self) -> &[Warning] {
        &self.0
    }
}
