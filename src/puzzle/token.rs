//! The numbers and letters that both puzzles' inputs are made of.

use std::num::IntErrorKind;

use super::error::FaultKind;
use super::source::Parsed;
use crate::geometry::Direction;

/// Reads a whole number. If `word` is not one, the fault says "expected `what`".
pub(super) fn number<'a>(word: &'a str, what: &'static str) -> Parsed<'a, usize> {
    let is_digit = |character: char| character.is_ascii_digit();
    let is_negative = || word.strip_prefix('-').is_some_and(|rest| rest.starts_with(is_digit));
    word.parse::<usize>().map_err(|error| match error.kind() {
        IntErrorKind::PosOverflow => FaultKind::Overflow.at(word),
        _ if is_negative() => FaultKind::Negative.at(word),
        _ => FaultKind::Expected(what).at(word),
    })
}

/// Reads a [`number`] of rows or of columns.
pub(super) fn side<'a>(word: &'a str, what: &'static str) -> Parsed<'a, usize> {
    match number(word, what)? {
        0 => Err(FaultKind::ZeroSide.at(word)),
        side => Ok(side),
    }
}

/// The direction that `U`, `D`, `L` or `R` stands for, in either case.
pub(super) fn direction(letter: char) -> Option<Direction> {
    match letter.to_ascii_uppercase() {
        'U' => Some(Direction::Up),
        'D' => Some(Direction::Down),
        'L' => Some(Direction::Left),
        'R' => Some(Direction::Right),
        _ => None,
    }
}

/// Each character of `text` that is not blank, with the text from that character on.
pub(super) fn letters(text: &str) -> impl Iterator<Item = (char, &str)> {
    text.char_indices()
        .filter(|(_, character)| !character.is_whitespace())
        .map(|(offset, letter)| (letter, &text[offset..]))
}
