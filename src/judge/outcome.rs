//! The result of one run of a program on one case. Every report reads this and nothing else.

use std::time::Duration;

use super::compare::{Comparison, Mistake};
use crate::game::Game;

#[derive(Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    pub exit: Exit,
    /// The first and last lines of its standard error.
    pub stderr: String,
    pub time: Duration,
    /// What else may bear on a failure.
    pub note: Option<String>,
}

/// How a process ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// By itself, with this code.
    Code(i32),
    /// By the signal with this name.
    Signal(String),
    /// It was stopped at this limit.
    TimedOut(Duration),
    /// It was stopped for writing more than this many bytes.
    Flooded(Stream, u64),
}

/// Somewhere that a program writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// The output file that it was told to write.
    File,
    Stdout,
    Stderr,
}

/// What a run comes to.
#[derive(Debug)]
pub enum Verdict {
    /// It ended as it should, with the right output.
    Passed,
    /// It ended as it should, with another output.
    Wrong(Mismatch),
    /// It did not end as it should. [`Exit`] says how it did.
    BadExit,
    /// It should have refused its input with this exit code.
    WrongCode(i32),
    /// It did not create the output file.
    NoFile,
    /// It wrote nothing here.
    Empty(Stream),
    /// The case's own files cannot be used, for this reason.
    BrokenCase(String),
}

/// An output beside the right one.
#[derive(Debug)]
pub enum Mismatch {
    /// Two boards, and the input unless it is no valid board.
    Boards(Box<Comparison>, Option<Box<Game>>),
    /// The reference is no board, for this reason.
    Reference(String),
}

impl Outcome {
    /// The outcome of a case for which no process ran.
    pub fn of(verdict: Verdict) -> Self {
        let (stderr, time) = Default::default();
        Self { verdict, exit: Exit::Code(0), stderr, time, note: None }
    }

    pub fn passed(&self) -> bool {
        matches!(self.verdict, Verdict::Passed)
    }

    /// The two boards, if a wrong one was written.
    pub fn comparison(&self) -> Option<&Comparison> {
        match &self.verdict {
            Verdict::Wrong(Mismatch::Boards(comparison, _)) => Some(comparison),
            _ => None,
        }
    }

    /// The common mistakes that would give exactly this output.
    pub fn mistakes(&self) -> &[Mistake] {
        self.comparison().map_or(&[], |comparison| &comparison.mistakes)
    }

    /// Whether `later` is the same kind of failure.
    pub fn is_like(&self, later: &Self) -> bool {
        if let (Some(first), Some(later)) = (self.comparison(), later.comparison()) {
            let mut rules = first.mistakes.iter().map(|mistake| Some(mistake.rule));
            return later.rule() == first.rule() || rules.any(|rule| rule == later.rule());
        }
        let same_exit = match (&self.exit, &later.exit) {
            (Exit::TimedOut(_), Exit::TimedOut(_)) | (Exit::Flooded(..), Exit::Flooded(..)) => true,
            (first, later) => first == later,
        };
        same_exit && std::mem::discriminant(&self.verdict) == std::mem::discriminant(&later.verdict)
    }
}
