//! Checking that what is said of a bug is true. The C projects are those of `tests/c_project`.

mod claims;
#[allow(dead_code, reason = "the benchmarks use the rest")]
#[path = "../../../../../../tests/c_project/mutants.rs"]
mod mutants;
mod values;

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use tempfile::TempDir;

use crate::grade::check::{self, Replays};
use crate::grade::compile::{self, Builder, Toolchain};
use crate::grade::course::Unit;
use crate::grade::course::files::GAME_SOURCES;
use crate::grade::driver::{Libraries, Library};
use crate::grade::source::{Sources, Tree};
use crate::grade::workspace::Workspace;
use crate::os::signals::Interrupts;
use crate::process::confinement::Isolation;
use crate::process::pool::in_parallel;

pub const JOBS: NonZeroUsize = NonZeroUsize::new(2).unwrap();
/// Every this many of the mutants is tried.
const STRIDE: usize = 13;

fn projects() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/c_project"))
}

pub fn beginners_game() -> String {
    fs::read_to_string(projects().join("beginner.c")).unwrap()
}

/// A copy of an edition's correct project.
pub fn project(edition: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let mut copy = Command::new("cp");
    copy.arg("-R").arg(projects().join(edition).join(".")).arg(folder.path());
    assert!(copy.status().unwrap().success());
    folder
}

pub fn sources(folder: &Path) -> Sources {
    Sources::find(&Tree::open(folder).unwrap(), GAME_SOURCES).unwrap()
}

/// Confinement needs the real `snake`, and this is our own C.
pub fn toolchain(interrupts: &Interrupts) -> Toolchain<'_> {
    Toolchain::find(Isolation::Off, JOBS, interrupts).unwrap()
}

/// Checks all that is said of a `game.c`. Returns how many claims on boards and values there were.
fn check_all_claims(game: &str, toolchain: &Toolchain<'_>, interrupts: &Interrupts) -> [usize; 2] {
    let folder = project("current");
    fs::write(folder.path().join("src/game.c"), game).unwrap();
    let sources = sources(folder.path());
    let workspace = Workspace::new(None, toolchain.confinement.clone(), interrupts).unwrap();
    let builder = Builder::new(&sources, toolchain, &workspace, NonZeroUsize::MIN);
    let build = compile::build(&builder, false).unwrap();
    let project = &build.project;
    let libraries = |kind| Libraries::new(&workspace, toolchain.driver(), kind, project.interface);
    let mut functions = Vec::from_iter(project.interface.with_given());
    functions.retain(|function| function.unit() != Unit::Tests);
    let checked = libraries(Library::Checked);
    let judgement = check::judge(project, &checked, None, &functions, NonZeroUsize::MIN).unwrap();
    let (failed, mut replays) = (judgement.to_trace(), Replays::new());
    if !failed.is_empty() {
        let outline = Arc::new(compile::build_traced(&build, &failed).unwrap());
        let traced = libraries(Library::Traced);
        replays = judgement.replay(&failed, &traced, &outline, NonZeroUsize::MIN).unwrap();
    }

    let (mut on_boards, mut on_values) = (0, 0);
    for graded in judgement.grade(&replays).functions {
        for call in graded.findings.iter().filter_map(|finding| finding.call.as_ref()) {
            if let (Some(before), Some(comparison)) = (&call.board, &call.comparison) {
                on_boards += claims::check(before, comparison);
            }
        }
        if let (Some(first), Some(replay)) =
            (graded.findings.first(), replays.get(&graded.function))
        {
            on_values += values::check(first, replay);
        }
    }
    [on_boards, on_values]
}

#[test]
#[ignore = "takes minutes"]
fn all_that_is_said_of_a_mutant_is_true() {
    let source = beginners_game();
    let mut all = mutants::slips(&source);
    all.extend(mutants::of_statements(&source));
    let chosen = Vec::from_iter(all.iter().step_by(STRIDE));
    let interrupts = &Interrupts::hold().unwrap();
    let toolchain = &toolchain(interrupts);
    let counts = in_parallel(&chosen, JOBS, |mutant| {
        println!("line {} becomes {}", mutant.line, mutant.changed.trim());
        Ok(check_all_claims(&mutant.text, toolchain, interrupts))
    });
    let counts = counts.unwrap();
    let [on_boards, on_values] = [0, 1].map(|kind| counts.iter().map(|n| n[kind]).sum::<usize>());
    println!("{} mutants, {on_boards} claims on boards, {on_values} on values", chosen.len());
    assert!(on_boards > 0 && on_values > 500);
}
