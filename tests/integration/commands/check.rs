//! `snake check`.

use crate::support::{Sandbox, assert_says, board};

/// Each problem as `code@line:column`.
fn problems(text: impl AsRef<[u8]>, args: &[&str]) -> Vec<String> {
    let run = Sandbox::new().snake_with_input(&[&["check", "--json"], args].concat(), text);
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let problems = report["files"][0]["problems"].as_array().unwrap().iter();
    problems
        .map(|p| format!("{}@{}:{}", p["code"].as_str().unwrap(), p["line"], p["column"]))
        .collect()
}

#[test]
fn every_error_is_reported() {
    let text = board("#########|#d> ?  !#|#d>v dVD#|# ^< s  #|#  d>>D #|#########");
    let errors = [
        "broken-snake@2:3",
        "character@2:5",
        "character@2:8",
        "character@3:7",
        "loop@4:3",
        "merge@5:5",
    ];
    assert_eq!(problems(text, &[])[..6], errors);
}

#[test]
fn old_mac_line_ends_are_one_error() {
    assert_eq!(problems("###\r# #\r###\r", &[]), ["lone-cr@1:4"]);
}

#[test]
fn a_title_is_one_error() {
    assert_eq!(problems(board("My board was good|#####|#d>D#|#####"), &[]), ["character@1:1"]);
}

#[test]
fn each_breach_of_the_contract_is_a_warning() {
    let clean = board("######|#d>D #|######");
    for (text, expected) in [
        (clean.replace('\n', "\r\n"), "line-ends@1:7"),
        (clean.trim_end().to_owned(), "line-ends@3:7"),
        (format!("{clean}\n"), "padding@4:1"),
        (clean.replacen('\n', " \n", 1), "padding@1:7"),
        (board(" ######| #d>D #| ######"), "padding@1:1"),
        (format!("\u{FEFF}{clean}"), "encoding@1:1"),
        (clean.replace(' ', "\u{A0}"), "encoding@2:5"),
        (board("#### #|#d>D #|######"), "wall-gap@1:5"),
        (board("######|#d>D  |######"), "wall-gap@2:6"),
        (board("######|#d>D #|####"), "wall-gap@2:5"),
        (board("######|#dD  #|######"), "short-snake@2:2"),
        (board("######|#d>x #|######"), "dead-snake@2:4"),
        (board("######|# >>D#|######"), "stray-cell@2:3"),
        (board("######|#d>D*#|######"), "fruit@2:5"),
    ] {
        assert_eq!(problems(&text, &[]), [expected], "{text}");
    }
    assert_eq!(
        problems(board("#####|#d>v#|# ^<#|#####"), &["--edition", "sp22"]),
        ["head-faces-body@3:3"]
    );
}

#[test]
fn a_notch_in_the_outline_is_no_gap() {
    assert!(problems(board("#######|#d>D  #|# ### #|### ###"), &[]).is_empty());
}

#[test]
fn exit_codes_follow_the_worst_file() {
    let sandbox = Sandbox::new();
    sandbox.write("good", board("#####|#d>D#|#####")).write("odd", "dD\n").write("bad", "d\n");
    assert_eq!(sandbox.snake(&["check", "--strict", "good"]).exits(0), "good: ok\n");
    sandbox.snake(&["check", "good", "odd"]).exits(0);
    sandbox.snake(&["check", "--strict", "odd", "good"]).exits(1);
    sandbox.snake(&["check", "bad", "good"]).exits(1);
    assert_says(sandbox.snake(&["check", "missing", "good"]).exits(2), &["good: ok"]);
}

#[test]
fn a_flood_of_problems_is_capped_and_counted() {
    let length = 100_000;
    let text = format!("#{}##\n#{}D#\n", "s".repeat(length), ">".repeat(length));
    let run = Sandbox::new().snake_with_input(&["check"], text);
    assert_eq!(run.exits(1).matches("error: ").count(), 20);
    assert_says(&run.stdout, &["99999 errors", "not shown"]);
}

#[test]
fn a_folder_stands_for_the_boards_in_it() {
    let sandbox = Sandbox::new();
    let good = board("#####|#d>D#|#####");
    sandbox.write("b/a-in.snk", &good).write("b/B.TXT", &good).write("b/c.snk", "#d> #\n");
    sandbox.write("b/._a-in.snk", "\0").write("b/snake.c", "").write("b/old.snk/x", "");
    let json = sandbox.snake(&["check", "--json", "b"]).json(1);
    let each = json["files"].as_array().unwrap().iter();
    let each =
        each.map(|file| format!("{} {}", &file["file"].as_str().unwrap()[2..], file["errors"]));
    assert_eq!(Vec::from_iter(each), ["B.TXT 0", "a-in.snk 0", "c.snk 1"]);
    sandbox.snake(&["check", "b/old.snk"]).refuses(&["has no .snk or .txt file"]);
    for arguments in [["diff", "b", "b/c.snk"], ["diff", "b/c.snk", "b"]] {
        sandbox.snake(&arguments).refuses(&["b is a folder", "snake test DIR"]);
    }
}
