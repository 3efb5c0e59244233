//! The labels and markup that get copied from a web page along with a sample.

use super::comment::LINE_ENDS;

/// What may come before an input.
const INPUT_LABELS: [&str; 15] = [
    "Example",
    "Sample",
    "Input",
    "Your input",
    "Last executed input",
    "Testcase",
    "Test case",
    "示例",
    "样例",
    "用例",
    "测试用例",
    "输入",
    "最后执行的输入",
    "json",
    "text",
];
/// What may come before the right answer.
const EXPECTED_LABELS: [&str; 4] = ["Expected", "预期结果", "预期输出", "期望输出"];
/// What may come before the right answer if there is no expected label. If there is one, these mark
/// the output of someone's program.
const OUTPUT_LABELS: [&str; 9] = [
    "Output",
    "Answer",
    "Sample output",
    "Example output",
    "输出样例",
    "输出示例",
    "输出",
    "样例输出",
    "示例输出",
];
const EXPLANATION_LABELS: [&str; 4] = ["Explanation", "Note", "解释", "说明"];

/// `text` from where its input starts. What comes before the first label, such as `Wrong Answer`,
/// is passed over, unless it looks like an input itself.
pub(super) fn input_in(text: &str) -> &str {
    /// Enough of a line to tell what it is. The whole may have many megabytes.
    const GLIMPSE: usize = 200;
    let mut rest = text;
    loop {
        let glimpse = &rest[..rest.char_indices().nth(GLIMPSE).map_or(rest.len(), |(at, _)| at)];
        let line = glimpse.split(LINE_ENDS).next().unwrap_or(glimpse);
        if is_input_heading(line) {
            return skip_input_labels(rest);
        }
        if looks_like_input(skip_input_labels(line)) {
            return skip_input_labels(text);
        }
        match rest.split_once(LINE_ENDS) {
            Some((_, next)) => rest = next,
            None => return skip_input_labels(text),
        }
    }
}

fn looks_like_input(line: &str) -> bool {
    if line.contains("\"SnakeGame\"") {
        return true;
    }
    let is_letter = |character: &char| !character.is_ascii_digit() && !is_markup(*character);
    let is_od_letter = |letter: char| "UDLRGFHE".contains(letter.to_ascii_uppercase());
    let mut letters = line.chars().filter(is_letter).peekable();
    letters.peek().is_some() && letters.all(is_od_letter)
}

/// Whether `line` is a label such as `Input:`, and not a sentence that starts with the same word.
fn is_input_heading(line: &str) -> bool {
    let rest = skip_input_labels(line);
    let label = &line[..line.len() - rest.len()];
    let is_set_apart = rest.chars().all(|character| character.is_ascii_digit())
        || rest.starts_with('[')
        || label.contains([':', '：']);
    is_set_apart && strip_label(line, &INPUT_LABELS).is_some() && !starts_later_section(line)
}

/// `text` without the input labels and the opening Markdown fence at its start.
fn skip_input_labels(mut text: &str) -> &str {
    while let Some(rest) = strip_fence(text).or_else(|| strip_label(text, &INPUT_LABELS)) {
        text = rest;
    }
    text
}

/// Whether `text` starts with the heading of an answer or of an explanation.
pub(super) fn starts_later_section(text: &str) -> bool {
    let sections = [&EXPECTED_LABELS[..], &OUTPUT_LABELS, &EXPLANATION_LABELS];
    sections.iter().any(|labels| strip_label(text, labels).is_some())
}

/// `sections` from the start of the answer that they give, if they give one.
pub(super) fn answer_in(sections: &str) -> Option<&str> {
    let find = |labels| line_starts(sections).find_map(|rest| strip_label(rest, labels));
    let mut text = find(&EXPECTED_LABELS).or_else(|| find(&OUTPUT_LABELS))?;
    while let Some(rest) = strip_fence(text).or_else(|| strip_label(text, &OUTPUT_LABELS)) {
        text = rest;
    }
    Some(text.trim_start_matches(is_markup))
}

/// The heading of a further sample in `sections`.
pub(super) fn next_sample(sections: &str) -> Option<&str> {
    sections.split(LINE_ENDS).find(|line| is_input_heading(line))
}

pub(super) fn is_markup(character: char) -> bool {
    character.is_whitespace() || ":：=*#`/【】".contains(character)
}

/// `text` from the start of each line that has more than markup.
fn line_starts(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split_inclusive(LINE_ENDS).scan(0, |offset, line| {
        let start = std::mem::replace(offset, *offset + line.len());
        Some((line, &text[start..]))
    });
    lines.filter(|(line, _)| !line.chars().all(is_markup)).map(|(_, rest)| rest)
}

/// `text` after one of `labels`, with its number and the markup around it.
fn strip_label<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    let rest = strip_any(text.trim_start_matches(is_markup), labels)?;
    let ends_label = |character: char| character.is_whitespace() || ":：=*】".contains(character);
    Some(strip_label_number(rest).trim_start_matches(ends_label))
}

/// `text` after a label's number, as in `Example 2:`. A number that is data stays, such as the size
/// in `Input 1 2 F H`, or the answer in `Output 2` when no other number follows.
fn strip_label_number(text: &str) -> &str {
    let number = text.trim_start_matches([' ', '#']);
    let rest = number.trim_start_matches(|character: char| character.is_ascii_digit());
    let next = rest.trim_start_matches(is_markup);
    let is_set_apart = rest[..rest.len() - next.len()].contains(['\n', '\r', ':', '：']);
    let has_data_after = !next.is_empty() && strip_any(next, &EXPLANATION_LABELS).is_none();
    if is_set_apart && has_data_after { rest } else { text }
}

fn strip_any<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    labels.iter().find_map(|label| {
        let (start, rest) = text.split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then_some(rest)
    })
}

/// `text` after the opening of a Markdown fence or of a C comment.
fn strip_fence(text: &str) -> Option<&str> {
    let text = text.trim_start();
    if let Some(rest) = text.strip_prefix("/*") {
        return Some(rest.trim_start_matches('*'));
    }
    let rest = text.strip_prefix('`')?.trim_start_matches('`');
    // The fence may name a language, or the OD puzzle's commands may follow it at once.
    let after = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '+');
    let word = &rest[..rest.len() - after.len()];
    let is_language = after.trim_start_matches(' ').starts_with(LINE_ENDS)
        && word.contains(|letter| !"UDLRGudlrg".contains(letter));
    Some(if is_language { after } else { rest })
}
