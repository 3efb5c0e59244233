//! A puzzle's game, step by step: a caption and a picture for each.

use std::fmt::{self, Display};

use anstyle::Style;
use anyhow::Result;
use snake::puzzle::leetcode::SnakeGame;
use snake::puzzle::{Crash, Tile, od};
use snake::{Direction, Position};

use crate::view::palette;
use crate::view::window::{Size, Window};

/// The most that a picture shows: small enough to see two steps on a screen.
const LARGEST: Size = Size { height: 9, width: 19 };

/// A game that can be traced.
pub trait Traced {
    type Step: Copy;

    /// How the input spells a step.
    fn letter(step: Self::Step) -> char;

    fn take(&mut self, step: Self::Step) -> Result<usize, Crash>;

    fn summary(&self) -> Summary;

    fn tile_at(&self, at: Position) -> Option<Tile>;

    /// What the caption says of the game as it stands.
    fn status(&self) -> String;
}

/// What the tracer needs to know of either game, apart from its tiles.
#[derive(Clone, Copy)]
pub struct Summary {
    grid: Size,
    head: Position,
    tail: Position,
    length: usize,
}

/// Prints the start, and each of the `steps` until the game ends.
pub fn show<G: Traced>(mut game: G, steps: &[G::Step]) -> Result<()> {
    let start = format!("start at {}; {}", game.summary().head, game.status());
    print_frame(&start, &game, 'H')?;
    for (number, &step) in (1..).zip(steps) {
        let title = format!("step {number} of {}: {}", steps.len(), G::letter(step));
        let before = game.summary();
        if let Err(crash) = game.take(step) {
            let caption = format!("{title} ends the game; {}\n{crash}", game.status());
            return print_frame(&caption, &game, 'X');
        }
        let deed = describe(before, game.summary());
        print_frame(&format!("{title} {deed}; {}", game.status()), &game, 'H')?;
    }
    Ok(())
}

fn describe(before: Summary, after: Summary) -> String {
    let head = after.head;
    if after.length > before.length {
        format!("eats at {head}")
    } else if head == before.head {
        format!("turns at {head}")
    } else if head == before.tail {
        // Solutions disagree about this move more than any other, so it is pointed out.
        format!("follows the tail to {head}")
    } else {
        format!("moves to {head}")
    }
}

fn print_frame(caption: &str, game: &impl Traced, head: char) -> Result<()> {
    let bold = Style::new().bold();
    let picture = Picture { game, head };
    crate::view::print(&format!("{bold}{caption}{bold:#}\n{picture}\n"))
}

/// The cells round the head, under the last digit of each column's number.
struct Picture<'a, G> {
    game: &'a G,
    head: char,
}

impl<G: Traced> Display for Picture<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { grid, head, .. } = self.game.summary();
        let Window { rows, columns } = Window::around(head, LARGEST, grid);
        let gutter = (rows.end - 1).to_string().len() + 2;

        write!(f, "{:gutter$}", "")?;
        for column in columns.clone() {
            write!(f, " {}", column % 10)?;
        }
        if columns.len() < grid.width || rows.len() < grid.height {
            let (first, last) = (columns.start, columns.end - 1);
            write!(f, "  (columns {first} to {last})")?;
        }
        writeln!(f)?;
        for row in rows {
            write!(f, "{row:gutter$}")?;
            for at in columns.clone().map(|column| Position::new(row, column)) {
                let (glyph, style) = look(self.game.tile_at(at));
                let glyph = if at == head { self.head } else { glyph };
                write!(f, " {style}{glyph}{style:#}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

fn look(tile: Option<Tile>) -> (char, Style) {
    let (_, snake) = palette::snake(0);
    let (_, food) = palette::FRUIT;
    match tile {
        Some(Tile::Snake(Direction::Up)) => ('^', snake.on_default()),
        Some(Tile::Snake(Direction::Left)) => ('<', snake.on_default()),
        Some(Tile::Snake(Direction::Down)) => ('v', snake.on_default()),
        Some(Tile::Snake(Direction::Right)) => ('>', snake.on_default()),
        Some(Tile::Food) => ('F', food.on_default()),
        Some(Tile::Empty) | None => ('.', Style::new()),
    }
}

fn initial(direction: Direction) -> char {
    match direction {
        Direction::Up => 'U',
        Direction::Left => 'L',
        Direction::Down => 'D',
        Direction::Right => 'R',
    }
}

impl Traced for od::Game {
    type Step = od::Command;

    fn letter(command: od::Command) -> char {
        match command {
            od::Command::Turn(toward) => initial(toward),
            od::Command::Go => 'G',
        }
    }

    fn take(&mut self, command: od::Command) -> Result<usize, Crash> {
        self.step(command)
    }

    fn summary(&self) -> Summary {
        Summary {
            grid: Size { height: self.height(), width: self.width() },
            head: self.head(),
            tail: self.tail(),
            length: self.length(),
        }
    }

    fn tile_at(&self, at: Position) -> Option<Tile> {
        self.tile(at)
    }

    fn status(&self) -> String {
        format!("length {}, facing {}", self.length(), self.facing())
    }
}

impl Traced for SnakeGame {
    type Step = Direction;

    fn letter(toward: Direction) -> char {
        initial(toward)
    }

    fn take(&mut self, toward: Direction) -> Result<usize, Crash> {
        self.step(toward)
    }

    fn summary(&self) -> Summary {
        Summary {
            grid: Size { height: self.height(), width: self.width() },
            head: self.head(),
            tail: self.tail(),
            length: self.score() + 1,
        }
    }

    fn tile_at(&self, at: Position) -> Option<Tile> {
        self.tile(at)
    }

    fn status(&self) -> String {
        let food = match self.food().map(|at| (at, self.tile(at))) {
            None => "no food left".to_owned(),
            Some((at, None)) => format!("food off the grid at {at}"),
            Some((at, Some(Tile::Snake(_)))) => format!("food under the snake at {at}"),
            Some((at, Some(_))) => format!("food at {at}"),
        };
        format!("score {}, {food}", self.score())
    }
}
