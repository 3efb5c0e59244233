//! Judging the students' C project function by function.
//!
//! [`Code`] says which functions a project has, and its [`Interface`] what they are called. Each
//! function is given [`Case`]s that our engine sets up. A [`Driver`] runs them and returns what
//! happened, `check` turns that into [`Finding`]s, and `blame` decides whose they are.

mod blame;
mod case;
mod cases;
mod check;
mod code;
mod conventions;
mod examine;
mod finding;
mod function;
mod glyphs;
mod grade;
mod interface;
mod project;
mod record;
mod sample;
mod shrink;
mod state;
mod tokens;
mod verdict;

pub use case::{Arguments, Call, Case, Input, Step};
pub use code::{Code, Definition, Type};
pub use examine::{Driver, Examination, Examiner};
pub use finding::{Finding, Kind, Place};
pub use function::{Function, Helper, Task, Unit};
pub use grade::{Grade, Status, Verdict};
pub use interface::{Interface, Term};
pub use project::{BuildError, Project};
pub use record::{Record, Run};
pub use state::{Ending, Ends, State};
