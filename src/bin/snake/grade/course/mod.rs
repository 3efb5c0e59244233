//! The facts of the course's project: its files, functions and editions, and the cases to try.
//!
//! A new function needs a row in `function.rs` and its cases in `cases.rs`.

mod case;
mod cases;
mod edition;
pub mod files;
mod function;
pub mod glyphs;
mod moves;
mod sample;
mod state;

pub use case::{Arguments, BoardSource, Call, CaseStep, Detour, FunctionCase, Replay};
pub use cases::{Cases, print};
pub use edition::{Conventions, CourseEdition, Interface};
pub use files::Unit;
pub use function::{Function, Helper, Parameter, Returns, Task};
pub use sample::{Sample, Samples};
pub use state::{GamePart, GameState, RowEnd, ended_by};
