//! A second run loses nothing that the first one wrote.

use super::submission::PRINT_ROWS;
use crate::support::{Sandbox, assert_says};

fn export(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    let mut metadata = String::new();
    for (number, name) in names.iter().enumerate() {
        metadata +=
            &format!("s{number}:\n  :submitters:\n  - :name: {name}\n    :sid: 0{number}\n");
        sandbox.write(&format!("export/s{number}/notes.txt"), "");
    }
    sandbox.write("export/submission_metadata.yml", metadata);
    sandbox
}

#[test]
fn a_regrade_changes_only_its_own_students_row_and_file() {
    let sandbox = export(&["Ann Lee", "Ann Lee", "王芳"]);
    sandbox.submit("export/s0", PRINT_ROWS);
    let grade = |options: &str| {
        sandbox.shell(&format!("$SNAKE grade export --csv s.csv --feedback notes {options}"))
    };
    let scores = || Vec::from_iter(sandbox.rows("s.csv").iter().map(|row| row[..5].join("|")));
    grade("--junit j.xml").exits(1);
    let first = sandbox.read("notes/Ann Lee_00.txt");
    assert!(sandbox.read("s.csv").starts_with('\u{FEFF}'));

    sandbox.submit("export/s1", "not C");
    assert_says(&grade("--student 01").stderr, &["s.csv keeps 2 rows"]);
    let expected = ["s0|Ann Lee|00||8", "s1|Ann Lee|01||0", "s2|王芳|02||"];
    assert_eq!(scores(), expected);
    assert_eq!(sandbox.names_in("notes"), ["Ann Lee_00.txt", "Ann Lee_01.txt", "王芳_02.txt"]);
    assert_says(&sandbox.read("notes/Ann Lee_01.txt"), &["not C"]);
    grade("--student 01 --junit j.xml").refuses(&["j.xml, which has a whole class"]);

    // A submission that can no longer be graded keeps its score.
    sandbox.shell("rm export/s0/game.c").exits(0);
    assert_says(
        &grade("").stderr,
        &["s.csv keeps the earlier 8 for Ann Lee, which was not graded"],
    );
    assert_eq!(scores(), expected);
    assert_eq!(sandbox.read("notes/Ann Lee_00.txt"), first);

    let with_notes = sandbox.read("s.csv").replace('\n', ",mine\n");
    sandbox.write("s.csv", &with_notes);
    grade("").refuses(&["s.csv, which has other columns"]);
    assert_eq!(sandbox.read("s.csv"), with_notes);
}

#[test]
fn partners_keep_their_row_in_any_order() {
    let sandbox = Sandbox::new();
    let (ann, bo) = ("{sid: '1', email: a@example.edu}", "{email: b@example.edu}");
    let bo_with_an_id = bo.replace('{', "{sid: '2', ");
    for (folder, body, partners) in
        [("s1", "", [ann, bo]), ("s2", PRINT_ROWS, [&bo_with_an_id, ann])]
    {
        let metadata = format!("{folder}: {{submitters: [{}]}}", partners.join(", "));
        sandbox.shell("rm -rf e").exits(0);
        sandbox.submit(&format!("e/{folder}"), body).write("e/submission_metadata.yml", metadata);
        let run = sandbox.shell("$SNAKE grade e --csv s.csv --gradebook g.csv");
        assert_eq!(run.stderr.contains("where it had 0"), folder == "s2");
    }
    let scores = |file| Vec::from_iter(sandbox.rows(file).iter().map(|row| row[4].clone()));
    assert_eq!(scores("s.csv"), ["8"]);
    assert_eq!(scores("g.csv"), ["8", "8"]);
}

#[test]
fn a_folder_that_everyone_has_is_not_regraded_under_that_name() {
    let sandbox = Sandbox::new();
    sandbox.write("c/ann/p/game.c", "?").write("c/bo/p/game.c", "?");
    sandbox.shell("$SNAKE grade c/*/p --csv s.csv").exits(1);
    sandbox.shell("$SNAKE grade c/bo/p --csv s.csv").refuses(&["as bo/p", "add --student"]);
    sandbox.shell("$SNAKE grade c/*/p --student bo --csv s.csv").exits(1);
    assert_eq!(sandbox.rows("s.csv").len(), 2);
}

#[test]
fn a_name_is_found_by_whole_words_in_any_spelling() {
    let sandbox = export(&["Joanna Leeds", "José Núñez", "José Núñez García"]);
    for (who, id) in [("Jose Nunez", "01"), ("nunez, JOSÉ", "01"), ("garcia", "02")] {
        let run = sandbox.snake(&["grade", "export", "--json", "--student", who]);
        assert_eq!(run.json(1)["submissions"][0]["students"][0]["id"], id);
    }
    let run = sandbox.snake(&["grade", "export", "--student", "Ann Lee"]);
    run.refuses(&["none of the 3", "similar: Joanna Leeds"]);
}

#[test]
fn another_sections_namesake_does_not_take_a_row() {
    let sandbox = Sandbox::new();
    for folder in ["s1/lee", "s1/kim", "s2/lee", "s2/max"] {
        sandbox.submit(folder, if folder == "s1/lee" { PRINT_ROWS } else { "not C" });
    }
    let grade =
        |what: &str| sandbox.shell(&format!("$SNAKE grade {what} --csv s.csv --feedback f"));
    grade("s1").exits(1);
    let first = (sandbox.read("s.csv"), sandbox.read("f/lee.txt"));
    grade("s2").refuses(&["a row for lee, who may be someone else", "has kim, and not max"]);
    assert_eq!((sandbox.read("s.csv"), sandbox.read("f/lee.txt")), first);

    // A class that has only grown is the same class.
    sandbox.submit("s1/max", "not C");
    grade("s1").exits(1);
    assert_eq!(sandbox.rows("s.csv").len(), 3);
}

#[test]
fn a_new_upload_to_canvas_replaces_the_feedback_on_the_old_one() {
    let sandbox = Sandbox::new();
    let upload = |name: &str| {
        sandbox.shell("rm -rf class").exits(0);
        sandbox.write("class/ann_41_900_game.c", "?").write(&format!("class/{name}"), "?");
        sandbox.shell("$SNAKE grade class --feedback notes").exits(1);
        sandbox.names_in("notes")
    };
    let (ann, mine) = ("ann_41_900_feedback.txt", "bo_42_899_feedback.txt");
    assert_eq!(upload("bo_42_901_game.c"), [ann, "bo_42_901_feedback.txt"]);
    assert_eq!(upload("bo_42_902_game.c"), [ann, "bo_42_902_feedback.txt"]);
    // An upload that cannot be graded replaces nothing, and a grader's own file is never removed.
    assert_eq!(upload("bo_42_903_notes.txt"), [ann, "bo_42_902_feedback.txt"]);
    sandbox.write(&format!("notes/{mine}"), "Well done.");
    assert_eq!(upload("bo_42_904_game.c"), [ann, mine, "bo_42_904_feedback.txt"]);
}
