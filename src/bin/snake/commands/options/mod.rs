//! Arguments that several commands share, so that the same idea has the same flag in each.

mod choice;
mod load;
mod run;
mod script;
pub mod units;

pub use choice::{TAILS, one_of, set_color, word_for};
pub use load::{BoardArgs, EditionArg, LoadArgs, open_input};
pub use run::{CHANNELS, RunArgs, jobs_or_default, test_command};
pub use script::{RuleArgs, Script};
