//! A puzzle's game, step by step: a caption and the cells round the head for each.

use super::model::{GO, letter};
use crate::geometry::{Direction, Position};
use crate::judge::frame::Frame;
use crate::puzzle::leetcode::SnakeGame;
use crate::puzzle::{Crash, Tile, od};

/// The largest frame, which is small enough for two steps to fit on a screen.
const MAX_ROWS: usize = 9;
const MAX_COLUMNS: usize = 19;
/// The most steps that a failure is shown with.
const MAX_STEPS: usize = 10;

/// A game that can be traced.
pub trait Traced: Clone {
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
    height: usize,
    width: usize,
    head: Position,
    tail: Position,
    length: usize,
}

/// The start, and each of the `steps` until the game ends.
pub fn frames<G: Traced>(game: G, steps: &[G::Step]) -> impl Iterator<Item = Frame> {
    let start = frame(format!("start at {}; {}", game.summary().head, game.status()), &game, false);
    std::iter::once(start).chain(frames_after(0, game, steps))
}

/// The frames up to `last_step`, or up to a crash before it. Of a long game, only the last few.
pub(super) fn last_frames<G: Traced>(
    mut game: G,
    steps: &[G::Step],
    last_step: usize,
) -> Vec<Frame> {
    let mut ahead = game.clone();
    let crash = steps.iter().take(last_step).position(|&step| ahead.take(step).is_err());
    let end = crash.map_or(last_step, |index| index + 1);
    if end <= MAX_STEPS {
        return frames(game, steps).take(end + 1).collect();
    }
    let shown = MAX_STEPS / 2;
    let skipped = steps[..end - shown].iter().filter(|&&step| game.take(step).is_ok()).count();
    frames_after(skipped, game, steps).take(shown).collect()
}

/// The frames of a `game` that has `taken` some of the `steps` already.
fn frames_after<G: Traced>(
    taken: usize,
    mut game: G,
    steps: &[G::Step],
) -> impl Iterator<Item = Frame> {
    let mut is_over = false;
    (1..).zip(steps).skip(taken).map_while(move |(number, &step): (usize, _)| {
        if is_over {
            return None;
        }
        let title = format!("step {number} of {}: {}", steps.len(), G::letter(step));
        let before = game.summary();
        let crash = game.take(step).err();
        is_over = crash.is_some();
        let caption = match crash {
            Some(crash) => format!("{title} ends the game; {}\n{crash}", game.status()),
            None => format!("{title} {}; {}", describe(before, game.summary()), game.status()),
        };
        Some(frame(caption, &game, is_over))
    })
}

fn frame(caption: String, game: &impl Traced, has_crashed: bool) -> Frame {
    let Summary { height, width, head, .. } = game.summary();
    let around = |centre: usize, most: usize, side: usize| {
        let start = centre.saturating_sub(most / 2).min(side.saturating_sub(most));
        start..start + most.min(side)
    };
    let (rows, columns) =
        (around(head.row, MAX_ROWS, height), around(head.column, MAX_COLUMNS, width));
    let cells =
        rows.clone().flat_map(|row| columns.clone().map(move |column| Position::new(row, column)));
    let tiles = cells.filter_map(|at| game.tile_at(at)).collect();
    let is_whole_grid = (rows.len(), columns.len()) == (height, width);
    Frame { caption, head, has_crashed, rows, columns, is_whole_grid, tiles }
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

impl Traced for od::Game {
    type Step = od::Command;

    fn letter(command: od::Command) -> char {
        match command {
            od::Command::Turn(toward) => letter(toward).into(),
            od::Command::Go => GO.into(),
        }
    }

    fn take(&mut self, command: od::Command) -> Result<usize, Crash> {
        self.step(command)
    }

    fn summary(&self) -> Summary {
        Summary {
            height: self.height(),
            width: self.width(),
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
        letter(toward).into()
    }

    fn take(&mut self, toward: Direction) -> Result<usize, Crash> {
        self.step(toward)
    }

    fn summary(&self) -> Summary {
        Summary {
            height: self.height(),
            width: self.width(),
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
