//! What a student reads, and the commands that it offers.
//!
//! Whole reports are kept in `snapshots/`. After a change to one, run these tests with
//! `INSTA_UPDATE=always` and read the diff.

use std::fs;

use insta::assert_snapshot;

use super::project::{replace, with};
use crate::c_project::entry;
use crate::support::{Run, assert_says};

fn command_after(label: &str, run: &Run) -> String {
    let command = run.stdout.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    command.replace("snake grade", "$SNAKE grade")
}

#[test]
fn a_failure_is_shown_as_text_and_its_command_works() {
    let sandbox = with(&["line-one-byte-short"]);
    let start = "char *read_line(FILE *fp) {";
    replace(&sandbox, "p/src/game.c", start, &format!("{start} puts(\"reading\x1b[2J\");"));
    fs::rename(sandbox.path("p"), sandbox.path("my p")).unwrap();
    let before = sandbox.shell("ls -lR; cat my*/src/* | cksum").stdout;
    let run = sandbox.snake(&["grade", "my p"]);
    assert_snapshot!("overflow", run.exits(1));
    assert!(!run.stdout.contains('\x1b'));
    assert_eq!(sandbox.shell("ls -lR; cat my*/src/* | cksum").stdout, before);

    let alone = sandbox.shell(&command_after("Rerun only this:", &run));
    assert_snapshot!("one_function", alone.exits(1));
}

#[test]
#[ignore = "needs gdb"]
fn the_printed_command_opens_the_failing_call_in_gdb() {
    let sandbox = with(&["line-one-byte-short"]);
    let command = command_after("Open it in gdb:", &sandbox.snake(&["grade", "p"]));
    let gdb = sandbox.shell(&format!("echo continue | {command}"));
    let faulty = entry("line-one-byte-short").at.as_ref().unwrap();
    let source = sandbox.read("p/src/game.c");
    let (number, line) = (1..).zip(source.lines()).find(|(_, line)| line.contains(faulty)).unwrap();
    let listing = format!("{number} {line}");
    assert_says(gdb.exits(0), &["read_line (fp=", "stops the call here", &listing]);
}

#[test]
fn a_wrong_tick_comes_with_its_boards_and_its_rule() {
    let run = with(&["update-passes-through-snakes"]).snake(&["grade", "p"]);
    assert_snapshot!("wrong_tick", run.exits(1));
}
