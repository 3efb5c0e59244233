//! Files, signals and the terminal.

pub mod bounded;
pub mod input;
pub mod output;
pub mod platform;
pub mod signals;
pub mod terminal;
