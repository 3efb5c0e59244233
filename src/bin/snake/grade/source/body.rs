//! What a function's body does, as far as its tokens show.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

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

/// A place at which a function can end with no value: a `return;`, or its closing brace.
#[derive(Clone, Debug)]
pub struct BareExit {
    /// The bytes of the `return;`. For the brace, the empty range just before it.
    pub range: Range<usize>,
    pub line: usize,
}

pub fn bare_exits(body: &[Token<'_>]) -> Vec<BareExit> {
    let mut exits = Vec::new();
    for pair in body.windows(2) {
        if pair[0].text == "return" && pair[1].text == ";" && pair[0].line == pair[1].line {
            exits.push(BareExit { range: pair[0].start..pair[1].end, line: pair[0].line });
        }
    }
    if let Some(brace) = body.last() {
        exits.push(BareExit { range: brace.start..brace.start, line: brace.line });
    }
    exits
}

/// The names that `body` has anywhere but in a call whose value it clearly uses.
pub fn names_of_unused_values(body: &[Token<'_>]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    // Where a statement may start, other than after punctuation: after `if (...)` or `(void)`.
    let mut starts = BTreeSet::new();
    for (at, token) in body.iter().enumerate() {
        let is_call = text_at(body, at + 1) == "(";
        if is_call && ["if", "while", "for"].contains(&token.text) {
            starts.insert(index_after(body, at + 1));
        } else if token.text == "void" && text_at(body, at + 1) == ")" {
            starts.insert(at + 2);
        } else if token.is_name() && (!is_call || may_be_statement(body, at, &starts)) {
            names.insert(token.text.to_owned());
        }
    }
    names
}

/// Whether the call at `at` may be a whole statement, or a branch of a `?:` that is one.
fn may_be_statement(body: &[Token<'_>], at: usize, starts: &BTreeSet<usize>) -> bool {
    let before = text_at(body, at.wrapping_sub(1));
    let may_start =
        starts.contains(&at) || [";", "{", "}", ":", "?", "else", "do"].contains(&before);
    may_start && [";", ",", ")", ":"].contains(&text_at(body, index_after(body, at + 1)))
}

/// The names in `body` that follow `.` or `->`.
pub fn field_names(body: &[Token<'_>]) -> BTreeSet<String> {
    let fields = (0..body.len()).filter(|&at| body[at].is_name() && is_field(body, at));
    fields.map(|at| body[at].text.to_owned()).collect()
}

/// The whole numbers among `tokens`, and the values of such pairs as `4 * 1024` and `1 << 10`.
pub fn numbers(tokens: &[Token<'_>]) -> BTreeSet<usize> {
    let number_at = |at: usize| {
        let digits = text_at(tokens, at).trim_end_matches(['u', 'U', 'l', 'L']);
        match digits.strip_prefix("0x") {
            Some(hexadecimal) => usize::from_str_radix(hexadecimal, 16).ok(),
            None => digits.parse().ok(),
        }
    };
    let mut numbers = BTreeSet::new();
    for at in 0..tokens.len() {
        let Some(first) = number_at(at) else { continue };
        let of_pair = match (text_at(tokens, at + 1), number_at(at + 2), number_at(at + 3)) {
            ("*", Some(second), _) => first.checked_mul(second),
            ("+", Some(second), _) => first.checked_add(second),
            ("<", None, Some(bits @ ..20)) => first.checked_mul(1 << bits),
            _ => None,
        };
        numbers.insert(first);
        numbers.extend(of_pair);
    }
    numbers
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
