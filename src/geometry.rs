//! Where things are, and which way they point.

use std::fmt;

/// A cell's place in a game, counted from 0 at the top left. It displays as `(row, column)`.
///
/// Positions sort in reading order. For a place in a *file*, see [`Excerpt`](crate::Excerpt).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The number of rows above this one.
    pub row: usize,
    /// The number of cells to the left of this one.
    pub column: usize,
}

impl Position {
    /// The position at `row` and `column`.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The neighbouring position, or `None` above row 0 and left of column 0.
    ///
    /// ```
    /// use snake::{Direction, Position};
    ///
    /// assert_eq!(Position::new(0, 3).step(Direction::Left), Some(Position::new(0, 2)));
    /// assert_eq!(Position::new(0, 3).step(Direction::Up), None);
    /// ```
    pub fn step(self, toward: Direction) -> Option<Self> {
        let Self { row, column } = self;
        Some(match toward {
            Direction::Up => Self::new(row.checked_sub(1)?, column),
            Direction::Left => Self::new(row, column.checked_sub(1)?),
            Direction::Down => Self::new(row.checked_add(1)?, column),
            Direction::Right => Self::new(row, column.checked_add(1)?),
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.column)
    }
}

/// One of the four ways a snake can point. It displays as `up`, `left`, `down` or `right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward row 0.
    Up,
    /// Toward column 0.
    Left,
    /// Away from row 0.
    Down,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// All four, in the order of the keys `wasd`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// The direction that undoes this one.
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Left => Self::Right,
            Self::Down => Self::Up,
            Self::Right => Self::Left,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Up => "up",
            Self::Left => "left",
            Self::Down => "down",
            Self::Right => "right",
        })
    }
}
