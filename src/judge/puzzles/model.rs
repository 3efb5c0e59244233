//! A plain model of both puzzles whose rules can be changed, to play out common mistakes.
//!
//! Right answers never come from here, but from the games in [`crate::puzzle`].

use std::collections::{HashMap, HashSet, VecDeque};

use crate::geometry::{Direction, Position};

pub(super) const GO: u8 = b'G';

/// How inputs spell a direction.
pub(super) fn letter(toward: Direction) -> u8 {
    b"ULDR"[toward as usize]
}

/// The direction that a step turns to, unless it is [`GO`].
pub(super) fn turn(step: u8) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&toward| letter(toward) == step)
}

/// An input of either puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PuzzleSetup {
    pub height: usize,
    pub width: usize,
    pub start: Position,
    pub food: Vec<Position>,
    /// One letter for each step.
    pub steps: Vec<u8>,
}

impl PuzzleSetup {
    pub fn contains(&self, at: Position) -> bool {
        at.row < self.height && at.column < self.width
    }
}

/// How a game is played. The first three fields tell the puzzles apart, and only a mistake sets the
/// others.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PuzzleRules {
    pub turns_move: bool,
    pub one_food_at_a_time: bool,
    pub solid_tail: bool,
    pub starts_facing_right: bool,
    pub swaps_sides: bool,
    pub swaps_food: bool,
    pub swaps_up_and_down: bool,
    pub ignores_body: bool,
    pub ignores_reversal: bool,
    pub never_frees_cells: bool,
    pub food_stays: bool,
    pub wraps_at_zero: bool,
    pub survives_crashes: bool,
    /// Whether it gives the length for the score, or the score for the length.
    pub miscounts: bool,
}

/// A common mistake: the words that complete "a program that", and how it changes the rules.
pub(super) type PuzzleMistake = (&'static str, fn(&mut PuzzleRules));

/// The mistakes that are common in both puzzles.
pub(super) const SHARED_MISTAKES: &[PuzzleMistake] = &[
    ("treats the cell that the tail is leaving as solid", |rules| rules.solid_tail = true),
    ("has the width and the height swapped", |rules| rules.swaps_sides = true),
    ("has up and down swapped", |rules| rules.swaps_up_and_down = true),
    ("lets the head pass through the body", |rules| rules.ignores_body = true),
    ("refuses to turn back", |rules| rules.ignores_reversal = true),
    ("never frees the cells that the tail has left", |rules| rules.never_frees_cells = true),
    ("wraps round at the top and the left, as an index of -1 does", |rules| {
        rules.wraps_at_zero = true;
    }),
];

/// The record of a game.
#[derive(Debug, Default)]
pub(super) struct Play {
    /// After each step before a crash: where the head was, and how much had been eaten.
    pub steps: Vec<(Position, usize)>,
    /// Whether a piece of food came out on a cell of the snake.
    pub had_food_on_snake: bool,
}

impl PuzzleRules {
    pub fn play(self, setup: &PuzzleSetup) -> Play {
        let swapped = |at: &Position| Position::new(at.column, at.row);
        let food = setup.food.iter().map(|at| if self.swaps_food { swapped(at) } else { *at });
        let food = Vec::from_iter(food);
        // LeetCode's list may name a cell twice.
        let mut uneaten = HashMap::<Position, usize>::new();
        for &at in &food {
            *uneaten.entry(at).or_default() += 1;
        }
        let mut head = setup.start;
        let mut body = VecDeque::from([setup.start]);
        let mut taken = HashSet::from([head]);
        let mut facing = if self.starts_facing_right { Direction::Right } else { Direction::Left };
        let mut play = Play { had_food_on_snake: food.first() == Some(&head), steps: Vec::new() };
        for &step in &setup.steps {
            if let Some(toward) = turn(step) {
                facing = self.turned(facing, toward, body.len());
            }
            if step == GO || self.turns_move {
                let is_food = |to| {
                    if self.one_food_at_a_time {
                        food.get(body.len() - 1) == Some(&to)
                    } else {
                        uneaten.get(&to).is_some_and(|&count| count > 0)
                    }
                };
                let is_free = |&to: &Position| {
                    let tail_stays = self.solid_tail
                        || self.never_frees_cells
                        || (self.one_food_at_a_time && is_food(to));
                    let is_left = body.front() == Some(&to) && !tail_stays;
                    self.ignores_body || is_left || !taken.contains(&to)
                };
                if let Some(to) = self.ahead(setup, head, facing).filter(is_free) {
                    let eats = is_food(to);
                    if !eats
                        && let Some(tail) = body.pop_front()
                        && !self.never_frees_cells
                    {
                        taken.remove(&tail);
                    }
                    if !self.food_stays {
                        uneaten.entry(to).and_modify(|count| *count = count.saturating_sub(1));
                    }
                    head = to;
                    body.push_back(to);
                    taken.insert(to);
                    if eats && let Some(next_food) = food.get(body.len() - 1) {
                        play.had_food_on_snake |= taken.contains(next_food);
                    }
                } else if !self.survives_crashes {
                    break;
                }
            }
            play.steps.push((head, body.len() - 1));
        }
        play
    }

    fn turned(self, facing: Direction, toward: Direction, length: usize) -> Direction {
        let is_vertical = matches!(toward, Direction::Up | Direction::Down);
        let toward = if self.swaps_up_and_down && is_vertical { toward.opposite() } else { toward };
        let is_refused = self.ignores_reversal && length > 1 && toward == facing.opposite();
        if is_refused { facing } else { toward }
    }

    /// The cell ahead, if it is on the grid.
    fn ahead(self, setup: &PuzzleSetup, head: Position, facing: Direction) -> Option<Position> {
        let (height, width) = if self.swaps_sides {
            (setup.width, setup.height)
        } else {
            (setup.height, setup.width)
        };
        let wrapped = match facing {
            Direction::Up => Position::new(height - 1, head.column),
            _ => Position::new(head.row, width - 1),
        };
        let to = match head.step(facing) {
            Some(to) => to,
            None if self.wraps_at_zero => wrapped,
            None => return None,
        };
        (to.row < height && to.column < width).then_some(to)
    }
}
