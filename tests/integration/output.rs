//! Writing a board never damages what was there.

use crate::support::Sandbox;

const MOVED: &str = "# dD#\n";

/// Runs `check` with a small board in `b`, and again with one that lives in a temporary file.
fn with_both_sizes(check: impl Fn(&Sandbox, &str)) {
    for filler in [String::new(), format!("{}\n", "#".repeat(9999)).repeat(450)] {
        let sandbox = Sandbox::new();
        sandbox.write("b", format!("#dD #\n{filler}"));
        check(&sandbox, &format!("{MOVED}{filler}"));
    }
}

#[test]
fn the_output_may_be_the_input_or_a_symlink() {
    with_both_sizes(|sandbox, moved| {
        let script = "mkdir d; echo old > d/real; ln -s real d/link; ln -s d/new dangling
                      $SNAKE update b -o d/link && $SNAKE update b -o dangling && $SNAKE update b -o b
                      test -L d/link && test -L dangling";
        sandbox.shell(script).exits(0);
        assert!(["d/real", "d/new", "b"].iter().all(|name| sandbox.read(name) == moved));
        assert_eq!(sandbox.names(), ["b", "d", "dangling"]);
    });
}

#[test]
fn streams_are_written_to_and_not_replaced() {
    with_both_sizes(|sandbox, moved| {
        assert!(sandbox.snake(&["update", "b", "-o", "/dev/stdout"]).exits(0) == moved);
        sandbox.shell("$SNAKE update b -o /dev/null && test -c /dev/null").exits(0);
        let fifo = sandbox.shell("mkfifo f; cat f & $SNAKE update b -o f; wait; test -p f");
        assert!(fifo.exits(0) == moved);
        sandbox.shell("echo first > log; $SNAKE update b -o /dev/stdout >> log").exits(0);
        assert!(sandbox.read("log") == format!("first\n{moved}"));
    });
}

#[test]
fn permissions_are_kept_or_follow_the_umask() {
    with_both_sizes(|sandbox, _| {
        let script =
            "umask 027; touch old; chmod 604 old; $SNAKE update b -o old; $SNAKE update b -o new
                      ls -l new old | cut -c 1-10";
        assert_eq!(sandbox.shell(script).exits(0), "-rw-r-----\n-rw----r--\n");
    });
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    with_both_sizes(|sandbox, _| {
        sandbox.write("out", "old");
        sandbox
            .shell("ulimit -f 0; $SNAKE update b -o out")
            .refuses(&["cannot write out", "too large"]);
        sandbox.shell("echo '?' >> b; $SNAKE update b -o out").refuses(&["`?`"]);
        assert_eq!(sandbox.read("out"), "old");
        assert_eq!(sandbox.names(), ["b", "out"]);
    });
}

#[test]
fn a_killed_run_leaves_the_old_file_and_no_other() {
    for signal in ["TERM", "KILL"] {
        with_both_sizes(|sandbox, _| {
            let script = format!(
                "echo old > out; mkfifo f; $SNAKE update f -o out & exec 3> f; cat b >&3; \
                 kill -{signal} $!; wait $!"
            );
            assert_ne!(sandbox.shell(&script).code, Some(0));
            assert_eq!(sandbox.read("out"), "old\n");
            assert_eq!(sandbox.names(), ["b", "f", "out"]);
        });
    }
}

#[test]
fn a_bad_path_is_named() {
    with_both_sizes(|sandbox, _| {
        sandbox.snake(&["update", "b", "-o", "no/out"]).refuses(&["no/out", "does not exist"]);
        sandbox.snake(&["update", "b", "-o", "."]).refuses(&["cannot write .", "directory"]);
        sandbox.snake(&["update", "b", "-o", "no/"]).refuses(&["cannot write no/"]);
        sandbox.snake(&["update", "."]).refuses(&["cannot read .", "directory"]);
        sandbox.shell("ln -s loop loop; $SNAKE update b -o loop").refuses(&["cannot write loop"]);
        if cfg!(target_os = "linux") {
            sandbox.snake(&["update", "b", "-o", "/dev/full"]).refuses(&["/dev/full", "No space"]);
        }
    });
}

#[test]
fn only_a_large_board_needs_the_temporary_folder() {
    with_both_sizes(|sandbox, moved| {
        let run = sandbox.shell("TMPDIR=missing $SNAKE update b");
        if moved == MOVED {
            assert_eq!(run.exits(0), moved)
        } else {
            run.refuses(&["temporary copy", "missing"])
        }
    });
}

#[test]
fn a_closed_pipe_ends_quietly() {
    with_both_sizes(|sandbox, _| {
        let run = sandbox.shell("{ $SNAKE update b; echo $? > code; } | head -c 2");
        assert_eq!((run.exits(0), &*run.stderr, &*sandbox.read("code")), ("# ", "", "0\n"));
    });
}

#[cfg(target_os = "linux")]
#[test]
fn the_heap_is_flat_and_its_end_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("tall", "#s#\n".to_owned() + &"#v#\n".repeat(6_000_000) + "#S#\n# #\n");
    let run = sandbox.shell("ulimit -d 8192; cat tall | $SNAKE update | tail -n 2");
    assert_eq!(run.exits(0), "#v#\n#S#\n");
    sandbox.write("crowd", "dD".repeat(3_000_000));
    sandbox.shell("ulimit -d 8192; $SNAKE update crowd").refuses(&["out of memory"]);
}
