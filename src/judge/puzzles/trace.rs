//! A puzzle's game, step by step: a caption and the cells round the head for each.

use super::model::{GO, letter};
use crate::geometry::{Direction, Position};
use crate::judge::mismatch::Frame;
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
    fn letter(step: Self::Step) -> u8;

    fn take(&mut self, step: Self::Step) -> Result<usize, Crash>;

    /// The game as it stands, with its score in the caption.
    fn frame(&self) -> Frame;
}

/// The start, and each of the `steps` until the game ends.
pub fn frames<G: Traced>(game: G, steps: &[G::Step]) -> impl Iterator<Item = Frame> {
    let mut start = game.frame();
    start.caption = format!("start at {}; {}", start.head, start.caption);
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
    let mut skipped = 0;
    for &step in &steps[..end - shown] {
        if game.take(step).is_ok() {
            skipped += 1;
        }
    }
    frames_after(skipped, game, steps).take(shown).collect()
}

/// The frames of a `game` that has `taken` some of the `steps` already.
fn frames_after<G: Traced>(
    taken: usize,
    mut game: G,
    steps: &[G::Step],
) -> impl Iterator<Item = Frame> {
    let mut last = game.frame();
    (1..).zip(steps).skip(taken).map_while(move |(number, &step): (usize, _)| {
        if last.has_crashed {
            return None;
        }
        let title = format!("step {number} of {}: {}", steps.len(), char::from(G::letter(step)));
        let crash = game.take(step).err();
        let frame = game.frame();
        let caption = match crash {
            Some(crash) => format!("{title} ends the game; {}\n{crash}", frame.caption),
            None => format!("{title} {}; {}", describe(&last, &frame), frame.caption),
        };
        last = Frame { caption, has_crashed: crash.is_some(), ..frame };
        Some(last.clone())
    })
}

fn frame(
    caption: String,
    (height, width): (usize, usize),
    (head, tail): (Position, Position),
    tile_at: impl Fn(Position) -> Option<Tile>,
) -> Frame {
    let around = |centre: usize, most: usize, side: usize| {
        let start = centre.saturating_sub(most / 2).min(side.saturating_sub(most));
        start..start + most.min(side)
    };
    let rows = around(head.row, MAX_ROWS, height);
    let columns = around(head.column, MAX_COLUMNS, width);
    let cells =
        rows.clone().flat_map(|row| columns.clone().map(move |column| Position::new(row, column)));
    let tiles = cells.filter_map(tile_at).collect();
    let is_whole_grid = (rows.len(), columns.len()) == (height, width);
    Frame { caption, head, tail, has_crashed: false, rows, columns, is_whole_grid, tiles }
}

fn describe(before: &Frame, after: &Frame) -> String {
    let head = after.head;
    if head == before.head {
        format!("turns at {head}")
    } else if after.tail == before.tail {
        format!("eats at {head}")
    } else if head == before.tail {
        // Solutions disagree about this move more than any other, so it is pointed out.
        format!("follows the tail to {head}")
    } else {
        format!("moves to {head}")
    }
}

impl Traced for od::Game {
    type Step = od::Command;

    fn letter(command: od::Command) -> u8 {
        match command {
            od::Command::Turn(toward) => letter(toward),
            od::Command::Go => GO,
        }
    }

    fn take(&mut self, command: od::Command) -> Result<usize, Crash> {
        self.step(command)
    }

    fn frame(&self) -> Frame {
        let caption = format!("length {}, facing {}", self.length(), self.facing());
        let size = (self.height(), self.width());
        let ends = (self.head(), self.tail());
        frame(caption, size, ends, |at| self.tile(at))
    }
}

impl Traced for SnakeGame {
    type Step = Direction;

    fn letter(toward: Direction) -> u8 {
        letter(toward)
    }

    fn take(&mut self, toward: Direction) -> Result<usize, Crash> {
        self.step(toward)
    }

    fn frame(&self) -> Frame {
        let food = match self.food().map(|at| (at, self.tile(at))) {
            None => "no food left".to_owned(),
            Some((at, None)) => format!("food off the grid at {at}"),
            Some((at, Some(Tile::Snake(_)))) => format!("food under the snake at {at}"),
            Some((at, Some(_))) => format!("food at {at}"),
        };
        let size = (self.height(), self.width());
        let ends = (self.head(), self.tail());
        frame(format!("score {}, {food}", self.score()), size, ends, |at| self.tile(at))
    }
}
