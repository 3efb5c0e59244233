//! Measures how often the changed line of a mutant is among those that `snake grade` shows.
//!
//! An argument N tries every Nth mutant.

#[path = "../tests/c_project/mod.rs"]
mod c_project;

use std::fs;
use std::process::Command;

use anyhow::Result;
use serde_json::Value;

use c_project::mutants::{Mutant, of_statements, slips};

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, and should not take minutes.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let stride = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    println!(
        "| layout | mutants that fail | the line is shown | it has the caret | a cause is named |"
    );
    println!("|---|---|---|---|---|");
    for (layout, source) in [("beginner's", c_project::BEGINNER), ("compact", c_project::COMPACT)] {
        let (mut failed, mut shown, mut carets, mut causes) = (0, 0, 0, 0);
        for mutant in slips(source).iter().chain(&of_statements(source)).step_by(stride) {
            let Some(finding) = first_finding(mutant)? else { continue };
            let is_changed =
                |line: &Value| line["file"] == "src/game.c" && line["line"] == mutant.line;
            let mut lines = items(&finding["listing"]).chain(items(&finding["related"]));
            let is_shown = is_changed(&finding) || lines.any(is_changed);
            let Mutant { line, changed, .. } = mutant;
            let verdict = if is_shown { "shown" } else { "missed" };
            eprintln!(
                "{verdict} {line}: {} => {} {}",
                changed.trim(),
                finding["cause"],
                finding["message"]
            );
            failed += 1;
            shown += usize::from(is_shown);
            carets += usize::from(is_changed(&finding));
            causes += usize::from(!finding["cause"].is_null());
        }
        println!("| {layout} | {failed} | {shown} | {carets} | {causes} |");
    }
    Ok(())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// `None` if the mutant is harmless, or does not compile.
fn first_finding(mutant: &Mutant) -> Result<Option<Value>> {
    let folder = tempfile::tempdir()?;
    c_project::write("current", &[], folder.path());
    fs::write(folder.path().join("src/game.c"), &mutant.text)?;
    let mut grade = Command::new(env!("CARGO_BIN_EXE_snake"));
    let output = grade.args(["grade", "--json"]).arg(folder.path()).output()?;
    let report: Value = serde_json::from_slice(&output.stdout)?;
    let mut functions = items(&report["submissions"][0]["functions"]);
    let finding = functions.find_map(|function| function["findings"].get(0));
    Ok(finding.filter(|finding| finding["kind"] != "compile").cloned())
}
