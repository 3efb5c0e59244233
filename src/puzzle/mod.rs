//! Two snake puzzles from programming interviews: [`od`] and [`leetcode`].
//!
//! Each has a game that takes one step a call, at a cost that does not depend on the snake's
//! length, and an `Input` that reads the puzzle's own format.
//!
//! ```
//! use snake::puzzle::{Error, FaultKind, od};
//!
//! let Err(Error::Invalid(fault)) = "G G\n1 3\nF H H\n".parse::<od::Input>() else {
//!     panic!("two starts should be refused");
//! };
//! assert_eq!(fault.kind, FaultKind::SecondStart);
//! assert_eq!((fault.place.line, fault.place.column), (3, 5));
//! ```

mod comment;
mod error;
mod game;
mod label;
pub mod leetcode;
pub mod od;
mod source;
mod token;

pub use error::{Error, Fault, FaultKind};
pub use game::{Crash, Tile};
