//! Finding a project's files, and the functions in them.

mod code;
mod edition;
mod sources;
mod tokens;

pub use code::{Code, Definition, Type};
pub use edition::read_interface;
pub use sources::{NoProject, Place, Sources, is_hidden, read_source};
