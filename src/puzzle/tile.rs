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
    /// The cell that this tile points at when it lies `at` a cell, or else that same cell.
    pub(super) fn leads_from(self, at: Position) -> Position {
        match self {
            Self::Snake(toward) => at.step(toward).unwrap_or(at),
            Self::Empty | Self::Food => at,
        }
    }
}
