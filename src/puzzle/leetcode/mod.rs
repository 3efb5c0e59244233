//! LeetCode 353, Design Snake Game: what is the score after each move?
//!
//! ```
//! use snake::Direction::{Down, Left, Right, Up};
//! use snake::Position;
//! use snake::puzzle::Crash;
//! use snake::puzzle::leetcode::SnakeGame;
//!
//! let mut game = SnakeGame::new(3, 2, [Position::new(1, 2), Position::new(0, 1)])?;
//! let scores = [Right, Down, Right, Up, Left, Up].map(|toward| game.step(toward));
//!
//! assert_eq!(scores, [Ok(0), Ok(0), Ok(1), Ok(1), Ok(2), Err(Crash::Edge)]);
//! # Ok::<(), snake::puzzle::FaultKind>(())
//! ```

mod game;
mod input;
mod json;

pub use game::SnakeGame;
pub use input::{Input, parse_food, parse_moves};
