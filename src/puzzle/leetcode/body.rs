//! The cells under the snake. The rest of the grid is never stored, so its area costs nothing.

use std::collections::{HashMap, TryReserveError};

use crate::geometry::{Direction, Position};
use crate::motion::{Ground, Part};
use crate::puzzle::Tile;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Body(HashMap<Position, Direction>);

impl Body {
    pub(super) fn reserve(&mut self, cells: usize) -> Result<(), TryReserveError> {
        self.0.try_reserve(cells)
    }

    /// The part of the snake `at` a cell, if there is one.
    pub(super) fn tile(&self, at: Position) -> Option<Tile> {
        self.0.get(&at).copied().map(Tile::Snake)
    }
}

impl Ground for Body {
    type Place = Position;

    fn next(&mut self, at: Position) -> Position {
        self.tile(at).map_or(at, |tile| tile.pointed_at_from(at))
    }

    fn draw(&mut self, at: Position, _: Part, toward: Direction) {
        self.0.insert(at, toward);
    }

    /// A tail is drawn like any other part.
    fn draw_tail(&mut self, _: Position) {}

    fn erase(&mut self, at: Position) {
        self.0.remove(&at);
    }
}
