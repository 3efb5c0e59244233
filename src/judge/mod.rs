//! Judging boards and the programs that write them. Nothing here runs a program or prints.
//!
//! A [`Problem`] supplies each [`Case`], a run of a program on it gives an [`Outcome`], and
//! [`shrink()`] cuts a failing case down.

pub mod boards;
pub mod compare;
pub mod functions;
pub mod lint;
pub mod memory;
mod outcome;
mod problem;
mod prose;
pub mod puzzles;
mod random;
mod shrink;
mod sketch;

pub use outcome::{Exit, Mismatch, Outcome, Stream, Verdict, WrongAnswer};
pub use problem::{Case, Cut, Problem, ProblemError, Size};
pub use prose::count;
pub use random::Random;
pub use shrink::shrink;
pub use sketch::Sketch;
