//! Reading boards and puzzles, and playing them.

mod boards;
mod bots;
mod faults;
mod games;
mod puzzle;
mod saved_forms;
