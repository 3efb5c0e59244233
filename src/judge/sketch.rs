//! Rows that can be edited freely, and need not form a valid board.

use crate::board::{Board, Cell, Edition};
use crate::game::Game;
use crate::geometry::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    /// From the top, without line ends.
    pub rows: Vec<Vec<u8>>,
}

impl Sketch {
    /// Each line of `text` as a row.
    pub fn from_text(text: &[u8]) -> Self {
        let lines = text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n');
        Self { rows: lines.map(<[u8]>::to_vec).collect() }
    }

    pub fn of(board: &Board) -> Self {
        Self { rows: board.rows().map(<[u8]>::to_vec).collect() }
    }

    /// `None` off the board.
    pub fn get(&self, at: Position) -> Option<Cell> {
        Cell::from_glyph(*self.rows.get(at.row)?.get(at.column)?)
    }

    /// Does nothing off the board.
    pub fn set(&mut self, at: Position, cell: Cell) {
        if let Some(glyph) = self.rows.get_mut(at.row).and_then(|row| row.get_mut(at.column)) {
            *glyph = cell.glyph();
        }
    }

    /// The positions that hold `cell`, in reading order.
    pub fn find(&self, cell: Cell) -> impl Iterator<Item = Position> {
        self.rows.iter().enumerate().flat_map(move |(row, glyphs)| {
            memchr::memchr_iter(cell.glyph(), glyphs).map(move |column| Position::new(row, column))
        })
    }

    pub(super) fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The game on these rows, if they form a valid one.
    pub fn to_game(&self, edition: Edition) -> Option<Game> {
        Board::from_text(&self.to_text(), edition).and_then(Game::new).ok()
    }

    pub fn to_text(&self) -> Vec<u8> {
        let mut text = self.rows.join(&b'\n');
        text.push(b'\n');
        text
    }
}
