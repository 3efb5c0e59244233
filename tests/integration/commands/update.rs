//! The options of `snake update`, and the course's form.

use crate::support::{Sandbox, assert_says, board};

fn update(args: &[&str], rows: &str) -> String {
    let run = Sandbox::new().snake_with_input(&[&["update"], args].concat(), board(rows));
    run.exits(0).trim_end_matches('\n').replace('\n', "|")
}

const FIELD: &str = "#########|#d>D*   #|#       #|#       #|#########";

#[test]
fn ticks_are_counted_and_end_when_all_are_dead() {
    assert_eq!(update(&["-n", "0"], "#d>D  #"), "#d>D  #");
    assert_eq!(update(&["-"], "#d>D  #"), "# d>D #");
    assert_eq!(update(&["--ticks", "2"], "#d>D  #"), "#  d>D#");
    assert_eq!(update(&["-n", "18446744073709551615"], "#d>D  #"), "#  d>x#");
}

#[test]
fn seed_and_policy_place_the_fruit() {
    let first = "#########|#d>>D   #|#       #|#      *#|#########";
    assert_eq!(update(&[], FIELD), first);
    assert_eq!(update(&["--seed", "0"], FIELD), first);
    assert_eq!(update(&["--fruit", "none"], FIELD), first.replace('*', " "));
    // Seed 4 draws 2 and then 1.
    assert_eq!(
        update(&["--seed", "4"], FIELD),
        "#########|#d>>D   #|#*      #|#       #|#########"
    );
    assert_eq!(update(&["--fruit", "corner"], "#####|#   #|#dD*#"), "#####|#*  #|#d>D#");
}

#[test]
fn moves_steer_snake_zero_before_each_tick() {
    let open = "#d>D  #|#     #|#     #";
    assert_eq!(update(&["--moves", "s.a"], open), "#     #|#  s  #|# A<  #");
    assert_eq!(update(&["--moves", "s", "-n", "2"], open), "#  s  #|#  v  #|#  S  #");
    assert_eq!(update(&["--moves", "sa", "-n", "1"], open), "# dv  #|#  S  #|#     #");
    assert_eq!(update(&["--moves", ""], open), open);
    assert_eq!(update(&["--moves", "as"], open), "#d>x  #|#     #|#     #");
    assert_eq!(update(&["--moves", "s", "--edition", "sp22"], "#d> #|#   #"), "# s #|# v #");
    Sandbox::new().snake(&["update", "--default", "--moves", "wq"]).refuses(&["key 2 is 'q'"]);
}

#[test]
fn verbose_tells_each_event_on_standard_error() {
    let run = Sandbox::new().snake_with_input(
        &["update", "-v"],
        board("#########|#d>D*   #|#d>D d>D#|#       #|#########"),
    );
    let expected = "tick 1: snake 0 ate the fruit at (1, 4)\n\
                    tick 1: a new fruit appeared at (3, 7)\n\
                    tick 1: snake 1 moved from (2, 3) to (2, 4)\n\
                    tick 1: snake 2 died at (2, 7) against a wall `#` at (2, 8)\n";
    assert_eq!(run.stderr, expected);
}

#[test]
fn a_warning_comes_once() {
    let run = Sandbox::new().snake_with_input(&["update"], board("dD|dD"));
    assert_eq!(run.exits(0), board("dx|dx"));
    assert_eq!(run.stderr.matches("warning: ").count(), 1);
}

#[test]
fn the_default_boards_are_the_courses() {
    for (edition, height, width, row, snake) in
        [("current", 18, 20, 2, "# d>D"), ("sp22", 10, 14, 4, "#   d> ")]
    {
        let text = update(&["--default", "-n", "0", "--edition", edition], "");
        let rows: Vec<_> = text.split('|').collect();
        assert_eq!(rows.len(), height);
        assert!(rows.iter().all(|row| row.len() == width));
        assert!(rows[row].starts_with(snake));
        assert_eq!((rows[2].find('*'), text.matches('*').count()), (Some(9), 1));
        assert_eq!(text.matches('#').count(), 2 * (height + width) - 4);
    }
}

#[test]
fn in_place_replaces_the_board() {
    let sandbox = Sandbox::new();
    sandbox.write("b", "#dD #\n").snake(&["update", "b", "--in-place"]).exits(0);
    assert_eq!(sandbox.read("b"), "# dD#\n");
    sandbox.snake(&["update", "--in-place"]).refuses(&["needs a BOARD"]);
}

#[test]
fn the_courses_form_has_the_courses_exit_codes() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.snake(&[]).exits(0), sandbox.snake(&["update", "--default"]).exits(0));
    let missing = sandbox.snake(&["-i", "nothing", "-o", "out"]);
    missing.exits(255);
    assert_says(&missing.stderr, &["cannot open nothing"]);
    assert!(sandbox.names().is_empty());
    for bad in
        [&["-x"][..], &["-i"], &["-i", "a", "--stdin"], &["-o", "a", "b"], &["-o", "test", "-x"]]
    {
        sandbox.snake(bad).exits(1);
    }
    sandbox.snake_with_input(&["--stdin"], "?").exits(2);
    sandbox.snake(&["update", "nothing"]).refuses(&["cannot open nothing"]);
    sandbox.snake(&["update", "-x"]).exits(2);
}

#[test]
fn input_above_the_size_limit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("b", "#dD #\n");
    sandbox.snake(&["update", "b", "--max-size", "6"]).exits(0);
    sandbox.snake(&["update", "b", "--max-size", "5"]).refuses(&["limit of 5 bytes", "--max-size"]);
    sandbox.snake_with_input(&["update", "--max-size", "6"], "#dD #\n").exits(0);
    sandbox.snake_with_input(&["update", "--max-size", "5"], "#dD #\n").refuses(&["<stdin>"]);
}

#[cfg(unix)]
#[test]
fn the_courses_form_reads_a_pipe_or_a_file_on_standard_input() {
    let sandbox = Sandbox::new();
    let default = sandbox.write("b", "#d>D #\n").shell("$SNAKE update --default").stdout;
    for (script, expected) in [
        ("cat b | $SNAKE", "# d>D#\n"),
        ("$SNAKE < b", "# d>D#\n"),
        ("cp b c; cat c | $SNAKE -o c; cat c", "# d>D#\n"),
        // This pipe never ends.
        ("mkfifo f; $SNAKE -i b <> f", "# d>D#\n"),
        ("$SNAKE < /dev/null", &default),
        ("true | $SNAKE", &default),
        ("touch empty; $SNAKE < empty", &default),
    ] {
        let run = sandbox.shell(script);
        assert_eq!((run.exits(0), &*run.stderr), (expected, ""), "{script}");
    }
    sandbox.shell("echo '?' | $SNAKE -o b").exits(2);
    assert_eq!(sandbox.read("b"), "#d>D #\n");
}
