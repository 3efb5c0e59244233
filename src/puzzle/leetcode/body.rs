//! The cells under the snake. The rest of the grid is never stored, so its area costs nothing.

use std::collections::HashMap;

use crate::geometry::{Direction, Position};
use crate::motion::{Ground, Part};

/// Each cell of the snake, and the way that it points.
pub(super) type Body = HashMap<Position, Direction>;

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
