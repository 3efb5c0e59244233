//! Tests of the `snake` command and of the library's public interface, in one binary.

mod puzzles;
mod bots;
mod support;
