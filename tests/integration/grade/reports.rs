//! What a student reads, and the commands that it offers.

use std::fs;

use super::project::{replace, with};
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
    assert_says(
        run.exits(1),
        &[
            "5.1 read_line failed 5.2 load_board blocked by read_line",
            "error: read_line writes 1 byte past the end of a 16-byte block --> src/game.c:207 |",
            "the block was allocated here",
            "= input: a line of 15 characters and its newline",
            "it printed: | reading␛[2J",
        ],
    );
    assert!(!run.stdout.contains('\x1b'));
    assert_eq!(sandbox.shell("ls -lR; cat my*/src/* | cksum").stdout, before);

    let alone = sandbox.shell(&command_after("Alone:", &run));
    assert!(alone.exits(1).starts_with("5.1  read_line  failed\n\nerror:"), "{alone:?}");
}

#[test]
#[ignore = "needs gdb"]
fn the_printed_command_opens_the_failing_call_in_gdb() {
    let sandbox = with(&["line-one-byte-short"]);
    let command = command_after("In gdb:", &sandbox.snake(&["grade", "p"]));
    let gdb = sandbox.shell(&format!("echo continue | {command}"));
    assert_says(gdb.exits(0), &["read_line (fp=", "stops the call here", "207 line[used]"]);
}

#[test]
fn a_wrong_tick_comes_with_its_boards_and_its_rule() {
    let run = with(&["update-passes-through-snakes"]).snake(&["grade", "p"]);
    assert_says(
        run.exits(1),
        &["update_game leaves the wrong board", "input expected actual differs", "rule:"],
    );
}
