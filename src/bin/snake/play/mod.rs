//! The terminal game. A [`Session`] reads keys, runs one round after another, and draws them.

mod keys;
mod owners;
pub mod replay;
mod requests;
mod round;
mod screen;
mod session;
mod stats;

pub use round::Setup;
pub use session::{DELAYS, Session};
pub use stats::PLAYER;
