//! Flags whose value is one of a few words.

use clap::ColorChoice;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use snake::puzzle::od::Tail;

/// The words that a flag accepts, each with the value that it stands for.
pub type Choices<T> = &'static [(&'static str, T)];

pub const TAILS: Choices<Tail> = &[("free", Tail::Free), ("solid", Tail::Solid)];

pub fn one_of<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    let words = choices.iter().map(|(word, _)| word);
    PossibleValuesParser::new(words).try_map(move |typed| {
        let choice = choices.iter().find(|(word, _)| *word == typed);
        choice.map(|&(_, value)| value).ok_or("unknown")
    })
}

/// The word that stands for `value`.
pub fn word_for<T: PartialEq>(choices: &[(&'static str, T)], value: T) -> Option<&'static str> {
    choices.iter().find(|(_, other)| *other == value).map(|&(word, _)| word)
}

/// Applies `--color` to everything that is printed from now on.
pub fn set_color(choice: ColorChoice) {
    let choice = match choice {
        ColorChoice::Auto => anstream::ColorChoice::Auto,
        ColorChoice::Always => anstream::ColorChoice::Always,
        ColorChoice::Never => anstream::ColorChoice::Never,
    };
    choice.write_global();
}
