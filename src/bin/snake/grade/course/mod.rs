//! The facts of the course's project: its files, functions and editions, and the cases to try.
//!
//! A new function needs a row in `function.rs` and its cases in `cases.rs`.

mod case;
mod cases;
mod command;
mod edition;
pub mod files;
mod function;
mod given;
pub mod glyphs;
mod moves;
mod own_board;
mod runs;
mod sample;
mod sizes;
mod state;

pub use case::{Arguments, Call, CaseStep, FunctionCase};
pub use cases::{Cases, print};
pub use command::{Command, Output, Source, old_output};
pub use edition::{Conventions, CourseEdition, Interface};
pub use files::Unit;
pub use function::{Function, Helper, Parameter, Returns, Task};
pub use sample::{Sample, Samples, Stretch};
pub use state::{GamePart, GameState, RowEnd, ended_by};
