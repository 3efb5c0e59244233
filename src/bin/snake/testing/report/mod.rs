//! What `test` and `fuzz` say about outcomes, for people and for other programs.

mod answer;
mod formats;
mod outcome;
mod results;

pub use outcome::shrunk;
pub use results::Results;
