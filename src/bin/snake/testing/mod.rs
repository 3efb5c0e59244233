//! `snake test` and `snake fuzz`: putting cases through someone's program.
//!
//! A [`Run`] of a [`Program`] gives an outcome, which [`report`] turns into text.

mod judge;
mod log;
mod outcome;
mod program;
pub mod provenance;
pub mod report;
mod run;
mod sanitizer;
mod scratch;
mod search;
mod time_limit;

pub use judge::Judge;
pub use program::{Channel, Program, Source};
pub use run::{Run, Stored};
pub use search::{Failure, first_failure, simplify};
