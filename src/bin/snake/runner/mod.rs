//! Putting cases through someone's program. It yields outcomes, and prints nothing.

mod capture;
pub mod class;
pub mod confinement;
mod pairs;
mod pool;
mod program;
pub mod project;
mod run;
mod search;

pub use pairs::{Pair, read};
pub use pool::in_order;
pub use program::{Channel, Program, Source};
pub use run::{Judge, Run, Stored};
pub use search::{Failure, Search};
