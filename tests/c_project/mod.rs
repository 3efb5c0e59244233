//! A correct C project in each edition, and changes to it that can be switched on.
//!
//! Tests and benchmarks include this module by `#[path]`. `mistakes.toml` holds the changes.

#![allow(
    dead_code,
    reason = "each test or benchmark that includes this module uses only a part of it"
)]

pub mod mutants;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use serde::Deserialize;

/// The folders that each hold a correct project, newest edition first.
pub const EDITIONS: [&str; 3] = ["current", "middle", "sp22"];

/// The current edition's `game.c`, and the same functions as beginners lay them out.
pub const COMPACT: &str = include_str!("current/src/game.c");
pub const BEGINNER: &str = include_str!("beginner.c");

/// One change to a correct project. The top of `mistakes.toml` explains the fields.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub name: String,
    pub edition: String,
    pub function: Option<String>,
    pub kind: Option<String>,
    pub at: Option<String>,
    edits: Vec<Edit>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    file: String,
    find: Option<String>,
    put: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entries {
    mistake: Vec<Entry>,
    harmless: Vec<Entry>,
    unwritten: Vec<Entry>,
}

static ENTRIES: LazyLock<Entries> = LazyLock::new(|| {
    toml::from_str(include_str!("mistakes.toml")).expect("mistakes.toml should be valid")
});

/// Changes that each put one bug into one function.
pub fn mistakes() -> &'static [Entry] {
    &ENTRIES.mistake
}

/// Changes that must cost no points.
pub fn harmless() -> &'static [Entry] {
    &ENTRIES.harmless
}

/// Changes that each turn one function of `current` into a stub. Any of them go together.
pub fn unwritten() -> &'static [Entry] {
    &ENTRIES.unwritten
}

/// The entry of any list that has this name.
pub fn entry(name: &str) -> &'static Entry {
    let mut all = mistakes().iter().chain(harmless()).chain(unwritten());
    all.find(|entry| entry.name == name).unwrap_or_else(|| panic!("no entry is named {name}"))
}

/// Writes an edition's project into `folder`, with `entries` applied in order.
pub fn write(edition: &str, entries: &[&Entry], folder: &Path) {
    copy_folder(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/c_project").join(edition),
        folder,
    );
    for entry in entries {
        assert_eq!(entry.edition, edition, "{} is for another edition", entry.name);
        for edit in &entry.edits {
            let path = folder.join(&edit.file);
            let edited = match &edit.find {
                None => edit.put.clone(),
                Some(find) => {
                    let source = fs::read_to_string(&path).unwrap();
                    assert_eq!(
                        source.matches(find).count(),
                        1,
                        "{}: {find:?} should occur once",
                        entry.name
                    );
                    source.replace(find, &edit.put)
                }
            };
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, edited).unwrap();
        }
    }
}

/// The benchmarks' unit of time: building the current edition's project in `folder` with sanitizers.
pub fn sanitizer_build(folder: &Path) -> Command {
    let mut build = Command::new(std::env::var_os("CC").unwrap_or("cc".into()));
    build.current_dir(folder.join("src")).args(["-g", "-fsanitize=address,undefined"]);
    build.args(["game.c", "snake.c", "snake_utils.c", "-o", "../snake"]);
    build
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for child in fs::read_dir(from).unwrap() {
        let child = child.unwrap();
        let copy = to.join(child.file_name());
        if child.path().is_dir() {
            copy_folder(&child.path(), &copy);
        } else {
            fs::copy(child.path(), copy).unwrap();
        }
    }
}
