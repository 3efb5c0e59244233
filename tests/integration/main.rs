//! Tests of the `snake` command and of the library's public interface, in one binary.

mod bots;
#[cfg(unix)]
mod play;
#[cfg(unix)]
mod pty;
mod puzzles;
mod render;
mod support;
