//! A plain snake to play both puzzles against, and moves that let it grow.

use std::collections::VecDeque;

use proptest::collection::vec;
use proptest::prelude::*;
use snake::Position;
use snake::puzzle::Tile;

/// A cell as (row, column). Signed, so that the model can step off any edge.
pub type Cell = (i64, i64);

/// The textbook snake, which shares no code with the library: a list of cells, head first.
#[derive(Clone)]
pub struct Model {
    pub cells: VecDeque<Cell>,
    height: i64,
    width: i64,
}

impl Model {
    pub fn new(start: Cell, height: i64, width: i64) -> Self {
        Self { cells: [start].into(), height, width }
    }

    pub fn ahead(&self, letter: char) -> Cell {
        let (row, column) = self.cells[0];
        match letter {
            'U' => (row - 1, column),
            'D' => (row + 1, column),
            'L' => (row, column - 1),
            _ => (row, column + 1),
        }
    }

    /// The snake after its head goes `to` a cell, if it lives.
    pub fn moved(&self, to: Cell, eats: bool, tail_is_solid: bool) -> Option<Self> {
        let mut next = self.clone();
        if !eats {
            next.cells.pop_back();
        }
        let obstacles = if tail_is_solid { &self.cells } else { &next.cells };
        let is_inside = (0..self.height).contains(&to.0) && (0..self.width).contains(&to.1);
        let lives = is_inside && !obstacles.contains(&to);
        next.cells.push_front(to);
        lives.then_some(next)
    }

    /// Checks that a game with these ends and tiles holds this snake and no more.
    pub fn assert_is(
        &self,
        tail: Position,
        head: Position,
        tile: impl Fn(Position) -> Option<Tile>,
    ) {
        let position = |&(row, column): &Cell| Position::new(row as usize, column as usize);
        let expected: Vec<_> = self.cells.iter().rev().map(position).collect();
        let follow = |&at: &Position| match tile(at) {
            Some(Tile::Snake(toward)) if at != head => at.step(toward),
            _ => None,
        };
        let chain = std::iter::successors(Some(tail), follow).take(expected.len() + 1);
        assert_eq!(chain.collect::<Vec<_>>(), expected);

        for row in 0..=self.height {
            for column in 0..=self.width {
                let found = tile(position(&(row, column)));
                assert_eq!(found.is_some(), row < self.height && column < self.width);
                assert_eq!(
                    matches!(found, Some(Tile::Snake(_))),
                    self.cells.contains(&(row, column))
                );
            }
        }
    }
}

/// A wish for each move: a direction, and whether to insist on it even if it is fatal. Moves that
/// are all random end the game before the snake has grown.
pub fn wishes() -> impl Strategy<Value = Vec<(usize, bool)>> {
    vec((0..4_usize, proptest::bool::weighted(0.08)), 0..60)
}

/// The wished-for letter, or the next one round that `is_safe`.
pub fn choose((first, insists): (usize, bool), is_safe: impl Fn(char) -> bool) -> char {
    let mut letters = ['U', 'L', 'D', 'R'];
    letters.rotate_left(first);
    let choice = letters.into_iter().find(|&letter| insists || is_safe(letter));
    choice.unwrap_or(letters[0])
}
