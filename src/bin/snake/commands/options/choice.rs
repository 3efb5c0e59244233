//! Flags whose value is one of a few words.

use clap::{ColorChoice, ValueEnum};

/// `flag` with its `choice` as a person types them, unless that is the default.
pub fn choice_flag<T: ValueEnum + Default + PartialEq>(flag: &str, choice: T) -> Option<String> {
    let value = choice.to_possible_value()?;
    (choice != T::default()).then(|| format!("{flag} {}", value.get_name()))
}

/// Applies `--color` to everything that is printed from now on.
pub fn set_color(choice: ColorChoice) {
    match choice {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}
