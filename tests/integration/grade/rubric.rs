//! A rubric's points, its boards, and mistakes in it.

use serde_json::json;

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
    assert_eq!(sandbox.rows("s.csv")[0].join(","), "ann,,,,7.5,107.5,0,0,2.5,0,0,0,0,0,5,");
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
}
