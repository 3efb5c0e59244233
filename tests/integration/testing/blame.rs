//! The judge blames the right rule, and gives only the hints and notes that fit.

use crate::support::{SNAKE, Sandbox, assert_says, board};

#[test]
fn whichever_glyph_is_forgotten_is_named_on_a_tiny_board() {
    for (glyphs, rule) in [("wasd", "A tail is solid"), ("^<v>WASD", "A snake that faces a wall")] {
        for glyph in glyphs.chars() {
            let (sandbox, bug) = (Sandbox::new(), format!("ignores-{glyph}"));
            let run = sandbox.judge(&["fuzz", "--save", "t"], &bug);
            let hint = format!("a program that lets snakes pass through `{glyph}` rule: {rule}");
            assert_says(run.exits(1), &["should have died", &hint]);
            assert!(sandbox.read("t/fuzz-001-in.snk").replace('\n', "").len() <= 40, "{bug}");
        }
    }
}

#[test]
fn a_head_that_cannot_go_left_gets_no_hint_about_order() {
    let report = Sandbox::new().judge(&["test", "--json"], "stuck-left").json(1);
    for case in report["cases"].as_array().unwrap() {
        let difference = &case["difference"];
        assert!(difference.is_null() || difference["rule"] == "move", "{case}");
        assert!(!difference["suspects"].to_string().contains("order"), "{case}");
    }
    let run = Sandbox::new().judge(&["fuzz"], "stuck-left");
    assert_says(
        run.exits(1),
        &["that takes the cell ahead of `A` to be that head's own rule: Into an empty"],
    );
}

#[test]
fn a_note_on_size_names_what_is_large_and_needs_small_boards_to_pass() {
    let sandbox = Sandbox::new();
    let run = sandbox.judge(&["test", "--filter", "thousands-of-snakes"], "snake-array");
    assert_says(run.exits(1), &["this board has 2100 snakes: look for a buffer"]);
    #[cfg(unix)]
    {
        let run = sandbox.snake(&["test", "--filter", "100000", "--", "false"]);
        assert!(!run.exits(1).contains("buffer"), "{}", run.stdout);
    }
}

#[test]
fn boards_that_are_not_one_tick_apart_blame_no_rule_of_the_game() {
    let sandbox = Sandbox::new();
    let ticks = ["#d>D   #", "# d>D  #", "#  d>D #", "#   d>D#"];
    for (tick, row) in ticks.iter().enumerate() {
        sandbox.write(&tick.to_string(), board(&format!("########|{row}|########")));
    }
    sandbox.write("other", board("########|#D ## a#|########"));
    for (expected, actual, rule, message) in [
        ("1", "3", "one-tick", "the actual board is the input after 3 ticks"),
        ("1", "0", "every-snake", "the actual board is the input, unchanged"),
        ("1", "other", "one-tick", "has walls that the input lacks"),
        ("2", "3", "reference", "it is the input after 2 ticks"),
        ("2", "1", "reference", "the actual board is right"),
    ] {
        let report = sandbox.snake(&["diff", expected, actual, "-i", "0", "--json"]).json(1);
        assert_eq!(report["rule"], rule);
        assert_says(&report["findings"].to_string(), &[message]);
    }
    assert!(!sandbox.snake(&["diff", "2", "3", "-i", "0"]).exits(1).contains("rule:"));
}

#[test]
fn a_tick_that_stops_at_a_dead_snake_is_not_taken_for_no_tick() {
    let sandbox = Sandbox::new();
    sandbox.write("before", board("#####|#dx #|#dD #|#dD #|#####"));
    sandbox.write("after", board("#####|#dx #|# dD#|# dD#|#####"));
    let report = sandbox.snake(&["diff", "after", "before", "-i", "before", "--json"]).json(1);
    assert_eq!(report["rule"], "every-snake");
}

#[test]
fn spring_2022_has_a_narrower_contract() {
    for (rows, code) in [
        ("##########|#d>>d>>  #|##########", "head-faces-tail"),
        ("#####|#>v #|#w< #|#####", "head-faces-tail"),
        ("######|#d> #|######", "ragged-rows"),
    ] {
        let args = ["check", "--edition", "sp22", "--json"];
        let report = Sandbox::new().snake_with_input(&args, board(rows)).json(0);
        assert_eq!(report["files"][0]["problems"][0]["code"], code);
    }
    let run = Sandbox::new().snake_with_input(&["update", "--edition", "sp22"], "#d>>d>>  #\n");
    assert_eq!(run.exits(0), "#d>x d>> #\n");
}

#[test]
fn a_program_of_the_other_edition_is_told_so() {
    let sandbox = Sandbox::new();
    let sp22 = ["--", SNAKE, "update", "--edition", "sp22"];
    for command in [&["test", "--filter", "wall"][..], &["fuzz"]] {
        assert_says(&sandbox.snake(&[command, &sp22].concat()).stderr, &["add `--edition sp22`"]);
    }
    let run = sandbox.judge(&["test", "--edition", "sp22"], "");
    assert_says(&run.stderr, &["drop `--edition sp22`"]);
    assert!(!sandbox.judge(&["test", "--filter", "dead"], "through-x").stderr.contains("edition"));
}

#[cfg(unix)]
#[test]
fn shrinking_does_not_swap_one_crash_for_another() {
    let script = "grep -q '[wasd]' {in} && echo \"Error: bad snake in {in}\" >&2 || echo 'Error: no snakes' >&2; exit 1";
    let run = Sandbox::new().snake(&["fuzz", "--", "sh", "-c", script]);
    assert_says(run.exits(1), &["shrunk to 1", "| Error: bad snake"]);
}

#[test]
fn testing_the_judge_or_our_engine_is_pointed_out() {
    let sandbox = Sandbox::new();
    let run = sandbox.snake(&["test", "--filter", "move-right", "--", SNAKE]);
    assert_says(&run.stderr, &["is the judge itself"]);
    assert_says(run.exits(0), &["`--io all` adds standard output, --stdin"]);
    assert!(!sandbox.snake(&["test", "--filter", "move-right"]).stderr.contains("grade"));
    sandbox.write("src/game.c", "");
    let run = sandbox.snake(&["test", "--filter", "move-right"]);
    assert_says(&run.stderr, &["`snake grade` judges the C project"]);
}

#[cfg(unix)]
#[test]
fn a_binary_older_than_its_sources_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.write("src/game.c", "").write("src/custom_tests.c", "");
    let copy = format!("cp '{}' snake; touch -t 200101010000 snake", crate::support::stand_in());
    let test = "$SNAKE test --filter move-right -- env ./snake";
    let run = sandbox.shell(&format!("{copy}; {test}"));
    assert_says(&run.stderr, &["./snake is older than ./src/game.c"]);
    let run = sandbox.shell(&format!("touch -t 200001010000 src/game.c; {test}"));
    assert!(run.exits(0).contains("1 passed") && !run.stderr.contains("older"));
}

#[test]
fn reports_fit_a_narrow_terminal() {
    let sandbox = Sandbox::new();
    let program = crate::support::stand_in();
    sandbox
        .write("a", board("#######|#d>D  #|#######"))
        .write("b", board("#######|#d>x  #|#######"));
    for args in [
        &["fuzz", "--", program][..],
        &["test", "--filter", "dead", "--", program],
        &["diff", "a", "b"],
        &["show", "a"],
    ] {
        let mut command = sandbox.command(SNAKE);
        let run = crate::support::Run::of(
            command.args(args).env("COLUMNS", "32").env("BUG", "through-x"),
            b"",
        );
        let is_command = |line: &str| line.starts_with("  snake ");
        assert!(run.stdout.lines().count() > 5);
        assert!(
            run.stdout.lines().all(|line| line.len() <= 32 || is_command(line)),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn the_first_failure_is_explained_last() {
    let run = Sandbox::new().judge(&["test"], "ignores-v");
    let (list, explanations) = run.exits(1).split_once("\n\n").unwrap();
    let first = list.lines().find(|line| !line.starts_with("passed")).unwrap();
    let last_heading = explanations.lines().rfind(|line| line.starts_with("wrong output"));
    assert_eq!(last_heading, Some(first));
    assert!(!explanations.contains("\npassed") && explanations.contains("what:"), "{run:?}");
}
