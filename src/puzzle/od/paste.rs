//! Telling the grid from the answer and the explanation that get copied after it.

use crate::puzzle::error::FaultKind;
use crate::puzzle::label::{self, is_markup};
use crate::puzzle::source::Parsed;

/// Splits the text after the size. What is neither a cell nor a later section stays in the grid,
/// to be reported there.
pub(super) fn grid_and_answer(text: &str) -> Parsed<'_, (&str, Option<usize>)> {
    let in_grid =
        |byte| matches!(byte, b'F' | b'H' | b'E' | b'f' | b'h' | b'e' | b' ' | b'\t'..=b'\r');
    let mut end = text.bytes().position(|byte| !in_grid(byte)).unwrap_or(text.len());
    // `Expected` and `Explanation` start like an empty cell.
    if text[..end].ends_with(['E', 'e']) && label::starts_later_section(&text[end - 1..]) {
        end -= 1;
    }
    let (grid, rest) = (text[..end].trim_end(), text[end..].trim_start_matches(is_markup));
    let is_end = |text: &str| text.chars().all(is_markup) || label::starts_later_section(text);
    let (answer, sections) = match leading_number(rest) {
        Some((answer, after)) if is_end(after) => (Some(answer), after),
        _ if is_end(rest) => {
            (label::answer_in(rest).and_then(leading_number).map(|(answer, _)| answer), rest)
        }
        _ => return Ok((text, None)),
    };
    match label::next_sample(sections) {
        Some(heading) => Err(FaultKind::SecondGame.at(heading.trim_start())),
        None => Ok((grid, answer)),
    }
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}
