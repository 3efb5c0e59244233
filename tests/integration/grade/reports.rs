//! What a student reads, and the commands that it offers.
//!
//! Whole reports are kept in `snapshots/`. After a change to one, run these tests with
//! `INSTA_UPDATE=always` and read the diff.

use std::fs;

use insta::assert_snapshot;

use super::project::{assert_finds, beginners, project, replace, with};
use crate::c_project::{entry, unwritten};
use crate::support::{Run, SNAKE, Sandbox, assert_says};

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

    let alone = sandbox.shell(&command_after("See every step:", &run));
    assert_snapshot!("one_function", alone.exits(1));
}

#[test]
#[ignore = "needs gdb"]
fn the_printed_command_opens_the_failing_call_in_gdb() {
    let sandbox = with(&["line-one-byte-short"]);
    let command = command_after("Open it in a debugger:", &sandbox.snake(&["grade", "p"]));
    let gdb = sandbox.shell(&format!("echo continue | {command}"));
    let faulty = entry("line-one-byte-short").at.as_ref().unwrap();
    let source = sandbox.read("p/src/game.c");
    let (number, line) = (1..).zip(source.lines()).find(|(_, line)| line.contains(faulty)).unwrap();
    let listing = format!("{number} {line}");
    assert_says(gdb.exits(0), &["read_line (fp=", "stops the call here", &listing]);
    assert!(gdb.stdout.starts_with("Type `next`"), "{gdb:?}");

    let bare = sandbox.shell("echo 'print fp' | $SNAKE grade --debug p");
    assert_says(bare.exits(0), &["read_line (fp=0x", "$1 = (FILE *) 0x"]);

    let passing = sandbox.shell("echo 'print c' | $SNAKE grade p --debug is_tail");
    assert_says(passing.exits(0), &["is_tail (c=", "$1 = 97 'a'"]);
}

#[test]
#[ignore = "needs lldb"]
fn where_there_is_no_gdb_it_opens_in_lldb() {
    let sandbox = with(&["line-one-byte-short"]);
    let tools = "mkdir bin; for tool in sh cc as ld lldb; do ln -s $(command -v $tool) bin; done";
    sandbox.shell(tools).exits(0);
    // As a student does, grade first, which fills the cache.
    sandbox.shell("PATH=$PWD/bin $SNAKE grade p --only read_line").exits(1);
    let mut command = sandbox.command(SNAKE);
    command.args(["grade", "p", "--debug", "read_line"]).env("PATH", sandbox.path("bin"));
    let mut lldb = rexpect::session::spawn_command(command, Some(120_000)).unwrap();
    lldb.exp_string("frame 0: read_line at game.c").unwrap();
    lldb.exp_string("read_line(FILE").unwrap();
    lldb.exp_string("(lldb)").unwrap();
    lldb.send_line("continue").unwrap();
    let faulty = entry("line-one-byte-short").at.as_ref().unwrap();
    let source = sandbox.read("p/src/game.c");
    let line = source.lines().position(|line| line.contains(faulty)).unwrap() + 1;
    lldb.exp_string(&format!("at game.c:{line}")).unwrap();
    lldb.send_line("quit").unwrap();
    lldb.exp_eof().unwrap();
}

#[test]
fn a_wrong_tick_comes_with_its_boards_and_its_rule() {
    let run = with(&["update-passes-through-snakes"]).snake(&["grade", "p"]);
    assert_snapshot!("wrong_tick", run.exits(1));
}

#[test]
fn the_error_is_on_the_last_screen_and_no_line_wraps() {
    let long = format!("add_food; /* {} */", "a long remark ".repeat(9));
    let sandbox = beginners(&[("add_food(game);", &long), ("== '*')", "= '*')")]);
    replace(
        &sandbox,
        "p/src/game.c",
        "fgets(buffer, 4096, fp) != NULL",
        "fscanf(fp, \"%99s\", buffer) > 0",
    );
    let run = sandbox.snake(&["grade", "p"]);
    let lines = Vec::from_iter(run.exits(1).lines());
    assert!(lines.iter().all(|line| line.chars().count() <= 80), "{run:?}");
    let screen = lines[lines.len() - 23..].join("\n");
    assert_says(
        &screen,
        &["error: update_game", "help: `=`", "requires fgets", "passed, 2 failed", "--debug"],
    );
}

#[test]
fn only_tells_each_step_and_draws_the_board_as_it_changes() {
    let sandbox = beginners(&[(
        "      add_food(game);\n",
        "      add_food(game);\n      update_tail(game, i);\n",
    )]);
    assert_snapshot!("story", sandbox.snake(&["grade", "p", "--only", "update_game"]).exits(1));
}

#[test]
fn a_story_that_has_lost_its_start_still_knows_where_its_loop_is() {
    let body = "height += 2;\nheight -= 2;\n".repeat(5);
    let long_loop = format!("height = 17;\nfor (int i = 0; i < 50000; i++) {{\n{body}}}");
    let sandbox = beginners(&[("height = 18;", &long_loop)]);
    let run = sandbox.snake(&["grade", "p", "--only", "create_default_game"]);
    assert_says(run.exits(1), &["more steps than there is room for", "of the loop on line 18"]);
}

#[test]
fn an_editor_can_jump_to_the_error_however_the_project_is_named() {
    let sandbox = beginners(&[("return 'v';", "return 'V';")]);
    let line =
        sandbox.read("p/src/game.c").lines().position(|line| line.contains("'V'")).unwrap() + 1;
    for (command, path) in [
        ("$SNAKE grade p/src/game.c", "p/src/game.c"),
        ("cd p && $SNAKE grade src/*.c", "src/game.c"),
    ] {
        let run = sandbox.shell(command);
        assert_says(run.exits(1), &[&format!("\n{path}:{line}:5: error: head_to_body")]);
        // It blocks update_game, so it has to be mended.
        assert!(!run.stdout.contains("optional"), "{run:?}");
    }
    sandbox.snake(&["grade", "is_tail"]).refuses(&["snake grade --only is_tail"]);
}

#[test]
fn a_board_of_the_users_takes_the_place_of_ours() {
    let sandbox = beginners(&[("hits_wall || hits_snake", "hits_wall")]);
    let on = |rows: &str, flags: &[&str]| {
        sandbox.write("my board", rows);
        sandbox.snake(&[&["grade", "p", "--board", "my board"], flags].concat())
    };
    let run = on("########\r\n#d>D   #\r\n########", &[]);
    assert_says(run.exits(0), &["Functions on my board: 19 passed\nNext: run `snake grade p`"]);

    let crowded = "###########\n#         #\n# d>Dd>D  #\n#         #\n###########\n";
    let debug = "snake grade p --board 'my board' --debug update_game";
    assert_says(on(crowded, &[]).exits(1), &["should have died at (2, 4)", debug]);
    let submission = &on(crowded, &["--json"]).json(1)["submissions"][0];
    assert_finds(submission, "update_game", &["a board of 5 rows and 11 columns with 2 snakes"]);
    assert!(submission["score"].is_null());

    on("#####\n#d>x#\n#####\n", &[]).refuses(&["cannot judge on my board", "snake 0 is dead"]);
    on(&"#".repeat(2 << 20), &[]).refuses(&["larger than the limit of 1 MiB"]);
}

#[test]
fn a_real_bug_comes_before_a_weak_test() {
    let run = with(&["test-tail-tries-no-others", "snakes-live-unset"]).snake(&["grade", "p"]);
    assert_says(run.exits(1), &["error: initialize_snakes"]);
    assert!(!run.stdout.contains("does not catch"));
}

#[test]
fn the_last_line_is_the_next_step() {
    let named =
        |name: &str| unwritten().iter().find(|entry| entry.function.as_deref() == Some(name));
    for (stubs, step) in [
        (Vec::from_iter(unwritten()), "write create_default_game (task 1), and run this again"),
        (
            Vec::from_iter(named("find_head")),
            "write find_head (task 6.1), which initialize_snakes needs",
        ),
        (Vec::new(), "run the course's own tests, and hand it in"),
    ] {
        let run = project("current", &stubs).snake(&["grade", "p"]);
        assert!(run.stdout.ends_with(&format!("Next: {step}\n")), "{run:?}");
    }
}

#[test]
fn only_takes_a_task_and_shows_what_a_passing_function_printed() {
    let print =
        ("height = game->num_rows;", "height = game->num_rows; printf(\"%u rows\\n\", height);");
    let sandbox = beginners(&[print, ("return 'v';", "return 'V';")]);
    assert_says(
        sandbox.snake(&["grade", "p", "--only", "3"]).exits(0),
        &["print_board passed. Tried on", "| 3 rows"],
    );
    let run = sandbox.snake(&["grade", "p", "--only", "4.1"]);
    assert_says(run.exits(1), &["error: head_to_body('S') returns 'V'"]);
    assert!(!run.stdout.contains("update_game"));
}

#[test]
fn a_mistyped_name_is_refused_before_anything_is_built() {
    for flag in ["--only", "--debug"] {
        let run =
            Sandbox::new().shell(&format!("CC=no-such-compiler $SNAKE grade {flag} updat_game"));
        run.exits(2);
        assert_says(&run.stderr, &["no function named updat_game; the nearest is update_game"]);
    }
}
