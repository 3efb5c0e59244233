//! `snake grade` on many submissions.

use std::fs::{self, File};
use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::submission::{PRINT_ROWS, game_c, game_h};
use crate::support::{SNAKE, Sandbox, assert_says};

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

fn file_names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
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

    assert_eq!(
        file_names(&sandbox, "notes"),
        ["ann.txt", "ben.txt", "cat.txt", "dan.txt", "eve.txt"]
    );
    assert_says(&sandbox.read("notes/ann.txt"), &["8 of 100 points", "print_board passed"]);
    assert_says(&sandbox.read("notes/ben.txt"), &["game.c:13", "not C"]);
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
    assert_eq!(file_names(&sandbox, "out"), files);
}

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

#[test]
fn a_breakdown_is_marked_and_its_cause_goes_to_the_grader_alone() {
    // The driver's exit code 4 means that the machine is at fault.
    let main = r#"
        #include <stdio.h>
        #include <unistd.h>
        #include "game.h"
        __attribute__((constructor)) static void tell(void) { fputs("a hidden board", stderr); _exit(4); }
        int main(int count, char **words) { print_board(NULL, stdout); }
    "#;
    let sandbox = Sandbox::new();
    sandbox.submit("ann", PRINT_ROWS).write("ann/snake.c", main).write("ben/notes", "");
    let run = sandbox.snake(&["grade", "ann", "ben", "--feedback", "."]);
    assert_says(run.exits(2), &["not graded: grading broke down", "2 submissions"]);
    assert_says(&run.stderr, &["ann was not graded", "a hidden board"]);
    assert!(!sandbox.read("ann.txt").contains("a hidden board"));
}

#[test]
fn finished_results_outlast_an_interrupt() {
    let sandbox = Sandbox::new();
    let stall = "signal(SIGALRM, SIG_IGN); sleep(60);";
    sandbox.write("a/notes", "").submit("b", stall).write("c/notes", "").write("tmp/keep", "");
    let mut command = sandbox.command(SNAKE);
    command.args(["grade", "a", "b", "c", "-j1", "--csv=s.csv", "--feedback=out"]);
    command.env("TMPDIR", sandbox.path("tmp")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    while !sandbox.path("out/a.txt").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    sandbox.shell(&format!("kill -INT {}", child.id())).exits(0);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), None);
    assert_says(&String::from_utf8_lossy(&output.stderr), &["stopped with 1 of 3 graded"]);
    assert_eq!(Vec::from_iter(sandbox.rows("s.csv").iter().map(|row| &row[0])), ["a"]);
    assert_eq!(file_names(&sandbox, "tmp"), ["keep"]);
}
