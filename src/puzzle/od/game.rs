//! The rules of the OD puzzle.

use crate::geometry::{Direction, Position};
use crate::motion::{Ends, Ground, Part};
use crate::puzzle::game::{Crash, Tile};

/// One letter of the puzzle's first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// `U`, `D`, `L` or `R`: face that way without moving.
    Turn(Direction),
    /// `G`: move one cell.
    Go,
}

/// Whether the head may enter the cell that the tail is leaving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tail {
    /// It may, as the puzzle's statement has it.
    #[default]
    Free,
    /// It may not, as in many published solutions.
    Solid,
}

/// A game of the OD puzzle. An [`Input`](super::Input) holds one that is ready to start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    grid: TileGrid,
    ends: Ends<Position>,
    facing: Direction,
    length: usize,
    tail_rule: Tail,
    crash: Option<Crash>,
}

impl Game {
    /// A snake of length 1 at `start`, which is on the `grid`.
    pub(super) fn new(mut grid: TileGrid, start: Position) -> Self {
        let facing = Direction::Left;
        grid.set(start, Tile::Snake(facing));
        Self {
            grid,
            ends: Ends { tail: start, head: start },
            facing,
            length: 1,
            tail_rule: Tail::default(),
            crash: None,
        }
    }

    /// The same game under another rule for the tail.
    ///
    /// ```
    /// use snake::puzzle::{Crash, od};
    ///
    /// let input: od::Input = "G R G G\n1 3\nF H F".parse()?;
    /// let mut game = input.game.with_tail(od::Tail::Solid);
    /// let end = input.commands.iter().find_map(|&command| game.step(command).err());
    /// assert_eq!((end, game.length()), (Some(Crash::SolidTail), 2));
    /// # Ok::<(), snake::puzzle::Error>(())
    /// ```
    #[must_use]
    pub fn with_tail(self, tail_rule: Tail) -> Self {
        Self { tail_rule, ..self }
    }

    /// Obeys one command and returns the snake's length.
    ///
    /// # Errors
    ///
    /// Why the game ended, from the step that ends it and from every later one.
    pub fn step(&mut self, command: Command) -> Result<usize, Crash> {
        if self.crash.is_none() {
            match command {
                Command::Turn(toward) => self.turn(toward),
                Command::Go => self.crash = self.go().err(),
            }
        }
        match self.crash {
            Some(crash) => Err(crash),
            None => Ok(self.length),
        }
    }

    fn turn(&mut self, toward: Direction) {
        self.facing = toward;
        self.grid.set(self.ends.head, Tile::Snake(toward));
    }

    fn go(&mut self) -> Result<(), Crash> {
        let to = self.ends.head.step(self.facing).ok_or(Crash::Edge)?;
        match self.grid.get(to).ok_or(Crash::Edge)? {
            Tile::Snake(_) if to != self.ends.tail => return Err(Crash::Body),
            Tile::Snake(_) if self.tail_rule == Tail::Solid => return Err(Crash::SolidTail),
            Tile::Snake(_) | Tile::Empty => self.ends.slide(&mut self.grid, self.facing, to),
            Tile::Food => {
                self.ends.grow(&mut self.grid, self.facing, to);
                self.length += 1;
            }
        }
        Ok(())
    }

    /// The snake's length, which is the puzzle's answer once the game or the commands end.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The way that the next `G` goes.
    pub fn facing(&self) -> Direction {
        self.facing
    }

    /// Where the head is.
    pub fn head(&self) -> Position {
        self.ends.head
    }

    /// Where the tail is: the same cell as the head until the snake eats.
    pub fn tail(&self) -> Position {
        self.ends.tail
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.grid.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.grid.width
    }

    /// What is `at` a cell, or `None` off the grid.
    pub fn tile(&self, at: Position) -> Option<Tile> {
        self.grid.get(at)
    }
}

/// A rectangle of tiles. It is no larger than the input, which spells out every cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TileGrid {
    /// `height * width` of them, in reading order.
    pub(super) tiles: Vec<Tile>,
    pub(super) height: usize,
    pub(super) width: usize,
}

impl TileGrid {
    /// `None` off the grid.
    fn get(&self, at: Position) -> Option<Tile> {
        let is_on_grid = at.row < self.height && at.column < self.width;
        is_on_grid.then(|| self.tiles[at.row * self.width + at.column])
    }

    fn set(&mut self, at: Position, tile: Tile) {
        self.tiles[at.row * self.width + at.column] = tile;
    }
}

impl Ground for TileGrid {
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
