//! Measures how often the faulty line is among those that `snake grade` marks.
//!
//! Each slip is one swap of words on one line of a correct project. An argument N tries every Nth.

#[path = "../tests/c_project/mod.rs"]
mod c_project;

use std::fs;
use std::process::Command;

use anyhow::Result;
use serde_json::Value;

/// Each is also made the other way round.
const SWAPS: [(&str, &str); 27] = [
    (" == ", " != "),
    (" < ", " <= "),
    (" || ", " && "),
    (" + ", " - "),
    ("++", "--"),
    ("0", "1"),
    ("2", "3"),
    ("true", "false"),
    ("break", "continue"),
    ("row", "col"),
    ("new_row", "row"),
    ("new_col", "col"),
    ("head_row", "head_col"),
    ("tail_row", "tail_col"),
    ("head_row", "tail_row"),
    ("head_col", "tail_col"),
    ("get_next_row", "get_next_col"),
    ("update_head", "update_tail"),
    ("is_head", "is_tail"),
    ("num_rows", "num_snakes"),
    ("height", "width"),
    ("'w'", "'W'"),
    ("'d'", "'D'"),
    ("'<'", "'>'"),
    ("'x'", "'X'"),
    ("'#'", "'*'"),
    ("'\\n'", "'\\0'"),
];

/// A file with one line changed.
struct Slip {
    line: usize,
    text: String,
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, and should not take minutes.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let stride = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    println!("| layout | slips that fail | the line is marked | it is the first mark |");
    println!("|---|---|---|---|");
    for (layout, source) in [("beginner's", c_project::BEGINNER), ("compact", c_project::COMPACT)] {
        let mut ranks = Vec::new();
        for slip in slips(source).iter().step_by(stride) {
            let Some(marks) = marked_lines(slip)? else { continue };
            let rank = marks.iter().position(|&line| line == slip.line);
            if rank.is_none() {
                let text = slip.text.lines().nth(slip.line - 1).unwrap_or_default();
                eprintln!("missed {}: {} {marks:?}", slip.line, text.trim());
            }
            ranks.push(rank);
        }
        let marked = ranks.iter().flatten().count();
        let first = ranks.iter().filter(|&&rank| rank == Some(0)).count();
        println!("| {layout} | {} | {marked} | {first} |", ranks.len());
    }
    Ok(())
}

/// Every swap on every line inside a function that students write.
fn slips(source: &str) -> Vec<Slip> {
    let mut slips = Vec::new();
    let mut next_start = 0;
    let mut is_given = false;
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    for (line, text) in (1..).zip(source.split_inclusive('\n')) {
        let start = next_start;
        next_start += text.len();
        let is_inside = text.starts_with("  ");
        if !is_inside {
            is_given = text.contains("board_at(") || text.contains("save_");
        }
        if !is_inside || is_given {
            continue;
        }
        for (old, new) in SWAPS.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]) {
            for (at, _) in text.match_indices(old) {
                let (before, after) = source.split_at(start + at);
                let after = &after[old.len()..];
                let is_whole = !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
                if is_whole || !old.starts_with(is_in_word) {
                    slips.push(Slip { line, text: format!("{before}{new}{after}") });
                }
            }
        }
    }
    slips
}

/// The lines of the first finding. `None` if the slip is harmless, or does not compile.
fn marked_lines(slip: &Slip) -> Result<Option<Vec<usize>>> {
    let folder = tempfile::tempdir()?;
    c_project::write("current", &[], folder.path());
    fs::write(folder.path().join("src/game.c"), &slip.text)?;
    let mut grade = Command::new(env!("CARGO_BIN_EXE_snake"));
    let output = grade.args(["grade", "--json"]).arg(folder.path()).output()?;
    let report: Value = serde_json::from_slice(&output.stdout)?;
    let items = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let functions = items(&report["submissions"][0]["functions"]);
    let finding = functions.iter().find_map(|function| function["findings"].get(0));
    Ok(finding.filter(|finding| finding["kind"] != "compile").map(|finding| {
        let marks = [finding.clone()].into_iter().chain(items(&finding["related"]));
        let in_game = marks.filter(|mark| mark["file"] == "src/game.c");
        in_game.filter_map(|mark| Some(mark["line"].as_u64()? as usize)).collect()
    }))
}
