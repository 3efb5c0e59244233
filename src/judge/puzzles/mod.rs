//! The problems that `--puzzle` names. A program reads each on standard input and prints an answer.

mod cuts;
mod generate;
mod model;
mod snake_puzzle;
pub mod trace;

use super::Problem;
use crate::puzzle::od::Tail;

/// What the command line can say about a puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub tail: Option<Tail>,
}

/// Makes a problem, or says which of the options it has no use for.
pub type Constructor = fn(Options) -> Result<Box<dyn Problem>, &'static str>;

/// Declares each module, and lists its `new` under its name.
macro_rules! puzzles {
    ($($name:ident),*) => {
        $(mod $name;)*

        pub const ALL: &[(&str, Constructor)] = &[$((stringify!($name), $name::new)),*];
    };
}

puzzles!(od, leetcode);
