//! A rectangle of tiles. The input spells out every cell, so each may as well have a byte.

use std::ops::{Index, IndexMut};

use crate::geometry::{Direction, Position};
use crate::motion::{Ground, Part};
use crate::puzzle::Tile;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    /// `height * width` of them, in reading order.
    pub(super) tiles: Vec<Tile>,
    pub(super) height: usize,
    pub(super) width: usize,
}

impl Grid {
    pub(super) fn contains(&self, at: Position) -> bool {
        at.row < self.height && at.column < self.width
    }
}

impl Index<Position> for Grid {
    type Output = Tile;

    fn index(&self, at: Position) -> &Tile {
        &self.tiles[at.row * self.width + at.column]
    }
}

impl IndexMut<Position> for Grid {
    fn index_mut(&mut self, at: Position) -> &mut Tile {
        &mut self.tiles[at.row * self.width + at.column]
    }
}

impl Ground for Grid {
    type Place = Position;

    fn next(&mut self, at: Position) -> Position {
        self[at].pointed_at_from(at)
    }

    fn draw(&mut self, at: Position, _: Part, toward: Direction) {
        self[at] = Tile::Snake(toward);
    }

    /// A tail is drawn like any other part.
    fn draw_tail(&mut self, _: Position) {}

    fn erase(&mut self, at: Position) {
        self[at] = Tile::Empty;
    }
}
