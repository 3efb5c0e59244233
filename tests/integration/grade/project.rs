//! Writing the C project with changes, grading it, and reading the result.

use serde_json::Value;

use crate::c_project::{self, Entry, entry};
use crate::support::{Run, SNAKE, Sandbox, assert_says};

/// A sandbox whose folder `p` holds an edition's project with `entries` applied.
pub fn project(edition: &str, entries: &[&Entry]) -> Sandbox {
    let sandbox = Sandbox::new();
    c_project::write(edition, entries, &sandbox.path("p"));
    sandbox
}

pub fn with(names: &[&str]) -> Sandbox {
    let entries = Vec::from_iter(names.iter().map(|name| entry(name)));
    project(&entries[0].edition, &entries)
}

/// The project as beginners lay it out. Each of `changes` is made in `game.c`, or else in `snake.c`.
pub fn beginners(changes: &[(&str, &str)]) -> Sandbox {
    let sandbox = project("current", &[]);
    sandbox.write("p/src/game.c", c_project::BEGINNER);
    for (old, new) in changes {
        let file = if c_project::BEGINNER.contains(old) { "game" } else { "snake" };
        replace(&sandbox, &format!("p/src/{file}.c"), old, new);
    }
    sandbox
}

/// The compact project. Each of `changes` is made in the first of its files that has the old text.
pub fn changed(entries: &[&str], changes: &[(&str, &str)]) -> Sandbox {
    let sandbox = project("current", &Vec::from_iter(entries.iter().map(|name| entry(name))));
    for (old, new) in changes {
        let paths = ["game.c", "snake.c", "custom_tests.c", "game.h"].map(|f| format!("p/src/{f}"));
        let path = paths.iter().find(|path| sandbox.read(path).contains(old)).expect(old);
        replace(&sandbox, path, old, new);
    }
    sandbox
}

pub fn replace(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = sandbox.read(file);
    assert!(text.contains(old), "{old}");
    sandbox.write(file, text.replace(old, new));
}

pub fn grade_with(sandbox: &Sandbox, compiler: &str) -> Value {
    let run =
        Run::of(sandbox.command(SNAKE).args(["grade", "p", "--json"]).env("CC", compiler), b"");
    let mut report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    assert_eq!(run.code, Some(if report["ok"] == true { 0 } else { 1 }));
    let submission = &report["submissions"][0];
    let is_rejected = submission["findings"][0]["kind"] == "course-build";
    let is_checked = that_are(submission, "unchecked").is_empty();
    assert_eq!(report["ok"], submission["score"] == 100.0 && !is_rejected && is_checked);
    report["submissions"][0].take()
}

pub fn grade(sandbox: &Sandbox) -> Value {
    grade_with(sandbox, "cc")
}

pub fn function<'a>(grade: &'a Value, name: &str) -> &'a Value {
    grade["functions"].as_array().unwrap().iter().find(|found| found["name"] == name).unwrap()
}

/// Checks that the first finding of the function `name` says all of `pieces`, in any of its fields.
pub fn assert_finds(grade: &Value, name: &str, pieces: &[&str]) {
    assert_says(&function(grade, name)["findings"][0].to_string(), pieces);
}

/// The names of the functions with this `status`.
pub fn that_are<'a>(grade: &'a Value, status: &str) -> Vec<&'a str> {
    let functions = grade["functions"].as_array().unwrap().iter();
    functions
        .filter(|found| found["status"] == status)
        .map(|found| found["name"].as_str().unwrap())
        .collect()
}
