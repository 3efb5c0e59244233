//! Arguments that several commands share, so that the same idea has the same flag in each.

mod load;
mod run;
mod script;
pub mod units;

pub use load::{BoardArgs, EditionArg, LoadArgs, open_input};
pub use run::{RunArgs, test_command};
pub use script::{RuleArgs, Script};

/// `flag` with its `choice` as a person types them, unless that is the default.
fn choice_flag<T: clap::ValueEnum + Default + PartialEq>(flag: &str, choice: T) -> Option<String> {
    let value = choice.to_possible_value()?;
    (choice != T::default()).then(|| format!("{flag} {}", value.get_name()))
}
