//! Turning results into text. Nothing here decides a rule.

pub mod comparison;
pub mod diagnostic;
pub mod escape;
pub mod fault;
pub mod lint;
pub mod message;
pub mod overview;
pub mod palette;
pub mod panel;
pub mod progress;
pub mod puzzle_fault;
mod stdout;
pub mod style;
pub mod trace;
pub mod window;
mod wrapping;

pub use stdout::{is_closed_pipe, print, report};
pub use wrapping::{cut, width, wrap, wrapped};
