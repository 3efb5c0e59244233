//! The OD interview puzzle: how long is the snake when the commands run out?
//!
//! ```
//! use snake::puzzle::{Crash, od};
//!
//! let input: od::Input = "G G G\n3 3\nF F F\nF F H\nE F E\n".parse()?;
//! let mut game = input.game;
//! let lengths: Vec<_> = input.commands.iter().map(|&command| game.step(command)).collect();
//!
//! assert_eq!(lengths, [Ok(2), Ok(3), Err(Crash::Edge)]);
//! assert_eq!(game.length(), 3);
//! # Ok::<(), snake::puzzle::Error>(())
//! ```

mod game;
mod input;

pub use game::{Command, Game, Tail};
pub use input::Input;
