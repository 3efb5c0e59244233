//! `snake diff`.

use proptest::prelude::*;
use snake::judge::Problem;
use snake::judge::boards::Boards;
use snake::judge::compare::{Comparison, Likeness};
use snake::{Board, Edition, Game};

use crate::support::{Run, Sandbox, assert_says, board, seeded};

const PLAIN: &str = "########|#d>D   #|#   *  #|########";

fn diff(expected: &str, actual: impl AsRef<[u8]>, args: &[&str]) -> Run {
    let sandbox = Sandbox::new();
    sandbox
        .write("expected", expected)
        .snake_with_input(&[&["diff", "expected", "-"], args].concat(), actual)
}

#[test]
fn a_difference_is_marked_without_colour() {
    let expected = "\
2 cells differ, the first at (row, column) (2, 4)
   expected  actual    differs
   01234567  01234567  01234567
0  ########  ########  ........
1  #d>D   #  #d>D   #  ........
2  #   *  #  #    * #  ....!!..
3  ########  ########  ........
";
    assert_eq!(diff(&board(PLAIN), board(PLAIN).replace("* ", " *"), &[]).exits(1), expected);
    assert_eq!(
        diff(&board(PLAIN), board(PLAIN), &["--exact"]).exits(0),
        "the boards are identical\n"
    );
}

#[test]
fn layout_alone_fails_only_when_exact() {
    let plain = board(PLAIN);
    let utf16: Vec<u8> =
        format!("\u{FEFF}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (actual, cause) in [
        (plain.replace('\n', "\r\n").into_bytes(), "CRLF"),
        (plain.replace('\n', "\n\n").into(), "doubled newline"),
        (plain.trim_end().into(), "final newline is missing in actual"),
        (plain.replace('\n', " \n").into(), "trailing spaces: 4 in actual"),
        (plain.replace(' ', "\u{A0}").into(), "only actual has no-break spaces"),
        (utf16, "only actual is UTF-16"),
    ] {
        assert_says(diff(&plain, &actual, &[]).exits(0), &["the cells are the same", cause]);
        diff(&plain, &actual, &["--exact"]).exits(1);
    }
}

#[test]
fn the_expected_board_may_be_the_odd_one() {
    let run = diff(&board(PLAIN).replace(' ', "\u{A0}"), board(PLAIN), &["--exact"]);
    assert_says(run.exits(1), &["only expected has no-break spaces"]);
}

#[test]
fn damage_to_the_shape_is_named() {
    for (actual, cause) in [
        ("", "the output is empty"),
        (
            "########|\0#d>D   #|#   *  #|########",
            r"row 1 has 1 stray byte before its start: `\x00`",
        ),
        ("########\r#d>D   #\r#   *  #\r########", "row 0 ends in a lone CR"),
        ("#####|#d>D |#   *|#####", "4 rows are cut at 5 cells"),
        ("########|#d>D  |#   *  #|########", "row 1 is cut at 6 cells of 8"),
        ("#####|###|#d>D |  #|#   *|  #|#####|###", "row 0 is split after 5 cells"),
        ("########|#d>D   #|#   *  #", "the last row is missing"),
        ("#d>D   #|#   *  #|########", "the first row is missing"),
        ("########|#d>D   #|#  ", "cut off in row 2"),
        ("########|#d>D   #|#   *  #|########|########", "last row is written twice"),
        ("#########d>D   ##   *  #########", "newlines are missing"),
        ("########|#d>D   ##   *  #|########", "newline after row 1 is missing"),
        (
            "########|#d>D   #\0\x1b|#   *  #|########",
            r"row 1 has 2 stray bytes after its end: `\x00\x1b`",
        ),
        ("loading|########|#d>D   #|#   *  #|########", "1 line of other text before the board"),
        ("####|#d #|#> #|#D #|# *#|#  #|#  #|####", "rows and columns are swapped"),
    ] {
        let run = diff(&board(PLAIN), board(actual), &[]);
        assert_says(run.exits(1), &[cause]);
        assert!(!run.stdout.contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn a_damaged_wall_does_not_change_which_spaces_are_cells() {
    for (expected, actual, headline) in [
        ("###|#  #|###", "###|#  |###", "1 cell differs, at (row, column) (1, 3)"),
        ("####|#  #|####", "####|#   |####", "1 cell differs, at (row, column) (1, 3)"),
        ("###|# #|###", "   |# #|###", "3 cells differ, the first at (row, column) (0, 0)"),
        ("###|# #|###", " ##|  #| ##", "3 cells differ, the first at (row, column) (0, 0)"),
        ("###|# #|###", " ###| #*#| ###", "1 cell differs, at (row, column) (1, 1)"),
        ("###|# *|###", "###|#  |###", "1 cell differs, at (row, column) (1, 2)"),
        (
            " #### || #dx# | #### |",
            " #### || # dD | #### |",
            "3 cells differ, the first at (row, column) (1, 1)",
        ),
    ] {
        let run = diff(&board(expected), board(actual), &[]);
        assert_eq!(run.exits(1).lines().next(), Some(headline), "{actual}");
    }
}

#[test]
fn stray_bytes_are_quoted_as_they_are() {
    assert_says(diff("###\n", b"###\xBE\n", &[]).exits(1), &[r"after its end: `\xbe`"]);
}

#[test]
fn the_first_wrong_event_is_told() {
    let walled = |rows: &str| board(&format!("#########|{rows}|#########"));
    for (input, actual, rule, words) in [
        (
            "#    d>D#|#      W#|#    d>^#",
            "#    d>W#|#      ^#|#     d^#",
            "dead-head",
            "snake 1 should have died at (2, 7), because the cell ahead holds snake 0's \
             dead head, but it moved",
        ),
        (
            "#d>D*   #|#       #|#d>D*   #",
            "#d>>D   #|#       #|#d>>D  *#",
            "fruit-count",
            "two snakes ate, so two fruits are due, and there is one",
        ),
        (
            "#d>D*   #|#       #|#       #",
            "#d>>D  *#|#       #|#       #",
            "fruit-place",
            "the snakes are right, but a new fruit should be at (3, 7) and is at (1, 7)",
        ),
        (
            "#d>D*   #|#       #|#       #",
            "# d>D   #|#       #|#      *#",
            "eat",
            "snake 0 should have eaten the fruit at (1, 4), but it moved without growing",
        ),
        (
            "#d>D    #",
            "#d>>D   #",
            "move",
            "snake 0 should have moved to the empty cell (1, 4), but it grew: its tail is \
             still at (1, 1)",
        ),
        (
            "#d>D    #",
            "#d>D    #",
            "every-snake",
            "snake 0 should have moved to the empty cell (1, 4), but it is unchanged",
        ),
        (
            "#d>D    #",
            "# >>D   #",
            "move",
            "snake 0 should have moved to the empty cell (1, 4), but at (1, 2), its tail, \
             there is `>` where `d` belongs",
        ),
        (
            "#d>D A<a#",
            "#d>xA<a #",
            "order",
            "snake 0 should have moved to the empty cell (1, 4), but it died, and another \
             snake has that cell",
        ),
        (
            "#d>D A<a#",
            "# d>A<a #",
            "order",
            "snake 1 should have died at (1, 5), because the cell ahead holds snake 0's \
             head, which got there first, but it moved",
        ),
        (
            "#d>D#   #",
            "# d>D   #",
            "collision",
            "snake 0 should have died at (1, 3), because the cell ahead holds a wall, but it moved",
        ),
        (
            "#d>D  * #",
            "# d>D   #",
            "untouched",
            "every snake's ends are right, but at (1, 6) there is ` ` where `*` belongs",
        ),
        (
            "#d>D    #",
            "# d>D  *#",
            "fruit-count",
            "no snake ate, so no new fruit is due, and there is one",
        ),
        (
            "#A<aA<a #",
            "#xaA<a  #",
            "collision",
            "snake 0 should have died at (1, 1), because the cell ahead holds a wall, but \
             its tail moved up as it died",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("in", walled(input)).write("actual", walled(actual));
        sandbox.snake(&["update", "in", "-o", "ref"]).exits(0);
        let report = sandbox.snake(&["diff", "ref", "actual", "--input", "in", "--json"]).json(1);
        assert_eq!(
            (&report["rule"], &report["findings"][0]["message"]),
            (&rule.into(), &words.into())
        );
    }
}

#[test]
fn padded_rows_are_blamed_for_the_fruit_that_they_move() {
    let sandbox = Sandbox::new();
    sandbox.write("in", board("#########|#d>D*  #|#      #|#      #|#########"));
    sandbox.snake(&["update", "in", "-o", "ref"]).exits(0);
    let actual = board("#########|#d>>D *# |#      # |#      # |#########");
    let report =
        sandbox.snake_with_input(&["diff", "ref", "-", "-i", "in", "--json"], actual).json(1);
    assert_eq!(
        (&report["rule"], &report["findings"][1]["rule"]),
        (&"layout".into(), &"fruit-place".into())
    );
}

#[test]
fn a_wrong_reference_is_not_blamed_on_the_program() {
    let sandbox = Sandbox::new();
    sandbox.write("in", "#dD  #\n").write("ref", "#  dD#\n").write("actual", "# dD #\n");
    let run = sandbox.snake(&["diff", "ref", "actual", "-i", "in"]);
    assert_says(
        run.exits(1),
        &["expected board is not what one tick makes", "the actual board is right"],
    );
}

#[test]
fn any_difference_fits_one_screen() {
    let expected = format!("#{:2998}#\n", "").repeat(500);
    for actual in [expected.replace("  #", "* #"), expected.replace(' ', "?"), "x".repeat(200_000)]
    {
        let run = diff(&expected, actual, &[]);
        assert!(
            run.exits(1).lines().count() < 24 && run.stdout.lines().all(|line| line.len() <= 80),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn trouble_is_not_a_difference() {
    diff("?", "#", &[]).refuses(&["expected:1:1"]);
    Sandbox::new().snake(&["diff", "-", "-"]).refuses(&["only one"]);
}

#[cfg(unix)]
#[test]
fn endless_output_ends() {
    let run = Sandbox::new().write("e", "#\n").snake(&["diff", "e", "/dev/zero"]);
    assert_says(run.exits(1), &["goes on for more than"]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_damaged_output_is_explained(
        seed: u64, edits in prop::collection::vec((any::<prop::sample::Index>(), "[ #*wd^>WDx\n\r\0é]{0,2}"), 1..4),
    ) {
        let case = Boards { edition: Edition::Current, wild: true }.random_case(seed, 50);
        let mut actual = case.expected.clone();
        for (at, text) in edits {
            let at = at.index(actual.len());
            actual.splice(at..=at, text.bytes());
        }
        let mut comparison = Comparison::new(Board::read(&case.expected[..]).unwrap(), &actual[..]).unwrap();
        comparison.explain(&Game::new(Board::read(&case.input[..]).unwrap()).unwrap()).unwrap();
        prop_assert_eq!(comparison.likeness == Likeness::Identical, actual == case.expected);
        prop_assert_eq!(comparison.findings.is_empty(), actual == case.expected);
    }
}
