//! `snake show`.

use serde_json::json;

use crate::support::{Sandbox, assert_says, board};

const PAIR: &str = "############|#d>D   x<a #|############";

#[test]
fn a_board_is_drawn_under_rulers_and_its_snakes_listed() {
    let expected = "   0         10
   012345678901
0  ############
1  #d>D   x<a #
2  ############

3 rows, 12 columns, 2 snakes.
snake  tail (row, col)  head (row, col)  length  direction  alive
0      (1, 1)           (1, 3)           3       right      yes
1      (1, 9)           (1, 7)           3       -          no
";
    assert_eq!(Sandbox::new().snake_with_input(&["show"], board(PAIR)).exits(0), expected);
}

#[test]
fn each_snake_has_its_colour() {
    let run = Sandbox::new().snake_with_input(&["show", "--color", "always"], board(PAIR));
    assert_says(run.exits(0), &["38;5;36md>D", "38;5;178mx<a"]);
}

#[test]
fn json_lists_the_snakes() {
    let report = Sandbox::new().snake_with_input(&["show", "--json"], board(PAIR)).json(0);
    let expected = json!({
        "number": 1, "tail": {"row": 1, "column": 9}, "head": {"row": 1, "column": 7},
        "length": 3, "direction": null, "alive": false,
    });
    assert_eq!(report["snakes"][1], expected);
    assert_eq!(report["window"]["rows"][1], "#d>D   x<a #");
}

#[test]
fn a_big_board_shows_a_window() {
    let sandbox = Sandbox::new();
    let mut rows = vec![format!("#{:498}#", "d>D"); 300];
    rows[200].replace_range(400..401, "*");
    sandbox.write("big", board(&rows.join("|")));
    let run = sandbox.snake(&["show", "big", "--at", "200,400"]);
    assert_says(run.exits(0), &["200 *", "rows 190 to 210", "300 snakes"]);
    assert!(run.stdout.lines().count() < 50 && run.stdout.lines().all(|line| line.len() <= 80));
    sandbox.snake(&["show", "big", "--at", "300,0"]).refuses(&["off the board"]);
}
