//! When grading cannot start or cannot finish.

use std::process::Stdio;
use std::time::Duration;

use super::project::project;
use super::submission::{PRINT_ROWS, STALL};
use crate::support::{Run, SNAKE, Sandbox, assert_says};

#[test]
fn trouble_of_our_own_is_exit_code_2() {
    let sandbox = project("sp22", &[]);
    let run = Run::of(sandbox.command(SNAKE).args(["grade", "p"]).env("CC", "no-such-cc"), b"");
    run.refuses(&["`no-such-cc`", "install gcc or clang"]);
    Sandbox::new().snake(&["grade"]).refuses(&["no game.c or state.c"]);
    sandbox.snake(&["grade", "nowhere"]).refuses(&["nowhere"]);
    sandbox
        .snake(&["grade", "p", "--only", "read_line"])
        .refuses(&["no function named read_line", "load_board"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_of_the_machines_is_named_and_costs_no_points() {
    let sandbox = Sandbox::new();
    sandbox.submit("ann", PRINT_ROWS);
    for (limit, cause) in
        [("-v 1000000", "ulimit -v"), ("-f 8", "File too large"), ("-f 9000", "ulimit -f")]
    {
        sandbox.shell(&format!("ulimit {limit}; $SNAKE grade ann")).refuses(&[cause]);
    }
}

#[test]
fn a_compiler_that_fails_for_a_reason_of_its_own_costs_no_points() {
    let sandbox = Sandbox::new();
    sandbox.submit("ann", PRINT_ROWS);
    for (on, says) in [
        ("*game.c*", "project/game.c:9:1: fatal error: writing to a.s: No space left on device"),
        ("*game.c*", "cc1: out of memory allocating 4096 bytes"),
        ("*.out*", "collect2: fatal error: ld terminated with signal 9"),
        (r"*\ -c\ *.i*", "project/game.c:9:1: error: only with our checks"),
    ] {
        let script = format!(
            "#!/bin/sh\ncase \"$*\" in {on}) echo '{says}' >&2; exit 1;; esac\nexec cc \"$@\"\n"
        );
        sandbox.write("bin/cc", script);
        sandbox.shell("chmod +x bin/cc; CC=bin/cc $SNAKE grade ann").refuses(&[says]);
    }
}

#[test]
fn a_compiler_that_has_to_wait_for_the_machine_costs_no_points() {
    let sandbox = Sandbox::new();
    sandbox.submit("ann", PRINT_ROWS);
    let script = "#!/bin/sh\ncase \"$*\" in *\\ -c\\ *game.c*) sleep 4;; esac\nexec cc \"$@\"\n";
    let run = sandbox.write("bin/cc", script).shell("chmod +x bin/cc; CC=bin/cc $SNAKE grade ann");
    assert_says(run.exits(1), &["8 of 100 points"]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_unreadable_folder_is_not_an_empty_one() {
    let sandbox = Sandbox::new();
    sandbox.submit("ann/proj1", PRINT_ROWS).write("ben/notes", "");
    // Root reads everything, unless it gives up its capabilities.
    let script = "chmod 0 ann/proj1; [ $(id -u) = 0 ] && as='setpriv --bounding-set -all'
                  $as $SNAKE grade ann ben; code=$?; chmod 700 ann/proj1; exit $code";
    let run = sandbox.shell(script);
    assert_says(run.exits(2), &["not graded", "there is no game.c"]);
    assert_says(&run.stderr, &["cannot read the folder ann/proj1: Permission denied"]);
}

#[test]
fn a_breakdown_is_marked_and_its_cause_goes_to_the_grader_alone() {
    let script = "#!/bin/sh\ncase \"$*\" in *-lm*) echo 'a hidden board' >&2; exit 1;; esac\n\
                  exec cc \"$@\"\n";
    let sandbox = Sandbox::new();
    sandbox.submit("ann", PRINT_ROWS).write("bin/cc", script).write("ben/notes", "");
    let run = sandbox.shell("chmod +x bin/cc; CC=bin/cc $SNAKE grade ann ben --feedback .");
    assert_says(run.exits(2), &["not graded: grading broke down", "2 submissions"]);
    assert_says(&run.stderr, &["ann was not graded", "a hidden board"]);
    assert!(!sandbox.read("ann.txt").contains("a hidden board"));
}

#[test]
fn finished_results_outlast_an_interrupt() {
    let sandbox = Sandbox::new();
    sandbox.write("a/notes", "").submit("b", STALL).write("c/notes", "").write("tmp/keep", "");
    let mut command = sandbox.command(SNAKE);
    command.args(["grade", "a", "b", "c", "-j1", "--csv=s.csv", "--feedback=out"]);
    command.env("TMPDIR", sandbox.path("tmp")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    while !sandbox.path("out/a.txt").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    sandbox.shell(&format!("kill -INT {}", child.id())).exits(0);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), None);
    assert_says(&String::from_utf8_lossy(&output.stderr), &["stopped with 1 of 3 graded"]);
    assert_eq!(Vec::from_iter(sandbox.rows("s.csv").iter().map(|row| &row[0])), ["a"]);
    assert_eq!(sandbox.names_in("tmp"), ["keep"]);
}
