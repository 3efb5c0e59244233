//! The terminal game. A [`Session`] reads keys, runs one round after another, and draws them.

mod owners;
pub mod replay;
mod requests;
mod round;
mod screen;
mod session;

pub use owners::PLAYER;
pub use round::Setup;
pub use session::{DELAYS, Session};
