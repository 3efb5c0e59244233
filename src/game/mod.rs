//! Games: a board whose snakes have been traced, and the rules that move them.
//!
//! The rules are in `tick.rs`, `fruit.rs`, `generator.rs` and `trace/walk.rs`. `grid.rs`,
//! `snakes/` and the rest of `trace/` make them fast.

mod bots;
mod event;
mod far_fruit;
mod fruit;
mod generator;
mod grid;
mod snakes;
mod state;
mod tick;
mod trace;

pub use event::{Event, Warning};
pub use fruit::FruitPolicy;
pub use state::{Game, Snake};
#[cfg(feature = "judge")]
pub(crate) use {generator::Generator, trace::Walker};
