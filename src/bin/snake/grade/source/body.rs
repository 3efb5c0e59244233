//! What a function's body does, as far as its tokens show.

use std::collections::{BTreeMap, BTreeSet};

use super::declaration::{index_after, text_at};
use super::tokens::Token;

/// The names in `body` other than fields, each with the first line that has it.
pub fn first_uses(body: &[Token<'_>]) -> BTreeMap<String, usize> {
    let mut uses = BTreeMap::new();
    for (at, token) in body.iter().enumerate() {
        if token.is_name() && !is_field(body, at) {
            uses.entry(token.text.to_owned()).or_insert(token.line);
        }
    }
    uses
}

/// Whether `body` has no operator, and `uses` nothing but constants and the function's parameters.
pub fn is_stub(
    body: &[Token<'_>],
    uses: &BTreeMap<String, usize>,
    signature: &BTreeSet<String>,
) -> bool {
    const OPERATORS: [&str; 12] = ["+", "-", "=", "<", ">", "[", "!", "&", "|", "^", "?", "."];
    const STUB_WORDS: [&str; 5] = ["return", "void", "NULL", "true", "false"];
    let has_operator = body.iter().any(|token| OPERATORS.contains(&token.text));
    let fits_a_stub =
        |name: &String| STUB_WORDS.contains(&name.as_str()) || signature.contains(name);
    !has_operator && uses.keys().all(fits_a_stub)
}

/// The variables that `body` may change.
pub fn assigned_names(body: &[Token<'_>]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (at, token) in body.iter().enumerate() {
        if token.is_name() && !is_field(body, at) && is_assigned(body, at) {
            names.insert(token.text.to_owned());
        }
    }
    names
}

/// Whether the name at `at` follows `.` or `->`.
fn is_field(tokens: &[Token<'_>], at: usize) -> bool {
    matches!(two_before(tokens, at), [_, "."] | ["-", ">"])
}

/// Whether the variable at `at`, or a part of it, is given a value or has its address taken.
fn is_assigned(tokens: &[Token<'_>], at: usize) -> bool {
    let mut next = at + 1;
    loop {
        match text_at(tokens, next) {
            "[" => next = index_after(tokens, next),
            "." => next += 2,
            _ => break,
        }
    }
    let is_before_assignment = match [text_at(tokens, next), text_at(tokens, next + 1)] {
        ["=", second] => second != "=",
        ["+" | "-" | "*" | "/" | "%" | "|" | "&" | "^", "="] | ["+", "+"] | ["-", "-"] => true,
        ["<", "<"] | [">", ">"] => text_at(tokens, next + 2) == "=",
        _ => false,
    };
    is_before_assignment
        || matches!(two_before(tokens, at), ["+", "+"] | ["-", "-"] | ["(" | "," | "=", "&"])
}

/// The texts of the two tokens before `at`, in order.
fn two_before<'a>(tokens: &[Token<'a>], at: usize) -> [&'a str; 2] {
    [text_at(tokens, at.wrapping_sub(2)), text_at(tokens, at.wrapping_sub(1))]
}
