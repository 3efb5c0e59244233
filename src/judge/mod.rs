//! Judging boards and the answers to puzzles. Nothing here runs a program or prints.
//!
//! A [`Problem`] supplies each [`Case`] and describes a wrong output as a [`Mismatch`].
//! [`shrink()`] cuts a failing case down.

pub mod boards;
pub mod compare;
mod frame;
pub mod lint;
mod mismatch;
mod problem;
mod prose;
pub mod puzzles;
mod random;
mod shrink;
mod sketch;

pub use frame::Frame;
pub use mismatch::{Mismatch, MistakeId, WrongAnswer};
pub use problem::{Case, Problem, ProblemError};
pub use prose::{count, quoted};
pub use shrink::shrink;
pub use sketch::Sketch;
