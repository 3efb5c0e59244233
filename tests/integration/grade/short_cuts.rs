//! What makes `grade` quick changes no verdict: the cache, shared processes and `--only`.

use std::fs;

use super::project::{replace, with};
use super::submission::{PRINT_ROWS, game_h};
use crate::support::{Sandbox, assert_says};

#[test]
fn a_cache_in_any_state_gives_the_same_report() {
    let sandbox = with(&["line-one-byte-short"]);
    let grade = "XDG_CACHE_HOME=$PWD/cache $SNAKE grade p --only read_line";
    let report = |before: &str| sandbox.shell(&format!("{before}; {grade}")).exits(1).to_owned();
    let inodes = || sandbox.shell("ls -i cache/snek-cli").stdout;

    // Two runs fill it at the same time.
    let first = report(&format!("({grade} > other &)"));
    assert_says(&first, &["read_line writes line[16]"]);
    assert_eq!(report("until grep -q Step other; do sleep 0.1; done"), first);
    let kept = inodes();
    assert_eq!((sandbox.read("other"), report("true")), (first.clone(), first.clone()));
    assert_eq!(inodes(), kept, "something was built again");

    for name in sandbox.names_in("cache/snek-cli") {
        let path = sandbox.path(&format!("cache/snek-cli/{name}"));
        let mut bytes = fs::read(&path).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle..].reverse();
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(report("true"), first);
    assert_eq!(report("rm -r cache; touch cache"), first);
}

#[test]
fn a_changed_header_or_compiler_is_noticed() {
    let sandbox = Sandbox::new();
    sandbox.submit("ann", &PRINT_ROWS.replace("= 0", "= FIRST"));
    for (in_header, in_compiler, points) in [(0, 0, 8), (1, 0, 0), (0, 0, 8), (0, 1, 0)] {
        sandbox.write("ann/game.h", format!("{}#define FIRST {in_header} + MORE\n", game_h()));
        let inner = format!("#!/bin/sh\nexec cc -DMORE={in_compiler} \"$@\"\n");
        if fs::read_to_string(sandbox.path("bin/cc")).ok().as_ref() != Some(&inner) {
            sandbox.write("bin/cc", inner);
        }
        let run = sandbox.shell("chmod +x bin/cc; CC=bin/cc $SNAKE grade ann");
        assert_says(run.exits(1), &[&format!("\n{points} of 100 points")]);
    }
}

#[test]
fn no_case_notices_the_one_before() {
    let sandbox = Sandbox::new();
    // Each case calls `print_board` once, as the course's program does.
    let bodies = [
        ("once", "static int calls; if (calls++) return;", 8.0),
        ("first", "static int calls; if (!calls++ && game->num_rows == 18) return;", 0.0),
        ("closes", "if (fcntl(0, F_GETFD) < 0) return; fclose(stdin);", 8.0),
    ];
    for (name, start, _) in bodies {
        sandbox.submit(name, &format!("{start}\n{PRINT_ROWS}"));
    }
    let json = sandbox.snake(&["grade", "--json", "once", "first", "closes"]).json(1);
    for (index, (name, _, score)) in bodies.into_iter().enumerate() {
        assert_eq!(json["submissions"][index]["score"], score, "{name}");
    }
}

#[test]
fn only_leaves_out_nothing_that_bears_on_its_function() {
    let sandbox = with(&["load-pads-every-row", "snake-exits-on-other-glyphs"]);
    let only = |name| sandbox.snake(&["grade", "p", "--only", name]);
    assert_says(only("is_tail").exits(0), &["is_tail passed", "for the whole project"]);
    assert_says(only("is_snake").exits(1), &["is_snake calls exit"]);
    assert_says(only("5").exits(1), &["read_line passed", "load_board keeps"]);
    assert_says(only("4.1").exits(1), &["all 7 tests passed"]);

    replace(
        &sandbox,
        "p/src/game.c",
        "game_t *create_default_game(",
        "oops game_t *create_default_game(",
    );
    assert_says(only("is_tail").exits(1), &["does not compile", "oops"]);
}
