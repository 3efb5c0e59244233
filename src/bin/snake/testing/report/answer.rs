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
    let start = if longest <= room { 0 } else { first_wrong.saturating_sub(room / 2) };
    for (label, whole) in [("expected:", &answer.expected), ("actual:  ", &answer.actual)] {
        let mut rest = whole.chars().skip(start);
        let part = printable(&String::from_iter(rest.by_ref().take(room)));
        let dots = |is_cut| if is_cut { "..." } else { "" };
        let part = format!("{}{part}{}", dots(start > 0), dots(rest.next().is_some()));
        text += &labelled(label, &part, width);
    }
    let mistakes = Vec::from_iter(answer.mistakes.iter().map(|&(_, text)| text.to_owned()));
    text + &labelled("what:", &answer.message, width) + &hint("answer", &mistakes, width)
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
