//! Arguments that several commands share, so that the same idea has the same flag in each.

mod load;
mod script;
pub mod units;

pub use load::{BoardArgs, LoadArgs};
pub use script::Script;
