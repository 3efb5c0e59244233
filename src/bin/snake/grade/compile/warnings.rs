//! The compiler's warnings that tend to explain a failure, in plain words.

use super::messages::{self, Message};
use crate::grade::source::{Place, Sources};

/// The course's warnings, and two more that often point at a bug.
pub const FLAGS: &str = "-Wall -Wempty-body -Wtype-limits";

/// The warnings in `log` that may explain a failure, each with its line and in our words.
pub fn telling(log: &str, sources: &Sources) -> Vec<(Place, &'static str)> {
    let in_words = |warning: Message<'_>| {
        let place = warning.place(sources)?;
        let words = plain_words(&warning, place.text())?;
        Some((place, words))
    };
    messages::warnings(log).filter_map(in_words).collect()
}

/// Whether `line` has a string of one character, such as `"w"` or `"\n"`.
fn has_one_character_string(line: &str) -> bool {
    // Every second part lies between a pair of quotes.
    let mut strings = line.split('"').skip(1).step_by(2);
    strings.any(|text| text.len() == 1 || (text.len() == 2 && text.starts_with('\\')))
}

/// `line` is the source that the warning is about. This knows the flags of both gcc and clang.
fn plain_words(warning: &Message<'_>, line: &str) -> Option<&'static str> {
    let says = |words: &str| warning.with_notes().any(|message| message.text.contains(words));
    let is_a_bare_name = !line.contains(['(', '=', '[', '+', '-']);
    let flag = warning.flag().unwrap_or_default().trim_end_matches('=');
    let mixes_pointer_and_number = ["int-conversion", "string-compare"].contains(&flag)
        || says("between pointer and integer")
        || says("with string literal");
    Some(match flag {
        _ if mixes_pointer_and_number && has_one_character_string(line) => {
            "double quotes make a string, and a character needs single quotes"
        }
        _ if mixes_pointer_and_number && says("string literal") => {
            "`==` compares where two strings are, and not their characters"
        }
        _ if mixes_pointer_and_number => "a pointer is mixed up with a number or a character",
        "parentheses" if says("assignment") => "`=` assigns, and `==` compares",
        "unused-value" if is_a_bare_name => {
            "a name by itself does nothing; a call needs `(` and `)`"
        }
        "unused-value" | "unused-comparison" => "this works out a value, and does nothing with it",
        "unused-result" => "what this call returns is not kept",
        "format" | "format-extra-args" | "format-insufficient-args" => {
            "the format does not fit the values that it is given"
        }
        "incompatible-pointer-types" if says("'FILE *") && says("char *") => {
            "a string and a stream are mixed up; a FILE * comes from fopen"
        }
        "incompatible-pointer-types" => "a pointer is not of the type that is expected",
        "uninitialized" | "sometimes-uninitialized" => "a variable is used before it is set",
        "return-type" | "return-mismatch" if !says("with a value") => {
            "the function can end with nothing to return"
        }
        "return-local-addr" | "return-stack-address" => "this returns a local variable's address",
        "empty-body" => "a `;` right after a condition is the whole of its body",
        "misleading-indentation" => "without braces, a body is only one statement",
        "multichar" => "single quotes hold only one character",
        "sizeof-pointer-memaccess" | "sizeof-pointer-div" | "sizeof-array-argument" => {
            "this `sizeof` gives the size of a pointer"
        }
        "type-limits" | "bool-compare" | "tautological-constant-out-of-range-compare" => {
            "this comparison always gives the same answer"
        }
        _ => return None,
    })
}
