//! Finding the judge's two arrays among the labels that get copied with them.

use super::json::Value;
use crate::puzzle::FaultKind;
use crate::puzzle::source::Parsed;

pub(super) const CALLS: &str = r#"an array of calls, such as ["SnakeGame","move"]"#;
pub(super) const ARGUMENTS: &str = r#"an array of arguments, such as [[3,2,[]],["R"]]"#;

/// What comes before the arrays on leetcode.com, on leetcode.cn and in a Markdown fence.
const LEADING_LABELS: [&str; 7] =
    ["Example", "Input", "Your input", "示例", "输入", "json", "text"];

/// The headings under which a page goes on to something that is not input.
const LATER_HEADINGS: [&str; 5] = ["Output", "Expected", "Explanation", "输出", "解释"];

/// The array of calls and the array of their arguments.
pub(super) fn two_arrays(text: &str) -> Parsed<'_, (Value<'_>, Value<'_>)> {
    let (calls, rest) = Value::leading_array(skip_leading_labels(text), CALLS)?;
    let rest = rest.trim_start();
    let rest = rest.strip_prefix(',').unwrap_or(rest).trim_start();
    let (arguments, rest) = Value::leading_array(rest, ARGUMENTS)?;
    check_rest(rest)?;
    Ok((calls, arguments))
}

fn skip_leading_labels(text: &str) -> &str {
    let is_number_or_markup = |character: char| character.is_ascii_digit() || is_markup(character);
    let mut rest = text.trim_start_matches(is_markup);
    while let Some(after) = strip_label(rest, &LEADING_LABELS) {
        rest = after.trim_start_matches(is_number_or_markup);
    }
    rest
}

/// Makes sure that nothing that was meant as input is left over.
fn check_rest(rest: &str) -> Parsed<'_, ()> {
    if let Some(offset) = rest.find("\"SnakeGame\"") {
        return Err(FaultKind::SecondGame.at(&rest[offset..]));
    }
    let rest = rest.trim_start_matches(is_markup);
    if rest.is_empty() || strip_label(rest, &LATER_HEADINGS).is_some() {
        Ok(())
    } else {
        Err(FaultKind::Expected("the end of the input, or an `Output` section").at(rest))
    }
}

fn strip_label<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    labels.iter().find_map(|label| {
        let (start, rest) = text.split_at_checked(label.len())?;
        start.eq_ignore_ascii_case(label).then_some(rest)
    })
}

fn is_markup(character: char) -> bool {
    character.is_whitespace() || ":：=*#`".contains(character)
}
