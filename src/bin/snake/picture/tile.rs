//! What one cell of a picture shows.

use std::fmt;

use snake::{Cell, Direction};

use super::color::hex;
use crate::view::palette;

/// Everything that is needed to draw a cell, so equal tiles look the same. It displays as a name
/// such as `tail-up-009e73`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PictureTile {
    Empty,
    Wall,
    Fruit,
    /// A snake's glyph that no tail reaches, and where it points.
    Stray(Option<Direction>),
    Snake(Segment, Look),
}

/// A cell of a snake. `back` points at the neighbour on the way to the tail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    Tail { toward: Direction },
    Body { toward: Direction, back: Direction },
    Head { toward: Direction, back: Direction },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    /// Holds an index into the palette, which also selects the marking.
    Live(usize),
    Dead,
}

impl Look {
    /// Looks repeat after six snakes, which bounds the number of different tiles.
    pub fn live(snake: usize) -> Self {
        Self::Live(snake % palette::SNAKES.len())
    }
}

impl PictureTile {
    /// The tile for a cell that is in no snake.
    pub fn of_cell(cell: Cell) -> Self {
        match cell {
            Cell::Empty => Self::Empty,
            Cell::Wall => Self::Wall,
            Cell::Fruit => Self::Fruit,
            _ => Self::Stray(cell.direction()),
        }
    }
}

impl fmt::Display for PictureTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => write!(f, "empty"),
            Self::Wall => write!(f, "wall"),
            Self::Fruit => write!(f, "fruit"),
            Self::Stray(Some(toward)) => write!(f, "stray-{toward}"),
            Self::Stray(None) => write!(f, "stray-dead"),
            Self::Snake(segment, Look::Live(look)) => {
                write!(f, "{segment}-{}", hex(palette::snake(look).0))
            }
            Self::Snake(segment, Look::Dead) => write!(f, "{segment}-dead"),
        }
    }
}

impl fmt::Display for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tail { toward } => write!(f, "tail-{toward}"),
            Self::Body { toward, back } => write!(f, "body-{back}-to-{toward}"),
            Self::Head { toward, back } => write!(f, "head-{back}-to-{toward}"),
        }
    }
}
