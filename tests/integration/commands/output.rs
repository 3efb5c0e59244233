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

/// The start of a command line that runs `$SNAKE` on a file system with this `fault`.
#[cfg(all(target_os = "linux", not(target_feature = "crt-static")))]
fn with_fault(fault: &str) -> String {
    static LIBRARY: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
        let library = concat!(env!("CARGO_TARGET_TMPDIR"), "/file-system-faults");
        let source =
            crate::support::project_path("tests/integration/commands/file_system_faults.c");
        let script = format!(
            "cc -Wall -Wextra -Werror -shared -fPIC '{}' -ldl -o '{library}'.$$ && mv '{library}'.$$ '{library}'",
            source.display()
        );
        Sandbox::new().shell(&script).exits(0);
        library.to_owned()
    });
    format!("FAULT={fault} LD_PRELOAD='{}' $SNAKE", *LIBRARY)
}

#[cfg(all(target_os = "linux", not(target_feature = "crt-static")))]
mod on_odd_file_systems {
    use super::{with_both_sizes, with_fault};

    #[test]
    fn a_file_that_cannot_be_replaced_is_overwritten() {
        for fault in ["bind-mount", "no-chmod"] {
            with_both_sizes(|sandbox, moved| {
                let snake = with_fault(fault);
                sandbox.write("short", "old").write("long", format!("{moved}and more"));
                let script = format!(
                    "chmod 604 short long b; ls -i b long short > before
                     for out in short long b; do {snake} update b -o $out || exit; done
                     ls -i b long short | cmp - before && ls -l long | cut -c 1-10"
                );
                assert_eq!(sandbox.shell(&script).exits(0), "-rw----r--\n");
                assert!(["short", "long", "b"].iter().all(|name| sandbox.read(name) == moved));
                assert_eq!(sandbox.names(), ["b", "before", "long", "short"]);
            });
        }
    }

    #[test]
    fn a_new_file_follows_the_umask_without_unnamed_files() {
        with_both_sizes(|sandbox, moved| {
            let snake = with_fault("no-unnamed-files");
            let script = format!("umask 022; {snake} update b -o new && ls -l new | cut -c 1-10");
            assert_eq!(sandbox.shell(&script).exits(0), "-rw-r--r--\n");
            assert!(sandbox.read("new") == moved);
        });
    }

    #[test]
    fn sigkill_while_saving_leaves_no_other_file() {
        with_both_sizes(|sandbox, _| {
            let before = sandbox.read("b");
            let script = format!("{} update b -o b; exit $?", with_fault("killed-at-sync"));
            sandbox.shell(&script).exits(137);
            assert!(sandbox.read("b") == before);
            assert_eq!(sandbox.names(), ["b"]);
        });
    }
}
