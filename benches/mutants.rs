//! Checks that no wrong program scores 100, on mutants of the tests' correct project.
//!
//! The oracle is the mutant's plain build, under `snake test --io all` and `snake fuzz`. An argument
//! N tries every Nth mutant.

#[path = "../tests/c_project/mod.rs"]
mod c_project;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use c_project::mutants::{Mutant, of_statements};

const MAIN: &str = include_str!("../tests/c_project/current/src/snake.c");

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    DoesNotCompile,
    LosesPoints,
    /// It scores 100, and the oracle finds nothing wrong either.
    Harmless,
    FalsePass,
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, and should not take minutes.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let stride = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1);
    let mut fates: BTreeMap<&str, Vec<Fate>> = BTreeMap::new();
    for (file, mutant) in all_mutants().iter().step_by(stride) {
        let fate = fate_of(file, mutant)?;
        if matches!(fate, Fate::Harmless | Fate::FalsePass) {
            let verdict = if fate == Fate::Harmless { "harmless" } else { "FALSE PASS" };
            eprintln!(
                "{verdict}: {}, {file}:{}: {}",
                mutant.kind,
                mutant.line,
                mutant.changed.trim()
            );
        }
        fates.entry(mutant.kind).or_default().push(fate);
    }
    println!("| change | compile | lose points | score 100 and pass the oracle | false passes |");
    println!("|---|---|---|---|---|");
    for (kind, fates) in &fates {
        let [lost, harmless, false_passes] = [Fate::LosesPoints, Fate::Harmless, Fate::FalsePass]
            .map(|wanted| fates.iter().filter(|&&fate| fate == wanted).count());
        let compiled = lost + harmless + false_passes;
        println!("| {kind} | {compiled} | {lost} | {harmless} | {false_passes} |");
    }
    ensure!(
        !fates.values().flatten().any(|&fate| fate == Fate::FalsePass),
        "a wrong program passed"
    );
    Ok(())
}

/// Each with the file that it replaces.
fn all_mutants() -> Vec<(&'static str, Mutant)> {
    let mut all = Vec::new();
    for (file, source) in
        [("game.c", c_project::COMPACT), ("game.c", c_project::BEGINNER), ("snake.c", MAIN)]
    {
        all.extend(of_statements(source).into_iter().map(|mutant| (file, mutant)));
    }
    // This one needs more memory than the checked build can afford on tall boards.
    let buffer = "static size_t calls; size_t room = 100000 + calls++ % 64;";
    let greedy = of_statements(&c_project::COMPACT.replace("size_t room = 16;", buffer));
    let of_sizes = greedy.into_iter().filter(|mutant| mutant.kind == "a size is fixed");
    all.extend(of_sizes.map(|mutant| ("game.c", mutant)));
    all
}

fn fate_of(file: &str, mutant: &Mutant) -> Result<Fate> {
    let folder = tempfile::tempdir()?;
    let sources = folder.path().join("src");
    c_project::write("current", &[], folder.path());
    fs::write(sources.join(file), &mutant.text)?;

    let output = snake(&sources, "grade .. --json").stdout(Stdio::piped()).output()?;
    if output.status.code() == Some(2) {
        bail!("grade broke down on {file}:{}: {}", mutant.line, mutant.changed);
    }
    let report: Value = serde_json::from_slice(&output.stdout)?;
    let mut build = Command::new("cc");
    build
        .current_dir(&sources)
        .args("-std=c99 -w game.c snake.c snake_utils.c -o snake".split(' '));
    if !build.output()?.status.success() {
        return Ok(Fate::DoesNotCompile);
    } else if report["submissions"][0]["score"] != 100.0 {
        return Ok(Fate::LosesPoints);
    }
    for oracle in ["test --io all -- ./snake", "fuzz --runs 300 -- ./snake"] {
        match snake(&sources, oracle).status()?.code() {
            Some(0) => {}
            Some(1) => return Ok(Fate::FalsePass),
            _ => bail!("`snake {oracle}` broke down"),
        }
    }
    Ok(Fate::Harmless)
}

fn snake(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snake"));
    command.current_dir(folder).args(arguments.split(' ')).stdout(Stdio::null());
    command
}
