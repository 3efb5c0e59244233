//! Putting a board through a program and judging what comes out, for `test` and `fuzz`.

mod cases;
mod hunt;
mod leavings;
mod pool;
mod program;
mod verdict;

pub use cases::{Folder, Pair};
pub use hunt::{Find, Hunt};
pub use pool::in_order;
pub use program::{Channel, Program, Source};
pub use verdict::{Judged, Verdict};
