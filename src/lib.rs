//! The multi-snake boards of UC Berkeley's CS61C Project 1: read one of any size, move its snakes
//! and write it back.
//!
//! ```
//! use snake::{Board, Event, Game, Position};
//!
//! let board: Board = "\
//! ########
//! ##d>D* #
//! ########
//! ".parse()?;
//!
//! let mut game = Game::new(board)?;
//! let mut events = Vec::new();
//! game.tick_with(|event| events.push(event));
//!
//! assert_eq!(game.board().row(1), Some(&b"#d>>D*#"[..]));
//! assert_eq!(events[0].to_string(), "snake 0 ate the fruit at (1, 4)");
//! assert_eq!(events[1], Event::FruitPlaced { at: Position::new(1, 5) });
//! game.board().write_to(std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Data flows one way. A [`Loader`] turns bytes into a [`Board`], whose characters are all glyphs.
//! [`Game::new`] traces its snakes, and a tick of the [`Game`] reports [`Event`]s. Bad input is an
//! [`Error`] that carries its place in the file. The library never prints, exits or reads the
//! clock.
//!
//! The default `cli` feature builds the `snake` command. Turn it off for the library alone.

mod board;
mod game;
mod geometry;
// The `snake` command is built on this module, which is not part of the stable API.
#[cfg(feature = "judge")]
#[doc(hidden)]
pub mod judge;
mod motion;
pub mod puzzle;
mod text;

/// Runs the README's example with the doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use board::{Board, Cell, Edition, Error, Fault, FaultKind, Loader, Slip};
pub use game::{Event, FruitPolicy, Game, Snake, Warning};
pub use geometry::{Direction, Position};
pub use text::Excerpt;
