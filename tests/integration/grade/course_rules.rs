//! What the course's own build and rules would reject.

use serde_json::{Value, json};

use super::project::{function, grade, project, replace, that_are};
use super::submission::PRINT_ROWS;
use crate::support::{Sandbox, assert_says};

#[test]
fn what_the_courses_build_rejects_is_a_finding_that_costs_no_points() {
    let sandbox = Sandbox::new();
    let table = [
        ("uint rows = 0; (void)rows;", Some("uint")),
        ("if (pow(game->num_rows, 2) < 0) return;", Some("`pow` is in the maths library")),
        ("free(strdup(game->board[0]));", Some("`strdup` is not declared")),
        ("if (is_tail('#')) puts(\"?\");", Some("`is_tail` is used, and defined nowhere")),
        // An undeclared function that returns an int works in the course's build.
        ("(void)fileno(fp);", None),
    ];
    let headers =
        "#include <math.h>\n#include <stdlib.h>\n#include <string.h>\n#include \"game.h\"";
    for (number, (line, _)) in table.iter().enumerate() {
        let game = format!(
            "{headers}\nvoid print_board(game_t *game, FILE *fp) {{\n{line}\n{PRINT_ROWS}\n}}\n"
        );
        sandbox.submit(&number.to_string(), "").write(&format!("{number}/game.c"), game);
    }
    let report = sandbox.shell("$SNAKE grade --json *").json(1);
    for (submission, (line, message)) in report["submissions"].as_array().unwrap().iter().zip(table)
    {
        let finding = &submission["findings"][0];
        assert_eq!(submission["score"], 8.0, "{line}: {submission:#}");
        assert_eq!(finding.is_null(), message.is_none(), "{line}: {finding}");
        if let Some(message) = message {
            assert_eq!((&finding["kind"], &finding["line"]), (&json!("course-build"), &json!(6)));
            assert_says(finding["message"].as_str().unwrap(), &[message]);
        }
    }
}

#[test]
fn a_full_score_that_the_course_would_reject_is_no_pass() {
    let sandbox = project("current", &[]);
    replace(&sandbox, "p/src/game.c", "unsigned int tails = 0;", "uint tails = 0;");
    let run = sandbox.snake(&["grade", "p"]);
    let end =
        ["The course's own build would reject this project", "uint tails", "100 of 100 points"];
    assert_says(run.exits(1), &end);
}

#[test]
fn a_changed_given_file_is_named_and_main_is_not_blamed() {
    let sandbox = project("current", &[]);
    replace(&sandbox, "p/src/snake_utils.c", "seed = 1;", "seed = 61;");
    // This is the sum of "#\n".
    let sum = "552dacb15f2019c8f3f74c55befa242c";
    let names = ["src/snake_utils.c", "same.snk", "crlf.snk", "missing.snk"];
    let lines = String::from_iter(names.map(|name| format!("    \"{name}\": \"{sum}\",\n")));
    sandbox.write("p/tools/check_hashes.py", format!("open('ran', 'w')\nsums = {{\n{lines}}}\n"));
    sandbox.write("p/same.snk", "#\n").write("p/crlf.snk", "#\r\n");

    let grade = grade(&sandbox);
    assert!(that_are(&grade, "failed").is_empty(), "{grade:#}");
    assert_eq!(function(&grade, "main")["blocked_by"], json!(["src/snake_utils.c"]));
    assert_eq!(grade["findings"][0]["file"], "src/snake_utils.c");
    let kinds = Value::from_iter(
        grade["warnings"].as_array().unwrap().iter().map(|warning| warning["kind"].clone()),
    );
    assert_eq!(kinds, json!(["changed-file", "no-fgets"]));
    assert!(grade["warnings"][0]["message"].as_str().unwrap().ends_with("file: src/snake_utils.c"));
    assert_eq!(sandbox.names(), ["p"]);
}
