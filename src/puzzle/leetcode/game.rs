//! The rules of LeetCode 353.

use std::collections::{HashMap, TryReserveError};
use std::sync::Arc;

use crate::geometry::{Direction, Position};
use crate::motion::{Ends, Ground, Part};
use crate::puzzle::error::FaultKind;
use crate::puzzle::game::{Crash, Tile};

/// The class that the puzzle asks for. Its memory follows the snake and the food, not the area.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SnakeGame {
    width: usize,
    height: usize,
    /// Shared, because the list may be long and never changes.
    food: Arc<Vec<Position>>,
    /// How much has been eaten, which is also the index of the food that is out.
    score: usize,
    body: Body,
    ends: Ends<Position>,
    crash: Option<Crash>,
}

impl SnakeGame {
    /// A snake of length 1 at (0, 0). The `food` comes out one piece at a time, in order; a piece
    /// that is off the grid is never eaten.
    ///
    /// # Errors
    ///
    /// [`FaultKind::ZeroSide`] if there is no cell for the snake to start on.
    pub fn new(
        width: usize,
        height: usize,
        food: impl IntoIterator<Item = Position>,
    ) -> Result<Self, FaultKind> {
        if width == 0 || height == 0 {
            return Err(FaultKind::ZeroSide);
        }
        let start = Position::new(0, 0);
        Ok(Self {
            width,
            height,
            food: Arc::new(food.into_iter().collect()),
            score: 0,
            body: Body::from([(start, Direction::Right)]),
            ends: Ends { tail: start, head: start },
            crash: None,
        })
    }

    /// Makes room for the longest snake that so many `moves` can grow, since a step has no way to
    /// report a lack of memory.
    pub(super) fn reserve_for(&mut self, moves: usize) -> Result<(), TryReserveError> {
        let area = self.width.saturating_mul(self.height);
        self.body.try_reserve(moves.min(self.food.len()).min(area))
    }

    /// The puzzle's `move`: goes one cell and returns how much food has been eaten so far.
    ///
    /// # Errors
    ///
    /// Why the game ended, from the move that ends it and from every later one. The judge
    /// writes -1 for these.
    #[doc(alias = "move")]
    pub fn step(&mut self, toward: Direction) -> Result<usize, Crash> {
        if self.crash.is_none() {
            self.crash = self.go(toward).err();
        }
        match self.crash {
            Some(crash) => Err(crash),
            None => Ok(self.score),
        }
    }

    fn go(&mut self, toward: Direction) -> Result<(), Crash> {
        let ahead = self.ends.head.step(toward);
        let to = ahead.filter(|&to| self.contains(to)).ok_or(Crash::Edge)?;
        let eats = self.food() == Some(to);
        match self.body.get(&to) {
            Some(_) if to != self.ends.tail => return Err(Crash::Body),
            Some(_) if eats => return Err(Crash::FoodUnderTail),
            None if eats => {
                self.ends.grow(&mut self.body, toward, to);
                self.score += 1;
            }
            _ => self.ends.slide(&mut self.body, toward, to),
        }
        Ok(())
    }

    fn contains(&self, at: Position) -> bool {
        at.row < self.height && at.column < self.width
    }

    /// How much food has been eaten. The snake's length is one more.
    pub fn score(&self) -> usize {
        self.score
    }

    /// The piece of food that is out. It may be under the snake or off the grid.
    pub fn food(&self) -> Option<Position> {
        self.food.get(self.score).copied()
    }

    /// Every piece of food, eaten or not.
    #[cfg(feature = "judge")]
    pub(crate) fn all_food(&self) -> &[Position] {
        &self.food
    }

    /// Where the head is.
    pub fn head(&self) -> Position {
        self.ends.head
    }

    /// Where the tail is: the same cell as the head until the snake eats.
    pub fn tail(&self) -> Position {
        self.ends.tail
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// What is `at` a cell, or `None` off the grid. The snake hides food that is under it.
    pub fn tile(&self, at: Position) -> Option<Tile> {
        if !self.contains(at) {
            return None;
        }
        Some(match self.body.get(&at) {
            Some(&toward) => Tile::Snake(toward),
            None if self.food() == Some(at) => Tile::Food,
            None => Tile::Empty,
        })
    }
}

/// Each cell of the snake, and the way that it points. The rest of the grid is never stored, so a
/// large grid costs nothing.
type Body = HashMap<Position, Direction>;

impl Ground for Body {
    type Place = Position;

    fn next(&mut self, at: Position) -> Position {
        self.get(&at).and_then(|&toward| at.step(toward)).unwrap_or(at)
    }

    fn draw(&mut self, at: Position, _: Part, toward: Direction) {
        self.insert(at, toward);
    }

    fn erase(&mut self, at: Position) {
        self.remove(&at);
    }
}
