//! Building and running students' C projects.

pub mod class;
pub mod project;
