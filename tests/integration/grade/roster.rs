//! Scores and feedback that a site takes back.

use super::submission::{PRINT_ROWS, game_c, game_h};
use crate::support::{Run, Sandbox, assert_says};

const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Lab (10),Project 1 (11),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,100.00,(read only)
\"Ames, Zoë\",41,42,zoe,A,4.50,,90
\"Lin, Bo\",42,41,bo,A,=1,55,
\"Ng, Cy\",43,007,cy,A,,EX,
";

const MOODLE: &str = "\
Identifier,Full name,Email address,Group,Grade,Maximum Grade,Feedback comments
Participant 77,Zoë O'Ames,zoe@example.edu,Red,,100.00,\"two
lines\"
Participant 78,Bo Lin,bo@example.edu,Red,,100.00,
Participant 5,Cy Ng,cy@example.edu,Blue,,100.00,
";

/// A class of these `files`. Each `game.c` is worth 8 points.
fn class(files: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for file in files {
        sandbox.write(&format!("class/{file}"), game_c(PRINT_ROWS));
    }
    sandbox.write("starter/game.h", game_h());
    sandbox
}

fn grade(sandbox: &Sandbox, options: &str) -> Run {
    let command = "$SNAKE grade class --starter starter --roster r.csv --gradebook g.csv";
    sandbox.shell(&format!("{command} {options}"))
}

#[test]
fn canvass_gradebook_comes_back_with_only_the_scores_changed() {
    let sandbox = class(&["ameszoë_41_900_game.c", "linbo_42_901_a.txt", "team_7_99_902_game.c"]);
    sandbox.write("r.csv", CANVAS);
    grade(&sandbox, "").refuses(&["several assignments", "Lab (10); Project 1 (11)", "--column"]);
    grade(&sandbox, "--column lab").refuses(&["out of 5 points, and the rubric out of 100"]);
    grade(&sandbox, "--column ID").refuses(&["cannot take scores"]);

    let run = grade(&sandbox, "--column 'project 1' --feedback notes");
    assert_says(
        run.exits(1),
        &["not in the roster team_7 (99)", "1 student in the roster Ng, Cy 43"],
    );
    let filled = format!("\u{FEFF}{}", CANVAS.replace("4.50,,", "4.50,8,"));
    assert_eq!((sandbox.read("g.csv"), sandbox.read("r.csv")), (filled.clone(), CANVAS.into()));
    assert_eq!(
        sandbox.names_in("notes"),
        ["ameszoë_41_900_feedback.txt", "linbo_42_901_feedback.txt", "team7_99_902_feedback.txt"]
    );

    // A regrade goes on from that file, and any other file is left alone.
    sandbox.write("class/linbo_42_903_game.c", "not C");
    grade(&sandbox, "--column 'project 1' --student 'Bo Lin'").exits(1);
    assert_eq!(sandbox.read("g.csv"), filled.replace("=1,55", "=1,0"));
    sandbox.write("g.csv", CANVAS.replace("4.50", "5"));
    grade(&sandbox, "--column 'project 1'").refuses(&["g.csv, which is not this roster"]);
    let run = sandbox.shell("$SNAKE grade class --roster r.csv --gradebook r.csv");
    run.refuses(&["which this command reads"]);
    sandbox.shell("$SNAKE grade class --gradebook r.csv").refuses(&["may have scores"]);
}

#[test]
fn moodles_worksheet_is_matched_by_participant_or_by_group() {
    let sandbox = class(&["Zoë OAmes_77_assignsubmission_file/game.c"]);
    sandbox.write("r.csv", MOODLE);
    grade(&sandbox, "--feedback notes").exits(1);
    assert_eq!(sandbox.read("g.csv")[3..], MOODLE.replacen("Red,", "Red,8", 1));
    assert_eq!(sandbox.names_in("notes"), ["Zoë OAmes_77_assignfeedback_file_feedback.txt"]);

    // The group's number is another student's, and a list of users has other numbers still.
    let sandbox = class(&["Red_5_assignsubmission_file/game.c"]);
    sandbox.write("r.csv", "id,name\n5,Cy Ng\n");
    grade(&sandbox, "").refuses(&["no submission is by a student in the roster", "worksheet"]);
    sandbox.write("r.csv", MOODLE);
    grade(&sandbox, "").exits(1);
    assert_eq!(sandbox.read("g.csv")[3..], MOODLE.replace("Red,", "Red,8"));
}

#[test]
fn any_list_with_ids_or_emails_gets_a_column_however_it_was_saved() {
    let metadata = "\
a: {submitters: [{name: Ann, sid: '1'}, {name: Bo, email: BO@example.edu}]}
b: {submitters: [{name: Cy, sid: '3', email: di@example.edu}]}
c: {submitters: [{name: Ed, sid: '5'}]}
d: {submitters: [{name: Ed, sid: '5'}]}";
    let sandbox = class(&["a/game.c", "b/game.c", "c/game.c", "d/notes.txt"]);
    sandbox.write("class/submission_metadata.yml", metadata);
    let roster = "SID,E-mail\n1,\n2,bo@example.edu\n3,\n4,di@example.edu\n5,\n";
    let filled = "SID,E-mail,score\n1,,8\n2,bo@example.edu,8\n3,,\n4,di@example.edu,\n5,,\n";
    let from_excel = format!("\u{FEFF}{}", roster.replace(',', ";").replace('\n', "\r\n;\r\n"));
    for saved in [roster, &from_excel] {
        sandbox.write("r.csv", saved).write("g.csv", "");
        let doubts = ["may be 3 or 4 di@example.edu in the roster", "5 has several submissions"];
        let run = grade(&sandbox, "");
        assert_says(run.exits(1), &doubts);
        assert!(!run.stdout.contains("No submission was found"), "{run:?}");
        assert_eq!(sandbox.read("g.csv"), filled);
    }
    sandbox.write("r.csv", b"id,name\n1,Zo\xEB\n");
    grade(&sandbox, "").refuses(&["cannot read r.csv", "CSV UTF-8"]);
    sandbox.shell("$SNAKE grade class --gradebook r.csv").refuses(&["cannot read r.csv"]);
    sandbox.write("r.csv", "name\nAnn\n");
    grade(&sandbox, "").refuses(&["its columns are name", "`id` or `email`"]);
}

#[test]
fn groups_that_differ_only_in_their_signs_are_kept_apart() {
    let roster = MOODLE.replace("Red", "Team 1.1").replace("Blue", "Team 11");
    let sandbox = class(&["Team 1.1_5_assignsubmission_file/game.c"]);
    sandbox.write("r.csv", &roster);
    assert_says(grade(&sandbox, "").exits(1), &["1 student in the roster Participant 5"]);
    assert_eq!(sandbox.read("g.csv")[3..], roster.replace("1.1,", "1.1,8"));

    sandbox.write("r.csv", roster.replace("1.1", "1/1")).write("g.csv", "");
    assert_says(grade(&sandbox, "").exits(1), &["in the roster, so no score was entered"]);
}

#[test]
fn an_earlier_file_does_not_undo_a_change_on_the_site() {
    let sandbox = class(&["ann/game.c", "bo/game.c"]);
    sandbox.write("g.csv", "id,score\nann,78\nbo,50\n");
    sandbox.write("r.csv", "id,score\nann,95\nbo,50.00\n");
    sandbox.shell("touch -t 202001010000 g.csv").exits(0);
    grade(&sandbox, "--student bo").refuses(&["78 for ann; the newer roster has 95"]);

    // An older roster has what was there before the first run.
    sandbox.shell("touch -t 201901010000 r.csv").exits(0);
    let run = grade(&sandbox, "--student bo");
    assert_says(&run.stderr, &["g.csv has 1 new score under `score`, and 1 from before"]);
    assert_eq!(sandbox.read("g.csv"), "id,score\nann,78\nbo,8\n");
}

#[test]
fn lost_zeros_and_a_smaller_maximum_are_named() {
    let sandbox = class(&["007/game.c", "8/game.c"]);
    sandbox.write("r.csv", "id\n7\n8\n");
    assert_says(grade(&sandbox, "").exits(1), &["only without its leading zeros"]);
    assert_eq!(sandbox.read("g.csv"), "id,score\n7,\n8,8\n");
    sandbox.write("r.csv", "Username,P1 [Total Pts: 50 Score] |123\n8,\n");
    grade(&sandbox, "--column P1").refuses(&["out of 50 points"]);
}
