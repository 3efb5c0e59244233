//! The ways in which a puzzle's game ends.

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
