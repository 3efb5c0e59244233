//! What `test` and `fuzz` say about outcomes, for people and for other programs.

mod answer;
mod entry;
mod outcome;
mod results;

pub use outcome::shrunk;
pub use results::Results;
