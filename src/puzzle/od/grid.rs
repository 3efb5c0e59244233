//! A rectangle of tiles. The input spells out every cell, so each may as well have a byte.

use crate::geometry::{Direction, Position};
use crate::motion::{Ground, Part};
use crate::puzzle::tile::Tile;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    /// `height * width` of them, in reading order.
    pub(super) tiles: Vec<Tile>,
    pub(super) height: usize,
    pub(super) width: usize,
}

impl Grid {
    /// `None` off the grid.
    pub(super) fn get(&self, at: Position) -> Option<Tile> {
        let is_on_grid = at.row < self.height && at.column < self.width;
        is_on_grid.then(|| self.tiles[at.row * self.width + at.column])
    }

    pub(super) fn set(&mut self, at: Position, tile: Tile) {
        self.tiles[at.row * self.width + at.column] = tile;
    }
}

impl Ground for Grid {
    type Place = Position;

    fn next(&mut self, at: Position) -> Position {
        match self.get(at) {
            Some(Tile::Snake(toward)) => at.step(toward).unwrap_or(at),
            _ => at,
        }
    }

    fn draw(&mut self, at: Position, _: Part, toward: Direction) {
        self.set(at, Tile::Snake(toward));
    }

    fn erase(&mut self, at: Position) {
        self.set(at, Tile::Empty);
    }
}
