//! What the games of both puzzles report: the tile in a cell, and why a game ended.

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

/// Why a game ended. The snake stays as it was before the step that ended it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Crash {
    /// The head would have left the grid.
    #[error("the head leaves the grid")]
    Edge,
    /// The head would have met a part of the snake other than its tail.
    #[error("the head meets the body")]
    Body,
    /// The head would have met the tail, under [`Tail::Solid`](super::od::Tail::Solid).
    #[error("the head meets the tail, which counts as solid")]
    SolidTail,
    /// In LeetCode's game, the head would have eaten food that lies under the tail.
    #[error("the head meets the tail, which stays because the food is under it")]
    FoodUnderTail,
}
