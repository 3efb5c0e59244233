//! Each kind of bad board gets its place, its cause and a likely fix.

use crate::support::{Sandbox, board};

fn assert_refused(input: impl AsRef<[u8]>, args: &[&str], parts: &[&str]) {
    let sandbox = Sandbox::new();
    let run = sandbox.write("b", input).snake(&[&["update", "b", "-o", "out"], args].concat());
    run.refuses(parts);
    assert_eq!(sandbox.names(), ["b"]);
    assert!(run.stderr.contains('^') && run.stderr.contains("help: "), "{}", run.stderr);
    assert!(run.stderr.lines().all(|line| line.chars().count() <= 80), "{}", run.stderr);
    assert!(!run.stderr.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn a_diagnostic_reads_like_a_compilers() {
    let run = Sandbox::new().snake_with_input(&["update"], board("#####|#d>V#|#####"));
    let expected = "\
error: `V` is not a board character
 --> <stdin>:2:4
  |
2 | #d>V#
  |    ^
  |
  = help: did you mean `v`, a body?
";
    assert_eq!(run.stderr, expected);
}

#[test]
fn files_that_are_not_boards() {
    for empty in ["", "\n\r\n", "  \n ", "\u{FEFF}"] {
        assert_refused(empty, &[], &["b:1:1", "empty"]);
    }
    assert_refused("###\r# #\r###\r", &[], &["b:1:4", "lone carriage return"]);
    assert_refused("###\n###\r", &[], &["b:2:4", "lone carriage return"]);
    assert_refused(b"\x89PNG\r\n\x1a\n\0\0", &[], &["binary"]);
    assert_refused(b"#\0#\0\n\0", &[], &["binary", "UTF-16"]);
}

#[test]
fn foreign_characters_get_hints() {
    for (text, parts) in [
        ("###\n#\t#\n", &["b:2:2", "tab"][..]),
        ("#d>X#\n", &["b:1:4", "did you mean `x`"]),
        ("My first board\n###\n", &["b:1:1", "title"]),
        ("```text\n###\n```\n", &["b:1:1", "fence"]),
        ("G G G\n3 3\nF F F\n", &["snake puzzle od"]),
        ("[\"SnakeGame\",\"move\"]\n", &["snake puzzle leetcode"]),
        ("\u{FEFF}#\u{A0}é#\n", &["b:1:3", "U+00E9", "# é#"]),
        ("#\x1b[2J#\n", &["b:1:2", "U+001B"]),
        ("#\u{202E}#\n", &["U+202E"]),
    ] {
        assert_refused(text, &[], parts);
    }
    assert_refused(b"#\xFF#\n", &[], &["b:1:2", "neither ASCII nor UTF-8"]);
    assert_refused("#d>D #\n", &["--edition", "sp22"], &["b:1:4", "drop `--edition sp22`"]);
}

#[test]
fn snakes_that_do_not_end_in_their_own_head() {
    assert_refused(
        board("#d> D#"),
        &[],
        &["b:1:3", "`>` points at an empty cell", "turn this cell"],
    );
    assert_refused(board("#d> #"), &[], &["--edition sp22"]);
    assert_refused(board("#Dw#"), &[], &["b:1:3", "off the board"]);
    assert_refused(board("#ddD#"), &[], &["b:1:2", "points at a tail"]);
    assert_refused(board("#d>v#|# ^<#"), &[], &["b:2:3", "loop", "(0, 2)"]);
    assert_refused(board("#d>>D#|# w  #"), &[], &["b:2:3", "snake 1 merges", "(0, 2)"]);
    assert_refused(board("#d>> #|# ^  #|# w  #"), &["--edition", "sp22"], &["b:2:3", "ambiguous"]);
}

#[test]
fn an_excerpt_of_a_long_row_fits_the_terminal() {
    let row = |middle: &str| format!("#{0}{middle}{0}#\n", " ".repeat(50_000));
    assert_refused(row("   ") + &row("d>*") + &row("  D"), &[], &["b:2:50003", "d>*"]);
    assert_refused(row(&"蛇".repeat(90)), &[], &["b:1:50002"]);
}

#[cfg(unix)]
#[test]
fn endless_input_ends() {
    let sandbox = Sandbox::new();
    sandbox.shell("$SNAKE update < /dev/zero").refuses(&["binary"]);
    sandbox.shell("yes | $SNAKE update").refuses(&["`y`"]);
    sandbox.shell("yes '###' | $SNAKE update --max-size 6M").refuses(&["limit"]);
}
