//! The parts of a game that a message can name.

use super::edition::Interface;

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
    /// `field` counts as in [`SnakeFields::numbers`](super::state::SnakeFields::numbers).
    SnakeField {
        number: usize,
        field: usize,
    },
}

impl GamePart {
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
                let name = interface.snake_fields().get(field).copied().unwrap_or("live");
                format!("snakes[{number}].{name}")
            }
        }
    }
}
