//! Finding the judge's two arrays, and the answer, among the labels that get copied with them.

use super::json::Value;
use crate::puzzle::error::FaultKind;
use crate::puzzle::label::{self, is_markup};
use crate::puzzle::source::{Parsed, collect};

pub(super) const CALLS: &str = r#"an array of calls, such as ["SnakeGame","move"]"#;
pub(super) const ARGUMENTS: &str = r#"an array of arguments, such as [[3,2,[]],["R"]]"#;

/// The array of calls, the array of their arguments, and the text after them.
pub(super) fn two_arrays(text: &str) -> Parsed<'_, (Value<'_>, Value<'_>, &str)> {
    let start = label::input_in(text).trim_start_matches(is_filler);
    let (calls, rest) = Value::leading_array(start, CALLS)?;
    let is_separator = |character: char| character.is_whitespace() || ",'+`".contains(character);
    let (arguments, rest) = Value::leading_array(rest.trim_start_matches(is_separator), ARGUMENTS)?;
    Ok((calls, arguments, rest))
}

/// The scores given in `rest`, the text after the arrays, which must hold no more input.
pub(super) fn scores(rest: &str) -> Parsed<'_, Option<Vec<i64>>> {
    if let Some(offset) = rest.find("\"SnakeGame\"") {
        return Err(FaultKind::SecondGame.at(&rest[offset..]));
    }
    let is_end = |text: &str| text.chars().all(is_filler) || label::starts_later_section(text);
    let rest = rest.trim_start_matches(is_filler);
    if is_end(rest) {
        let labelled = label::answer_in(rest).map_or(Ok(None), leading_scores)?;
        return Ok(labelled.map(|(scores, _)| scores));
    }
    match leading_scores(rest.trim_start_matches(',').trim_start())? {
        Some((scores, after)) if is_end(after) => Ok(Some(scores)),
        _ => Err(FaultKind::Expected("the end of the input, or an `Output` section").at(rest)),
    }
}

/// The numbers in the array that starts `text`, without the constructor's `null`, and the text
/// after it. `None` if there is no such array.
fn leading_scores(text: &str) -> Parsed<'_, Option<(Vec<i64>, &str)>> {
    let Some((inside, after)) = text.strip_prefix('[').and_then(|rest| rest.split_once(']')) else {
        return Ok(None);
    };
    let mut items = inside.split(',').map(str::trim).peekable();
    items.next_if(|item| ["null", "None", "nil"].contains(item));
    if items.clone().any(|item| item.parse::<i64>().is_err()) {
        return Ok(None);
    }
    let scores = collect(items.flat_map(str::parse).map(Ok))?;
    Ok(Some((scores, after)))
}

/// Markup, or the quote round an input that was written as a string.
fn is_filler(character: char) -> bool {
    is_markup(character) || character == '\''
}
