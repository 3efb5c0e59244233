//! The part of a grid that is in view.

use std::ops::Range;

use snake::{Game, Position};

/// A rectangle of positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

/// A number of rows and of columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub height: usize,
    pub width: usize,
}

impl Size {
    pub fn of(board: &snake::Board) -> Self {
        Self { height: board.height(), width: board.width() }
    }
}

impl Window {
    /// A window of at most `size` within `grid`, as nearly centred on `centre` as the edges allow.
    pub fn around(centre: Position, size: Size, grid: Size) -> Self {
        let span = |centre: usize, length: usize, limit: usize| {
            let length = length.min(limit);
            let start = centre.saturating_sub(length / 2).min(limit - length);
            start..start + length
        };
        Self {
            rows: span(centre.row, size.height, grid.height),
            columns: span(centre.column, size.width, grid.width),
        }
    }

    pub fn size(&self) -> Size {
        Size { height: self.rows.len(), width: self.columns.len() }
    }

    /// Where `position` comes among the window's cells in reading order, if it is in view.
    pub fn index(&self, Position { row, column }: Position) -> Option<usize> {
        if !self.rows.contains(&row) || !self.columns.contains(&column) {
            return None;
        }
        Some((row - self.rows.start) * self.columns.len() + column - self.columns.start)
    }

    /// The number of the snake in each cell, by [`index`](Self::index). This walks every snake.
    pub fn owners(&self, game: &Game) -> Vec<Option<usize>> {
        let mut owners = vec![None; self.rows.len() * self.columns.len()];
        for number in 0..game.snakes().len() {
            for index in game.cells(number).filter_map(|cell| self.index(cell)) {
                owners[index] = Some(number);
            }
        }
        owners
    }
}
