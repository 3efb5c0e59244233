//! Judging boards and the programs that write them. Nothing here runs a program or prints.

mod canvas;
mod cells;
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
mod report;
mod shrink;
mod sketch;
mod suite;
mod trial;

pub use compare::{Comparison, Likeness};
pub use finding::{Finding, Rule};
pub use generate::{Impossible, Recipe};
pub use lint::lint;
pub use mistake::Suspect;
pub use prose::count;
pub use report::{Concern, Lint, Report};
pub use shrink::shrink;
pub use suite::{Case, as_the_course_reads, built_in_suite};
pub use trial::{Scope, Trial};
