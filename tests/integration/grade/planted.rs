//! The correct projects pass, and each change in `mistakes.toml` gets the verdict listed there.

use std::collections::BTreeSet;

use serde_json::Value;

use super::marks::marks;
use super::project::{function, grade, grade_with, project, that_are};
use crate::c_project::{self, Entry, entry};

/// Grading takes seconds, so mistakes that do not hide each other share a project. Each list is in
/// the order of its functions in the report.
const ONE_OF_EACH_KIND: [&[&str]; 5] = [
    &[
        "default-row-has-no-room-for-nul",
        "free-each-snake",
        "print-doubles-newlines",
        "snake-exits-on-other-glyphs",
        "test-tail-tries-no-others",
        "load-pads-every-row",
    ],
    &[
        "default-rows-are-literals",
        "test-snake-rejects-dead",
        "update-counts-in-a-char",
        "line-drops-realloc-result",
        "snakes-divides-by-zero",
    ],
    &[
        "default-allocates-twice",
        "free-first-row-twice",
        "load-writes-through-null",
        "snakes-live-unset",
    ],
    &["head-copies-a-row-to-a-short-array"],
    &["load-misses-a-semicolon"],
];

pub fn assert_editions_pass(compiler: &str) {
    for (folder, edition, count) in
        [("current", "current", 26), ("middle", "su22-fa24", 25), ("sp22", "sp22", 16)]
    {
        let grade = grade_with(&project(folder, &[]), compiler);
        assert_eq!((&grade["edition"], &grade["max_score"]), (&edition.into(), &100.0.into()));
        assert_eq!(that_are(&grade, "passed").len(), count, "{grade:#}");
        assert_eq!((&grade["score"], &grade["notes"]), (&100.0.into(), &Value::Array(Vec::new())));
    }
}

/// Plants `mistakes` in one project. Checks that their functions alone fail, each in the right way
/// and on the right line.
fn assert_blames(mistakes: &[&Entry], compiler: &str) {
    let sandbox = project(&mistakes[0].edition, mistakes);
    let grade = grade_with(&sandbox, compiler);
    let names = Vec::from_iter(mistakes.iter().map(|mistake| &mistake.name));
    let faulty =
        Vec::from_iter(mistakes.iter().map(|mistake| mistake.function.as_deref().unwrap()));
    assert_eq!(that_are(&grade, "failed"), faulty, "{names:?}: {grade:#}");
    assert!(that_are(&grade, "not-written").is_empty(), "{names:?}");
    for (mistake, name) in mistakes.iter().zip(faulty) {
        let is_the_bug = |finding: &Value| {
            let is_marked =
                |at: &String| marks(&sandbox, finding).iter().any(|(line, _)| line.contains(at));
            finding["kind"].as_str() == mistake.kind.as_deref()
                && mistake.at.as_ref().is_none_or(is_marked)
        };
        let findings = &function(&grade, name)["findings"];
        assert!(
            findings.as_array().unwrap().iter().any(is_the_bug),
            "{}: {findings:#}",
            mistake.name
        );
    }
}

pub fn assert_each_kind_is_blamed(compiler: &str) {
    let projects =
        ONE_OF_EACH_KIND.map(|names| Vec::from_iter(names.iter().map(|name| entry(name))));
    let kinds = BTreeSet::from_iter(projects.iter().flatten().map(|mistake| &mistake.kind));
    assert_eq!(
        kinds,
        BTreeSet::from_iter(c_project::mistakes().iter().map(|mistake| &mistake.kind))
    );
    assert_eq!(kinds.len(), 16);
    for mistakes in projects {
        assert_blames(&mistakes, compiler);
    }
}

/// Plants `habits` in one project. Checks that it earns every point, and that only a helper which
/// one of them names is shown as failed or not written.
fn assert_cost_nothing(habits: &[&Entry]) {
    let grade = grade(&project(&habits[0].edition, habits));
    let names = Vec::from_iter(habits.iter().map(|habit| &habit.name));
    assert_eq!(grade["score"], 100.0, "{names:?}: {grade:#}");
    for shown in [that_are(&grade, "failed"), that_are(&grade, "not-written")].concat() {
        let explains = |habit: &&Entry| {
            habit.function.as_deref() == Some(shown) || habit.name.contains("never-defined")
        };
        assert!(habits.iter().any(explains), "{names:?}: {shown}");
    }
}

fn on_two_threads(entries: &[Entry], check: fn(&Entry)) {
    std::thread::scope(|scope| {
        for half in entries.chunks(entries.len().div_ceil(2)) {
            scope.spawn(move || half.iter().for_each(check));
        }
    });
}

#[test]
fn each_edition_is_told_apart_and_passes() {
    assert_editions_pass("cc");
}

#[test]
fn a_mistake_of_each_kind_is_blamed_on_its_function_and_line() {
    assert_each_kind_is_blamed("cc");
}

#[test]
#[ignore = "takes minutes"]
fn every_mistake_is_blamed_on_its_function_and_line() {
    on_two_threads(c_project::mistakes(), |mistake| assert_blames(&[mistake], "cc"));
}

#[test]
#[ignore = "takes minutes"]
fn every_harmless_habit_costs_nothing() {
    on_two_threads(c_project::harmless(), |habit| assert_cost_nothing(&[habit]));
}

#[test]
fn prints_slowness_and_an_unused_wrong_helper_cost_nothing() {
    let names =
        ["debug-prints-to-stdout", "strlen-in-loop-condition", "wrong-helper-that-nothing-calls"];
    assert_cost_nothing(&names.map(entry));
}
