//! Building a project.
//!
//! The `plain` build is the course's own, and it alone decides what is wrong with the student's C.
//! The `checked` build compiles the same text again with the glue and the sanitizers, into two
//! libraries for the driver. If that fails where the plain build worked, the trouble is ours.
//! The `traced` build follows only after a failure.

mod builder;
mod cache;
mod checked;
mod compiler;
mod file;
mod link;
mod messages;
mod needs;
mod plain;
mod project;
mod real;
mod setup;
mod survey;
mod toolchain;
mod traced;

pub use builder::Builder;
pub use checked::{Build, build};
pub use project::{BuildError, Project};
pub use toolchain::Toolchain;
pub use traced::build_traced;
