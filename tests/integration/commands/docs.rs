//! Every `console` block in the README and the manual runs, and prints what it shows.
//!
//! A page's commands share one folder, which has `boards/` and `docs/examples/`. There `./snake`
//! is a program that lets snakes pass through `x`, and `class/` has three submissions.

use std::fs;
use std::path::Path;

use crate::c_project;
use crate::support::{SNAKE, Sandbox, project_path, stand_in};

/// Each command of a page with its output, in which a line of `...` stands for any lines.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let mut examples: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => examples.push((command, Vec::new())),
            None => examples.last_mut().unwrap().1.push(line),
        }
    }
    examples
}

fn fits(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skip| fits(rest, &printed[skip..])),
        ([line, rest @ ..], [first, others @ ..]) => line == first && fits(rest, others),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn pages() -> Vec<std::path::PathBuf> {
    let manual = fs::read_dir(project_path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let manual = manual.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    manual.chain([project_path("README.md")]).collect()
}

fn readers_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("snake", format!("#!/bin/sh\nBUG=through-x exec '{}' \"$@\"\n", stand_in()));
    c_project::write("current", &[], &sandbox.path("class/ann"));
    let leak = c_project::entry("free-forgets-snakes");
    c_project::write("current", &[leak], &sandbox.path("class/ben"));
    sandbox.write("class/cat/notes.txt", "");
    let begun = [
        "line-one-byte-short",
        "unwritten-find-head",
        "unwritten-initialize-snakes",
        "unwritten-main",
    ];
    c_project::write("current", &begun.map(c_project::entry), &sandbox.path("proj1"));
    let root = project_path("").display().to_string();
    let setup = format!(
        "chmod +x snake && mkdir docs && cp -R '{root}/boards' . && cp \
         -R '{root}/docs/examples' docs"
    );
    sandbox.shell(&setup).exits(0);
    sandbox
}

#[test]
fn examples_print_what_they_show() {
    let bin = Path::new(SNAKE).parent().unwrap().display();
    let mut count = 0;
    for path in pages() {
        let (page, sandbox) = (fs::read_to_string(&path).unwrap(), readers_folder());
        for (command, shown) in examples(&page) {
            let run = sandbox.shell(&format!("PATH='{bin}':$PATH; exec 2>&1; {command}"));
            let printed: Vec<_> = run.stdout.lines().collect();
            assert!(fits(&shown, &printed), "{path:?}\n$ {command}\n{}", run.stdout);
            count += 1;
        }
    }
    assert!(count > 20);
}

#[test]
fn links_lead_to_files() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let targets = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(path.parent().unwrap().join(target).exists(), "{path:?} links to {target}");
        }
    }
}
