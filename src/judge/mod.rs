//! Judging boards and the programs that write them. Nothing here runs a program or prints.

mod compare;
mod damage;
mod dice;
mod enclosure;
mod explain;
mod finding;
mod generate;
mod lint;
mod mistake;
mod prose;
mod shrink;
mod sketch;
mod suite;
mod trial;

pub use compare::{Comparison, Likeness, as_the_course_reads};
pub use finding::{Finding, Rule};
pub use generate::{Impossible, Recipe};
pub use lint::{Concern, Lint, Report, lint};
pub use mistake::Suspect;
pub use prose::count;
pub use shrink::shrink;
pub use suite::{Case, built_in_suite};
pub use trial::{Scope, Trial};
