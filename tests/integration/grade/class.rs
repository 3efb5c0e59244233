//! `snake grade` on many submissions.

use std::fs::{self, File};
use std::io::Write;

use serde_json::json;
use zip::write::SimpleFileOptions;

use super::submission::{PRINT_ROWS, game_c, game_h};
use crate::support::{Sandbox, assert_says};

const ROSTER: &str = "\
submission_1:
  :submitters:
  - :name: Zoë Ames
    :sid: '007'
    :email: zoe@example.edu
  - :name: Bo Lin
    :sid: '8'
    :email: bo@example.edu
submission_2:
  :submitters:
  - :name: \"=1+1\\e[2J\"
    :sid: '9'
";

fn zip(sandbox: &Sandbox, name: &str, files: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(File::create(sandbox.path(name)).unwrap());
    for (path, text) in files {
        match text.strip_prefix("link to ") {
            Some(target) => zip.add_symlink(*path, target, SimpleFileOptions::default()).unwrap(),
            None => {
                zip.start_file(*path, SimpleFileOptions::default()).unwrap();
                zip.write_all(text.as_bytes()).unwrap();
            }
        }
    }
    zip.finish().unwrap();
}

#[test]
fn each_submission_gets_a_row_out_of_the_same_total() {
    let sandbox = Sandbox::new();
    sandbox.submit("class/ann", PRINT_ROWS).submit("class/ben", "not C");
    sandbox.submit("class/cat", "for (;;) puts(\"flood\");").submit("class/dan", "for (;;) {}");
    sandbox.write("class/eve/notes.txt", "").write("class/README", "");
    let run = sandbox.shell("$SNAKE grade class/* --csv s.csv --feedback notes --junit j.xml");
    let table = "\
        submission 1 2 3 4 5 6 7 score
        out of 10 8 8 34 16 12 12 100
        ann 0 0 8 0 0 0 0 8
        ben 0 0 0 0 0 0 0 0 does not compile
        cat 0 0 0 0 0 0 0 0
        dan 0 0 0 0 0 0 0 0
        eve 0 0 0 0 0 0 0 0 there is no game.c or state.c
        5 submissions: mean 1.6, median 0, 0 with full points";
    assert_says(run.exits(1), &[table, "2 print_board: hang", "1 the build: compile"]);
    assert_says(&run.stderr, &["class/README is neither a folder nor a zip, so it was left out"]);

    assert!(
        sandbox
            .read("s.csv")
            .starts_with(r#""folder","name","id","email","score","max_score","task_1""#)
    );
    let rows = sandbox.rows("s.csv");
    assert_eq!(rows[0].join(","), "ann,,,,8,100,0,0,8,0,0,0,0,");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row[5])), ["100"; 5]);

    assert_eq!(sandbox.names_in("notes"), ["ann.txt", "ben.txt", "cat.txt", "dan.txt", "eve.txt"]);
    assert_says(&sandbox.read("notes/ann.txt"), &["8 of 100 points", "print_board passed"]);
    assert_says(&sandbox.read("notes/ben.txt"), &["game.c:15", "not C"]);
    assert!(sandbox.read("notes/cat.txt").len() < 5000);

    let xml = sandbox.read("j.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let root = xml.root_element();
    assert_eq!((root.attribute("tests"), root.attribute("failures")), (Some("35"), Some("34")));
}

#[test]
fn an_export_gives_the_same_rows_zipped_or_not() {
    let sandbox = Sandbox::new();
    let game = game_c(PRINT_ROWS);
    let files = [
        ("top/submission_metadata.yml", ROSTER),
        ("top/submission_1/game.c", &game),
        ("top/submission_1/game.h", "#error the student changed a given file"),
        ("top/submission_3/notes.txt", ""),
        ("__MACOSX/top/._submission_1", ""),
    ];
    zip(&sandbox, "export.zip", &files);
    for (path, text) in files {
        sandbox.write(&format!("unpacked/{path}"), text);
    }
    // A starter that is a finished project must not earn anyone its points.
    sandbox.write("starter/src/game.h", game_h()).write("starter/src/game.c", &game);
    for export in ["export.zip", "unpacked"] {
        let run =
            sandbox.snake(&["grade", export, "--starter", "starter", "--csv", "s.csv", "--json"]);
        let student = json!({ "name": "Bo Lin", "id": "8", "email": "bo@example.edu" });
        assert_eq!(run.json(1)["submissions"][0]["students"][1], student);
        assert_eq!(
            Vec::from_iter(sandbox.rows("s.csv").iter().map(|row| row[..5].join("|"))),
            [
                "submission_1|Zoë Ames, Bo Lin|007, 8|zoe@example.edu, bo@example.edu|8",
                "submission_2|'=1+1␛[2J|9||0",
                "submission_3||||0"
            ]
        );
    }
    let run = sandbox.shell("$SNAKE grade unpacked/top/*");
    assert_says(run.exits(1), &["Zoë Ames, Bo Lin 0 0 0 0 0 0 0 0 does not compile"]);
    sandbox.write("unpacked/top/submission_metadata.yml", "a: [\n");
    sandbox.snake(&["grade", "unpacked/top"]).refuses(&["submission_metadata.yml", "line 1"]);
}

#[test]
fn an_archive_reaches_nothing_outside_and_is_read_within_limits() {
    let sandbox = Sandbox::new();
    sandbox.submit("other", PRINT_ROWS);
    let outside = sandbox.path("escaped.c").display().to_string();
    let link = format!("link to {}", sandbox.path("other/game.c").display());
    let files = [
        ("submission_metadata.yml", "../other:\n  :submitters: []\n"),
        ("a/../../escaped.c", "x"),
        (&outside, "x"),
        ("b/game.c", &link),
        ("b/game.h", ""),
        ("c/game.c", &" ".repeat(2 << 20)),
    ];
    zip(&sandbox, "export.zip", &files);
    sandbox.snake(&["grade", "export.zip", "--csv", "s.csv"]).exits(1);
    let rows = sandbox.rows("s.csv");
    assert_eq!([&rows[0][0], &rows[0][13]], ["b", "there is no game.c or state.c"]);
    assert_says(&rows[1][13], &["c/game.c: it is larger than 1 MiB"]);
    assert!(rows.iter().all(|row| row[4] == "0"));
    assert_eq!(sandbox.names(), ["export.zip", "other", "s.csv"]);

    sandbox.write("broken.zip", "PK");
    sandbox.snake(&["grade", "broken.zip"]).refuses(&["cannot read broken.zip"]);
    assert_says(
        sandbox.shell("mkdir empty; $SNAKE grade broken.zip empty").exits(1),
        &["2 submissions"],
    );
}

#[test]
fn a_folder_of_projects_is_a_class() {
    let sandbox = Sandbox::new();
    sandbox.write("class/a/game.c", "?").write("class/b/proj1/src/game.c", "?");
    sandbox.snake(&["grade", "class", "--csv", "s.csv"]).exits(1);
    assert_eq!(Vec::from_iter(sandbox.rows("s.csv").iter().map(|row| &row[0])), ["a", "b"]);
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    let names = ["=cmd()", "a\x1b[2J\n<b>&\"", "-rf", "A b", "a_b"];
    names.iter().for_each(|name| fs::create_dir(sandbox.path(name)).unwrap());
    let options =
        ["grade", "--color=always", "--csv=s.csv", "--junit=j.xml", "--feedback=out", "--"];
    assert!(!sandbox.snake(&[&options[..], &names].concat()).exits(1).contains("\x1b[2J"));
    let cells = Vec::from_iter(sandbox.rows("s.csv").into_iter().map(|row| row[0].clone()));
    assert_eq!(cells, ["'=cmd()", "a␛[2J␊<b>&\"", "'-rf", "A b", "a_b"]);
    let xml = sandbox.read("j.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    assert!(xml.descendants().any(|node| node.attribute("name") == Some("a␛[2J␊<b>&\"")));
    let files = ["A_b.txt", "_cmd__.txt", "_rf.txt", "a__2J__b___.txt", "a_b-2.txt"];
    assert_eq!(sandbox.names_in("out"), files);
}
