//! The glyph table: the one place that knows which character means what.

use std::fmt;

use crate::geometry::Direction::{self, Down, Left, Right, Up};

/// What one cell of a board holds. It displays as its glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// A space.
    Empty,
    /// `#`
    Wall,
    /// `*`
    Fruit,
    /// `w`, `a`, `s` or `d`, pointing at the next cell of its snake.
    Tail(Direction),
    /// `^`, `<`, `v` or `>`, pointing at the next cell of its snake.
    Body(Direction),
    /// `W`, `A`, `S` or `D`, pointing where it will move.
    Head(Direction),
    /// `x`, the head of a dead snake.
    DeadHead,
}

impl Cell {
    #[rustfmt::skip]
    pub(super) const ALL: [Self; 16] = [
        Self::Empty,    Self::Wall,       Self::Fruit,      Self::DeadHead,
        Self::Tail(Up), Self::Tail(Left), Self::Tail(Down), Self::Tail(Right),
        Self::Body(Up), Self::Body(Left), Self::Body(Down), Self::Body(Right),
        Self::Head(Up), Self::Head(Left), Self::Head(Down), Self::Head(Right),
    ];

    /// The character that stands for this cell in a file.
    #[inline]
    pub const fn glyph(self) -> u8 {
        match self {
            Self::Empty => b' ',
            Self::Wall => b'#',
            Self::Fruit => b'*',
            Self::Tail(toward) => b"wasd"[toward as usize],
            Self::Body(toward) => b"^<v>"[toward as usize],
            Self::Head(toward) => b"WASD"[toward as usize],
            Self::DeadHead => b'x',
        }
    }

    /// The cell that a character stands for, if any.
    ///
    /// ```
    /// use snake::{Cell, Direction};
    ///
    /// assert_eq!(Cell::from_glyph(b'v'), Some(Cell::Body(Direction::Down)));
    /// assert_eq!(Cell::from_glyph(b'V'), None);
    /// ```
    #[inline]
    pub const fn from_glyph(glyph: u8) -> Option<Self> {
        static CELLS: [Option<Cell>; 256] = {
            let mut cells = [None; 256];
            let mut index = 0;
            while index < Cell::ALL.len() {
                cells[Cell::ALL[index].glyph() as usize] = Some(Cell::ALL[index]);
                index += 1;
            }
            cells
        };
        CELLS[glyph as usize]
    }

    /// Where a tail, a body or a live head points.
    #[inline]
    pub const fn direction(self) -> Option<Direction> {
        match self {
            Self::Tail(toward) | Self::Body(toward) | Self::Head(toward) => Some(toward),
            Self::Empty | Self::Wall | Self::Fruit | Self::DeadHead => None,
        }
    }

    /// Where the glyph of a tail, a body or a live head points, in one look-up and with no branch.
    /// The answer for any other byte means nothing.
    #[inline(always)]
    pub(crate) const fn direction_of(glyph: u8) -> Direction {
        static DIRECTIONS: [Direction; 256] = {
            let mut directions = [Up; 256];
            let mut index = 0;
            while index < Cell::ALL.len() {
                if let Some(toward) = Cell::ALL[index].direction() {
                    directions[Cell::ALL[index].glyph() as usize] = toward;
                }
                index += 1;
            }
            directions
        };
        DIRECTIONS[glyph as usize]
    }

    /// Whether this is a part of a snake, alive or dead.
    pub const fn is_snake(self) -> bool {
        !matches!(self, Self::Empty | Self::Wall | Self::Fruit)
    }

    /// The cell's name in a sentence, such as "a wall".
    pub const fn name(self) -> &'static str {
        match self {
            Self::Empty => "an empty cell",
            Self::Wall => "a wall",
            Self::Fruit => "a fruit",
            Self::Tail(_) => "a tail",
            Self::Body(_) => "a body",
            Self::Head(_) => "a head",
            Self::DeadHead => "a dead head",
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(self.glyph()).fmt(f)
    }
}

/// Which year's rules a board follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edition {
    /// Heads are `WASD`.
    #[default]
    Current,
    /// Spring 2022: a head is the last body glyph of its snake, and fruit draws its column first.
    Sp22,
}

impl Edition {
    /// Whether boards of this edition may hold `cell`.
    pub(crate) const fn allows(self, cell: Cell) -> bool {
        !matches!((self, cell), (Self::Sp22, Cell::Head(_)))
    }

    /// How a live head is written.
    #[inline]
    pub(crate) const fn head(self, toward: Direction) -> Cell {
        match self {
            Self::Current => Cell::Head(toward),
            Self::Sp22 => Cell::Body(toward),
        }
    }
}
