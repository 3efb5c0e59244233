//! How a program's output differs from the right one.

use std::ops::Range;

use super::compare::Comparison;
use crate::game::Game;
use crate::geometry::Position;
use crate::puzzle::Tile;

#[derive(Debug)]
pub enum Mismatch {
    /// The two boards, and the game before the tick if the input is a valid board.
    Boards(Box<Comparison>, Option<Box<Game>>),
    Answer(Box<WrongAnswer>),
}

/// A wrong answer that is short text, not a board.
#[derive(Debug, Default)]
pub struct WrongAnswer {
    pub expected: String,
    pub actual: String,
    /// How they differ.
    pub message: String,
    /// The first wrong step, counted from 1, if the answers show it.
    pub step: Option<usize>,
    /// The common mistakes that give exactly this answer. Each text completes "a program that".
    pub mistakes: Vec<(MistakeId, &'static str)>,
    /// The right game, as far as the wrong step.
    pub trace: Vec<Frame>,
}

/// A puzzle's game at one moment, ready to be drawn.
#[derive(Clone, Debug)]
pub struct Frame {
    pub caption: String,
    pub head: Position,
    pub tail: Position,
    pub has_crashed: bool,
    /// The part of the grid that is in view.
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    pub is_whole_grid: bool,
    /// The tiles in view, in reading order.
    pub tiles: Vec<Tile>,
}

/// Identifies a common mistake by its index in its problem's list of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MistakeId(pub(super) usize);

impl Mismatch {
    /// The common mistakes that would give exactly this output.
    pub fn mistakes(&self) -> Vec<MistakeId> {
        match self {
            Self::Boards(boards, _) => {
                boards.mistakes.iter().map(|mistake| MistakeId(mistake.index())).collect()
            }
            Self::Answer(answer) => answer.mistakes.iter().map(|&(id, _)| id).collect(),
        }
    }

    /// Drops all mistakes but those in `kept`, which the program's other runs have confirmed.
    pub fn keep_mistakes(&mut self, kept: &[MistakeId]) {
        match self {
            Self::Boards(boards, _) => {
                boards.is_confirmed = true;
                boards.mistakes.retain(|mistake| kept.contains(&MistakeId(mistake.index())));
            }
            Self::Answer(answer) => answer.mistakes.retain(|(id, _)| kept.contains(id)),
        }
    }
}
