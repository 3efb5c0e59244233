//! Finding a project's files, and the functions in them.

mod archive;
mod code;
mod declaration;
mod edition;
mod sources;
mod tokens;
mod tree;

pub use archive::BadSubmission;
pub use code::{Code, Definition};
pub use edition::{Signatures, read_interface};
pub use sources::{NoProject, Place, Sources, folder_of, plain_path};
pub use tokens::{Token, included_files, numbered_lines, tokens};
pub use tree::Tree;
