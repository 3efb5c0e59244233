//! What a cell of a puzzle's grid holds.

use crate::geometry::Direction;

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
