//! Files, signals, child processes and the terminal.

pub mod child;
pub mod executable;
pub mod input;
pub mod output;
pub mod platform;
pub mod provenance;
pub mod signals;
pub mod terminal;
