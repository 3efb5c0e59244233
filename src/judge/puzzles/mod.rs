//! The problems that `--puzzle` names. A program reads each on standard input and prints an answer.

mod cuts;
mod generate;
mod leetcode;
mod model;
mod od;
mod snake_puzzle;
pub mod trace;

use super::problem::Problem;
use crate::puzzle::od::Tail;

pub const NAMES: [&str; 2] = ["od", "leetcode"];

/// The puzzle with this `name`. `None` if it is unknown, or takes no `tail` and was given one.
pub fn named(name: &str, tail: Option<Tail>) -> Option<Box<dyn Problem>> {
    match (name, tail) {
        ("od", _) => Some(Box::new(od::Od(tail.unwrap_or_default()))),
        ("leetcode", None) => Some(Box::new(leetcode::Leetcode)),
        _ => None,
    }
}
