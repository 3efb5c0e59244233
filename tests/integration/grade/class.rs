//! `snake grade` on many submissions.

use std::fs;

use serde_json::json;

use super::submission::{LACKS, PRINT_ROWS, game_c, game_h, zip};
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
  :created_at: 2026-04-26 17:34:00.861687000 Z
submission_2:
  :submitters:
  - :name: \"=1+1\\e[2J\"
    :sid: '9'
";

#[test]
fn each_submission_gets_a_row_out_of_the_same_total() {
    let sandbox = Sandbox::new();
    sandbox.submit("class/ann", PRINT_ROWS).submit("class/ben", "not C");
    sandbox.submit("class/cat", "for (;;) puts(\"flood\");").submit("class/dan", "for (;;) {}");
    sandbox.write("class/eve/notes.txt", "");
    let run = sandbox.shell("$SNAKE grade class/* --csv s.csv --feedback notes --junit j.xml");
    let table = "\
        submission 1 2 3 4 5 6 7 score
        out of 10 8 8 34 16 12 12 100
        ann 0 0 8 0 0 0 0 8
        ben 0 0 0 0 0 0 0 0 does not compile
        cat 0 0 0 0 0 0 0 0
        dan 0 0 0 0 0 0 0 0
        eve - - - - - - - - not graded
        4 of 5 submissions graded: mean 2, median 0, 0 with full points";
    assert_says(run.exits(1), &[table, "print_board: hang", "1 the build: compile"]);
    assert_says(&run.stdout, &["need a person there is no game.c or state.c; found notes.txt eve"]);
    assert_says(&run.stderr, &["found 5 submissions"]);

    assert!(
        sandbox
            .read("s.csv")
            .starts_with(r#""folder","name","id","email","score","max_score","task_1""#)
    );
    let rows = sandbox.rows("s.csv");
    assert_eq!(rows[0].join(","), format!("ann,,,,8,100,0,0,8,0,0,0,0,{LACKS},,,0"));
    assert_eq!(rows[4][..6], ["eve", "", "", "", "", "100"]);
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
    sandbox.write("export.zip", zip(&files));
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
                "submission_2|'=1+1␛[2J|9||",
                "submission_3||||"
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
    sandbox.write("export.zip", zip(&files));
    sandbox.snake(&["grade", "export.zip", "--csv", "s.csv"]).exits(1);
    let rows = sandbox.rows("s.csv");
    assert_eq!(
        [&rows[0][0], &rows[0][13]],
        ["b", "there is no game.c or state.c; found game.c (a link), game.h"]
    );
    assert_says(&rows[1][13], &["c/game.c: it is larger than 1 MiB"]);
    assert!(rows.iter().all(|row| row[4].is_empty()));
    assert_eq!(sandbox.names(), ["export.zip", "other", "s.csv"]);

    sandbox.write("broken.zip", "PK");
    sandbox.snake(&["grade", "broken.zip"]).refuses(&["cannot read broken.zip"]);
    assert_says(
        sandbox.shell("mkdir empty; $SNAKE grade broken.zip empty").exits(1),
        &["2 submissions"],
    );
}

#[test]
fn each_student_can_be_found_and_gets_a_row() {
    let sandbox = Sandbox::new();
    sandbox
        .write("export/submission_metadata.yml", ROSTER)
        .submit("export/submission_1", PRINT_ROWS);
    sandbox.shell("$SNAKE grade export --gradebook g.csv --feedback notes").exits(1);
    let cells = |row: &Vec<String>| format!("{}|{}", row[..5].join("|"), row[14]);
    assert_eq!(
        Vec::from_iter(sandbox.rows("g.csv").iter().map(cells))[..2],
        [
            "submission_1|Zoë Ames|007|zoe@example.edu|8|2026-04-26T17:34:00Z",
            "submission_1|Bo Lin|8|bo@example.edu|8|2026-04-26T17:34:00Z"
        ]
    );
    assert_eq!(sandbox.names_in("notes").len(), 3);
    let feedback = sandbox.read("notes/Bo Lin_8.txt");
    assert!(feedback.starts_with("Zoë Ames\nBo Lin, 8, bo@example.edu\n"), "{feedback}");

    for who in [
        "export --student 007",
        "export --student BO@example.edu",
        "export --student 'ames, zoe'",
        "export/submission_1 --junit j.xml",
    ] {
        let run = sandbox.shell(&format!("$SNAKE grade {who}"));
        assert_says(
            run.exits(1),
            &["Zoë Ames, 007, zoe@example.edu Bo Lin, 8,", "8 of 100 points"],
        );
    }
    let alone = sandbox.shell("cd export/submission_1; $SNAKE grade --json");
    assert_eq!(alone.json(1)["submissions"][0]["students"][1]["id"], "8");
    sandbox.snake(&["grade", "export", "--student", "07"]).refuses(&["none of the 2", "`07`"]);
    sandbox.write("class/ann lee/game.c", "").write("class/ann wu/game.c", "");
    sandbox.snake(&["grade", "class", "--student", "ann"]).refuses(&["fits 2", "ann wu"]);
}

#[test]
fn a_replaced_header_is_named_only_if_the_build_then_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("starter/game.h", game_h());
    for (name, body) in [("ann", "EXTRA"), ("ben", PRINT_ROWS)] {
        sandbox.submit(name, body).write(&format!("{name}/game.h"), game_h() + "#define EXTRA\n");
    }
    sandbox.submit("cat", "not C").write("cat/game.h", game_h().replace('\n', "\r\n"));
    sandbox.shell("$SNAKE grade ann ben cat --starter starter --csv s.csv --feedback .").exits(1);
    assert_eq!(
        Vec::from_iter(sandbox.rows("s.csv").iter().map(|row| row[13].replace(LACKS, ""))),
        ["does not compile; the starter replaced its changed game.h; ", "", "does not compile; "]
    );
    assert_says(&sandbox.read("ann.txt"), &["your game.h differs from the course's"]);
}

#[test]
fn the_summary_keeps_causes_apart_and_names_who_made_them() {
    let sandbox = Sandbox::new();
    let skips_a_row = PRINT_ROWS.replace("= 0", "= 1");
    sandbox.submit("ann", &skips_a_row).submit("cat", &format!("\n\n{skips_a_row}"));
    sandbox.submit("ben", &PRINT_ROWS.replace("fp)", "stdout)"));
    let run = sandbox.snake(&["grade", "ann", "ben", "cat"]);
    let summary = run.exits(1).split_once("Commonest").unwrap().1;
    assert_says(
        summary,
        &["2 print_board: wrong-result", "by ann; cat 1 print_board: wrong-result"],
    );
    assert!(summary.contains("by ben\n\n"), "{summary}");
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
    let files =
        ["%2Drf.txt", "%3Dcmd%28%29.txt", "A b.txt", "a%1B%5B2J%0A%3Cb%3E%26%22.txt", "a_b.txt"];
    assert_eq!(sandbox.names_in("out"), files);
}
