//! Putting cases through someone's program. It yields outcomes, and prints nothing.

mod capture;
mod pairs;
mod plan;
mod pool;
mod program;
mod search;

pub use pairs::{Folder, Pair, read};
pub use plan::{Plan, Subject};
pub use pool::in_order;
pub use program::{Channel, Program, Source};
pub use search::{Failure, Search};
