//! A game as the C structs hold it.

use std::sync::Arc;

use snake::{Game, Position};

use super::edition::Interface;

/// What follows a row's cells in memory. The editions before 2025 leave that to the student.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowEnd {
    has_newline: bool,
    has_nul: bool,
}

impl RowEnd {
    pub const NEWLINE: Self = Self { has_newline: true, has_nul: true };
    pub const BARE: Self = Self { has_newline: false, has_nul: true };

    /// Reads the bytes that follow a row's cells.
    pub fn of(rest: &[u8]) -> Self {
        let has_newline = rest.first() == Some(&b'\n');
        Self { has_newline, has_nul: rest.get(usize::from(has_newline)) == Some(&0) }
    }

    pub fn without_nul(self) -> Self {
        Self { has_nul: false, ..self }
    }

    pub fn bytes(self) -> &'static [u8] {
        match (self.has_newline, self.has_nul) {
            (true, true) => b"\n\0",
            (true, false) => b"\n",
            (false, true) => b"\0",
            (false, false) => b"",
        }
    }

    pub fn describe(self) -> &'static str {
        match (self.has_newline, self.has_nul) {
            (true, true) => "ends in a newline",
            (true, false) => "ends in a newline with no '\\0' after it",
            (false, true) => "has no newline at its end",
            (false, false) => "has no '\\0' at its end",
        }
    }
}

/// A snake's struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SnakeFields {
    pub tail: Position,
    /// `None` until the head has been found.
    pub head: Option<Position>,
    pub is_alive: bool,
}

impl SnakeFields {
    /// The tail's row and column, the head's, and `live`.
    pub fn numbers(self) -> Option<[usize; 5]> {
        let tail = self.tail;
        let head = self.head?;
        Some([tail.row, tail.column, head.row, head.column, self.is_alive.into()])
    }
}

/// A game's struct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameState {
    /// The board, with a newline after each row.
    pub text: Arc<[u8]>,
    /// The snakes, in number order.
    pub snakes: Vec<SnakeFields>,
}

impl GameState {
    pub fn of(game: &Game) -> Self {
        let snakes = game.snakes().map(|snake| SnakeFields {
            tail: snake.tail,
            head: Some(snake.head),
            is_alive: snake.is_alive(),
        });
        Self { text: game.board().as_bytes().into(), snakes: snakes.collect() }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        ended_by(b'\n', &self.text)
    }

    pub fn height(&self) -> usize {
        memchr::memchr_iter(b'\n', &self.text).count()
    }

    /// The length of the longest row.
    pub fn width(&self) -> usize {
        self.rows().map(<[u8]>::len).max().unwrap_or(0)
    }

    /// The same board, as it is before its snakes are found.
    pub fn without_snakes(&self) -> Self {
        Self { text: Arc::clone(&self.text), snakes: Vec::new() }
    }

    /// The glyph of a cell that is on the board.
    pub fn glyph(&self, at: Position) -> u8 {
        self.text[self.offset(at)]
    }

    fn offset(&self, at: Position) -> usize {
        let row_start: usize = self.rows().take(at.row).map(|row| row.len() + 1).sum();
        row_start + at.column
    }

    /// The same game with other glyphs in some cells.
    pub fn with_glyphs(&self, glyphs: &[(Position, u8)]) -> Self {
        let mut text = self.text.to_vec();
        for &(at, glyph) in glyphs {
            text[self.offset(at)] = glyph;
        }
        Self { text: text.into(), snakes: self.snakes.clone() }
    }
}

/// A part of a game that a message can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GamePart {
    Height,
    Width,
    Board,
    SnakeCount,
    Snakes,
    /// The pointer to a row.
    Row(usize),
    Cell {
        row: usize,
        column: usize,
    },
    /// A field of snake `number`. `field` is an index into [`SnakeFields::numbers`].
    SnakeField {
        number: usize,
        field: usize,
    },
}

impl GamePart {
    /// Whether it is a snake's `live`.
    pub fn is_truth(self) -> bool {
        matches!(self, Self::SnakeField { field: 4, .. })
    }

    /// Its name in C, without the `game->`.
    pub fn name(self, interface: Interface) -> String {
        match self {
            Self::Height => interface.height_field().into(),
            Self::Width => "x_size".into(),
            Self::Board => "board".into(),
            Self::SnakeCount => "num_snakes".into(),
            Self::Snakes => "snakes".into(),
            Self::Row(row) => format!("board[{row}]"),
            Self::Cell { row, column } => format!("board[{row}][{column}]"),
            Self::SnakeField { number, field } => {
                let name = interface.snake_fields()[field];
                format!("snakes[{number}].{name}")
            }
        }
    }
}

/// Splits `text` at each `mark`, and leaves out whatever follows the last one.
pub fn ended_by(mark: u8, text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr::memchr_iter(mark, text).map(move |end| {
        let piece = &text[start..end];
        start = end + 1;
        piece
    })
}
