//! Showing a wrong answer that is not a board.

use serde_json::{Value, json};
use snake::judge::WrongAnswer;

use crate::view::comparison::{hint, labelled};
use crate::view::escape::printable;
use crate::view::trace;

/// A program that prints without end should not fill a report.
const MAX_CHARACTERS_IN_JSON: usize = 100_000;

/// The right game, both answers, and what the difference suggests.
pub fn details(answer: &WrongAnswer, width: usize) -> String {
    let mut text = String::from_iter(answer.trace.iter().map(|frame| trace::draw(frame, width)));
    let pairs = answer.expected.chars().zip(answer.actual.chars());
    let first_wrong = pairs.take_while(|(expected, actual)| expected == actual).count();
    let room = width.saturating_sub("expected: ......".len());
    let longest = answer.expected.len().max(answer.actual.len());
    // Answers that do not fit are shown around their first difference.
    let start = if longest <= room { 0 } else { first_wrong.saturating_sub(room / 2) };
    text += &labelled("expected:", &excerpt(&answer.expected, start, room), width);
    text += &labelled("actual:  ", &excerpt(&answer.actual, start, room), width);
    let mistakes = Vec::from_iter(answer.mistakes.iter().map(|&(_, text)| text.to_owned()));
    text + &labelled("what:", &answer.message, width) + &hint("answer", &mistakes, width)
}

/// At most `length` characters of `text` from `start`, with dots at each end that was cut.
fn excerpt(text: &str, start: usize, length: usize) -> String {
    let mut rest = text.chars().skip(start);
    let part = String::from_iter(rest.by_ref().take(length));
    let before = if start > 0 { "..." } else { "" };
    let after = if rest.next().is_some() { "..." } else { "" };
    format!("{before}{}{after}", printable(&part))
}

pub fn json(answer: &WrongAnswer) -> Value {
    let suspects = answer.mistakes.iter().map(|(_, habit)| json!({ "habit": habit }));
    json!({
        "expected": answer.expected,
        "actual": String::from_iter(answer.actual.chars().take(MAX_CHARACTERS_IN_JSON)),
        "step": answer.step,
        "suspects": Vec::from_iter(suspects),
    })
}
