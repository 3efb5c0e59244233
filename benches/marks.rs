//! Measures how often the faulty line is among those that `snake grade` marks.
//!
//! Each slip is one swap of words on one line of a correct project. An argument N tries every Nth.

#[path = "../tests/c_project/mod.rs"]
mod c_project;

use std::fs;
use std::process::Command;

use anyhow::Result;
use serde_json::Value;

use c_project::mutants::{Mutant, slips};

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
                eprintln!("missed {}: {} {marks:?}", slip.line, slip.changed.trim());
            }
            ranks.push(rank);
        }
        let marked = ranks.iter().flatten().count();
        let first = ranks.iter().filter(|&&rank| rank == Some(0)).count();
        println!("| {layout} | {} | {marked} | {first} |", ranks.len());
    }
    Ok(())
}

/// The lines of the first finding. `None` if the slip is harmless, or does not compile.
fn marked_lines(slip: &Mutant) -> Result<Option<Vec<usize>>> {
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
