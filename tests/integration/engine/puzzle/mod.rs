//! `snake puzzle` and the `puzzle` module.

mod input;
mod leetcode;
mod model;
mod od;

use std::fs;

use serde_json::Value;

use crate::support::{Run, Sandbox, outside_data};

const OD: &str = "G G G\n3 3\nF F F\nF F H\nE F E\n";
const CALLS: &str = r#"["SnakeGame","move","move","move","move","move","move"]"#;
const ARGUMENTS: &str = r#"[[3,2,[[1,2],[0,1]]],["R"],["D"],["R"],["U"],["L"],["U"]]"#;
const SCORES: &str = "[null,0,0,1,1,2,-1]\n";

/// Runs `snake puzzle` with `words`, which are parted by spaces.
fn puzzle(words: &str, input: impl AsRef<[u8]>) -> Run {
    let words: Vec<_> = ["puzzle"].into_iter().chain(words.split(' ')).collect();
    Sandbox::new().snake_with_input(&words, input)
}

/// `text` as editors, shells and web pages pass it on.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let texts = [
        text.to_owned(),
        text.trim_end().to_owned(),
        text.replace('\n', "\r"),
        text.replace('\n', "  \n\n\t"),
        text.replace(' ', "\u{A0}"),
        text.replace(' ', "\u{3000}"),
        marked.clone(),
    ];
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
    texts.map(String::into_bytes).into_iter().chain(utf16).collect()
}

/// The cases in a file that is not part of the project.
fn outside_cases(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(outside_data("puzzles").join(name)).unwrap();
    let values = serde_json::Deserializer::from_str(&text).into_iter();
    let cases: Vec<Value> = values.map(Result::unwrap).collect();
    assert!(!cases.is_empty());
    cases
}
