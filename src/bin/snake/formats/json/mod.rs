//! What `--json` prints.

mod board;
mod writer;

pub use board::{comparison, print_overview};
pub use writer::{print, to_text};
