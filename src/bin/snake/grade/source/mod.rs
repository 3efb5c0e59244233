//! Finding a project's files, and the functions in them.

mod archive;
mod body;
mod code;
mod declaration;
mod edition;
mod search;
mod sources;
mod tokens;
mod tree;

pub use archive::{BadSubmission, Kind, Opened};
pub use body::BareExit;
pub use code::{Code, Definition};
pub use edition::{Signatures, read_interface};
pub use search::{Location, NoProject, Search};
pub use sources::{Place, Sources, folder_of, plain_path};
pub use tokens::{Token, included_files, numbered_lines, tokens, with_lines_joined};
pub use tree::{Children, Tree};
