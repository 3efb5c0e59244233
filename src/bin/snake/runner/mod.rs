//! Putting cases through someone's program. It yields outcomes, and prints nothing.

mod capture;
pub mod class;
pub mod confinement;
mod judge;
mod pairs;
mod pool;
mod program;
pub mod project;
mod run;
mod scratch;
mod search;
mod time_limit;

pub use judge::Judge;
pub use pairs::{Pair, read};
pub use pool::in_order;
pub use program::{Channel, Program, Source};
pub use run::{Run, Stored};
pub use search::{Failure, Search};
