//! Arguments that several commands share, so that the same idea has the same flag in each.

mod load;
mod run;
mod script;
pub mod units;

pub use load::{BoardArgs, EditionArg, LoadArgs};
pub use run::RunArgs;
pub use script::Script;
