//! What a cell of a puzzle's grid holds.

use crate::geometry::{Direction, Position};

/// What a cell of a puzzle's grid holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Nothing.
    Empty,
    /// Food that has not been eaten.
    Food,
    /// A part of the snake. The head points the way it faces; any other part, at the next.
    Snake(Direction),
}

impl Tile {
    /// The neighbour of `at` that this tile points at, or `at` itself if there is none.
    pub(super) fn pointed_at_from(self, at: Position) -> Position {
        match self {
            Self::Snake(toward) => at.step(toward).unwrap_or(at),
            Self::Empty | Self::Food => at,
        }
    }
}
