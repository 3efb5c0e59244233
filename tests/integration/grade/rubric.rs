//! A rubric's points, its boards, and mistakes in it.

use serde_json::json;

use super::project::with;
use super::submission::PRINT_ROWS;
use crate::support::{Sandbox, assert_says};

#[test]
fn mistakes_in_a_rubric_are_placed() {
    let sandbox = Sandbox::new();
    sandbox.write("lonely/a-in.snk", "#\n").write("odd/a-ref.snk", "#\n").write("empty/notes", "");
    let boards = |folder: &str| format!("[[boards]]\npoints = 1\nfolder = \"{folder}\"\n");
    for (text, place, message) in [
        ("[tasks]\n8 = { points = 1 }", "2:1", "there is no task `8`"),
        ("[tasks.5.1]\npoints = 1", "1:10", "unknown field `1`"),
        ("[tasks]\n1 = 5", "2:5", "a table such as { points = 10 }"),
        ("[tasks.1]\npoints = -1", "2:10", "points are a number from 0"),
        ("[tasks.1]\npoints = 0.125", "2:10", "at most two decimals"),
        ("[tasks.1]\npoints = nan", "2:10", "points are a number"),
        ("[tasks.1]\npionts = 1", "2:1", "unknown field `pionts`"),
        ("[tasks.1]\nvisibility = \"secret\"", "2:14", "`hidden`"),
        ("\u{FEFF}# é\r\n[tasks\r\n", "2:7", "expected `]`"),
        ("[functions]\nupdate = 1", "2:1", "there is no function `update`"),
        ("[functions]\nfree_game = 1\nfree_state = 2", "3:1", "under another name"),
        ("tasks.4.points = 9\nfunctions.tests = 0", "1:7", "and so has a function of it"),
        ("[shares]\nleak = 50", "2:1", "a share is from 0 to 1"),
        ("[penalties]\nleak = 5", "2:1", "not one of course-build, changed-file, no-fgets"),
        (&boards("missing"), "3:10", "cannot read the folder missing"),
        (&boards("lonely"), "3:10", "a-in.snk has no reference"),
        (&boards("odd"), "3:10", "a-ref.snk looks like a board"),
        (&boards("empty"), "3:10", "has no NAME-in.snk"),
    ] {
        sandbox.write("r.toml", text);
        let run = sandbox.snake(&["grade", "empty", "--rubric", "r.toml"]);
        run.refuses(&[&format!("r.toml:{place}"), message]);
    }
}

/// Prints its input and every script that it can find, and copies the input to the output.
const TELLTALE: &str = r#"
#include <glob.h>
#include "game.h"
static void copy(const char *path, FILE *to) {
  FILE *from = fopen(path, "r");
  for (int c; from && (c = getc(from)) != EOF;) putc(c, to);
  if (from) fclose(from);
}
int main(int count, char **words) {
  glob_t found = {0};
  if (count < 1) print_board(NULL, stdout);
  if (count < 5) return 1;
  copy(words[2], stderr);
  glob("../*/script", 0, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++) copy(found.gl_pathv[i], stderr);
  FILE *out = fopen(words[4], "w");
  copy(words[2], out);
  fclose(out);
  return 0;
}
"#;

#[test]
fn a_rubric_sets_points_and_keeps_hidden_boards_out_of_every_report() {
    let sandbox = Sandbox::new();
    sandbox.submit("ann", PRINT_ROWS).write("ann/snake.c", TELLTALE);
    let rubric = r#"
        [tasks]
        3 = { points = 2.5 }
        5 = { visibility = "after_due_date" }
        [[boards]]
        folder = "open"
        points = 3
        [[boards]]
        name = "Final"
        folder = "closed"
        points = 10
        visibility = "hidden"
    "#;
    sandbox.write("staff/r.toml", rubric);
    for (name, input, expected) in [
        ("open/moves", "#dD  *#", "# dD *#"),
        ("closed/secret-moves", "#dD  #*#*#*#", "# dD #*#*#*#"),
        ("closed/secret-stays", "#*#*#*#", "#*#*#*#"),
    ] {
        sandbox.write(&format!("staff/{name}-in.snk"), format!("{input}\r\n"));
        sandbox.write(&format!("staff/{name}-ref.snk"), format!("{expected}\r\n"));
    }
    let run = sandbox.shell(
        "$SNAKE grade ann --rubric staff/r.toml --feedback . --gradescope g.json --junit j.xml \
         --csv s.csv --json",
    );
    let submission = &run.json(1)["submissions"][0];
    assert_eq!((&submission["score"], &submission["max_score"]), (&json!(7.5), &json!(107.5)));
    assert_eq!(
        sandbox.rows("s.csv")[0].join(","),
        "ann,,,,7.5,107.5,0,0,2.5,0,0,0,0,0,5,no custom_tests.c,,,0"
    );
    let feedback = sandbox.read("ann.txt");
    assert_says(&feedback, &["2.5 of 81.5 points", "moves failed", "it printed: | #dD *#"]);
    assert!(!feedback.contains("Final") && !feedback.contains("read_line"), "{feedback}");

    let results: serde_json::Value = serde_json::from_str(&sandbox.read("g.json")).unwrap();
    let hidden = json!({
        "name": "Final", "score": 5.0, "max_score": 10.0, "status": "failed",
        "visibility": "hidden", "output": "1 of 2 boards passed\n",
    });
    assert_eq!(results["tests"][8], hidden);
    assert_eq!(results["tests"][4]["visibility"], "after_due_date");
    for report in ["ann.txt", "g.json", "j.xml"].map(|name| sandbox.read(name)) {
        assert!(!report.contains("#*#*#") && !report.contains("secret"), "{report}");
    }
    assert!(!run.stdout.contains("#*#*#"));

    let picked = "$SNAKE grade ann --rubric staff/r.toml --student ann --feedback .";
    let run = sandbox.shell(picked);
    assert_says(
        run.exits(1),
        &["Final (hidden): 5 of 10", "secret-moves failed", "#*#*#", "read_line"],
    );
    assert_eq!(sandbox.read("ann.txt"), feedback);
    let json = sandbox.shell(&format!("{picked} --json")).json(1);
    let board = &json["submissions"][0]["parts"][8]["failed_boards"][0];
    assert_eq!(board["finding"]["kind"], "wrong-result");
}

#[test]
fn a_rubric_sets_functions_points_shares_and_penalties() {
    // The tests' project reads without fgets.
    let sandbox = with(&["free-forgets-rows", "test-tail-tries-no-others"]);
    for (rubric, score, most) in [
        ("", 95.0, 100.0),
        ("functions = { tests = 0, is_tail = 1.5 }\nshares.leak = 0", 79.5, 87.5),
        (
            "shares = { leak = 0.75, weak-test = 0 }\npenalties = { no-fgets = 3, course-build = 9 }",
            93.0,
            100.0,
        ),
    ] {
        sandbox.write("r.toml", rubric);
        let run =
            sandbox.shell("$SNAKE grade p --rubric r.toml --json --feedback . --gradescope g.json");
        let submission = &run.json(1)["submissions"][0];
        assert_eq!([&submission["score"], &submission["max_score"]], [score, most], "{rubric}");
        assert_says(&sandbox.read("p.txt"), &[&format!("{score} of {most} points")]);
        assert_says(&sandbox.read("g.json"), &[&format!("\"score\": {score}")]);
    }
    assert_says(
        &sandbox.read("p.txt"),
        &["Penalty for no-fgets: -3", "failed (75% of its points)"],
    );
}

#[test]
fn a_wrong_pair_is_refused_by_name_and_a_right_one_of_any_kind_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("r.toml", "[[boards]]\nfolder = 'b'\npoints = 5\nvisibility = 'hidden'");
    sandbox.write("b/open-in.snk", "dD \n").write("b/open-ref.snk", " dD\n");
    sandbox.write("ann/notes", "");
    let grade = ["grade", "ann", "--unconfined", "--rubric", "r.toml"];
    assert_says(sandbox.snake(&grade).exits(1), &["not graded", "out of 10 8 8 34 16 12 12 5 105"]);
    for (input, cause) in [("#d>D #\n", "b/old-ref.snk is not"), ("#d #\n", "b/old-in.snk has no")]
    {
        sandbox.write("b/old-in.snk", input).write("b/old-ref.snk", input);
        sandbox.snake(&grade).refuses(&[cause, "r.toml:2"]);
        sandbox.snake(&["grade", "--autograder", "a.zip", "--rubric", "r.toml"]).refuses(&[cause]);
    }
}

#[test]
fn a_pair_of_another_edition_costs_nobody_a_point() {
    let sandbox = Sandbox::new();
    sandbox.write("r.toml", "[[boards]]\nfolder = 'b'\npoints = 5\nvisibility = 'hidden'");
    sandbox
        .write("b/a-in.snk", "#d> #\n")
        .write("b/a-ref.snk", "# d>#\n")
        .submit("ann", PRINT_ROWS);
    crate::c_project::write("sp22", &[], &sandbox.path("old"));
    let grade = |args: &str| sandbox.shell(&format!("$SNAKE grade --rubric r.toml {args}"));
    assert_eq!(grade("old --starter old --json").json(0)["submissions"][0]["score"], 105.0);

    let cause = "b/a-ref.snk is right only by the rules of Spring 2022";
    grade("--autograder a.zip --starter ann").refuses(&[cause]);
    let run = grade("ann");
    assert_says(run.exits(2), &["not graded"]);
    assert_says(&run.stderr, &[cause]);
    sandbox.write("b/b-in.snk", "#dD #\n").write("b/b-ref.snk", "# dD#\n");
    grade("old").refuses(&["b/b-ref.snk is for another edition", cause]);
}
