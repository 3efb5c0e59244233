//! Judging boards and the answers to puzzles. Nothing here runs a program or prints.
//!
//! A [`Problem`] supplies each [`Case`] and describes a wrong output as a [`Mismatch`].
//! [`shrink()`] cuts a failing case down.

pub mod boards;
pub mod compare;
pub mod lint;
mod mismatch;
mod problem;
pub mod puzzles;
mod random;
mod shrink;
mod sketch;

pub use mismatch::{Frame, Mismatch, MistakeId, WrongAnswer};
pub use problem::{Case, Problem, ProblemError};
pub use shrink::shrink;
pub use sketch::Sketch;

pub use crate::text::{count, quoted};
