//! Building a project twice.
//!
//! The `plain` build is the course's own, and it alone decides what is wrong with the student's C.
//! The `checked` build compiles the same text again with the glue and the sanitizers, into two
//! libraries for the driver. If that fails where the plain build worked, the trouble is ours.

mod builder;
mod checked;
mod compiler;
mod errors;
mod file;
mod link;
mod messages;
mod needs;
mod plain;
mod project;
mod warnings;

pub use builder::Builder;
pub use checked::build;
pub use compiler::Compiler;
pub use project::{BuildError, Project};
