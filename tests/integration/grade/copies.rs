//! Which copy in a submission is graded, and what the grader is told.

use super::submission::{PRINT_ROWS, game_c, game_h, zip};
use crate::support::{Sandbox, assert_says};

const WRONG: &str = "fputs(game->board[0], fp);";

/// The folder, the score and the remark of each row.
fn rows(sandbox: &Sandbox) -> Vec<String> {
    let cells = |row: &Vec<String>| format!("{}|{}|{}", row[0], row[4], row[13]);
    sandbox.rows("s.csv").iter().map(cells).collect()
}

#[test]
fn the_best_copy_is_graded_and_the_others_are_named() {
    let sandbox = Sandbox::new();
    sandbox.submit("class/ann", "").submit("class/ann/work", PRINT_ROWS);
    sandbox.submit("class/ben", PRINT_ROWS).submit("class/ben/starter", "");
    sandbox.submit("class/cat/a", "").submit("class/cat/b", "not C");
    sandbox.submit("class/dan/backup", WRONG);
    let project = [("p/src/game.c", game_c(PRINT_ROWS)), ("p/src/game.h", game_h())];
    sandbox.write("class/dan/new/p.zip", zip(&project)).submit("class/eve", "");
    let run = sandbox.shell("$SNAKE grade class --csv s.csv --feedback notes");
    let rows = rows(&sandbox);
    for (row, start) in rows.iter().zip([
        "ann|8|graded work/game.c, and passed over game.c (untouched); no snake.c",
        "ben|8|graded game.c, and passed over starter/game.c (untouched);",
        "cat|0|does not compile; graded b/game.c, and passed over a/game.c (untouched);",
        "dan|8|graded new/p.zip/p/src/game.c, and passed over backup/game.c (0 points);",
        "eve|0|the game's source is the untouched starter; no snake.c; no custom_tests.c",
    ]) {
        assert!(row.starts_with(start), "{row}");
    }
    let end = run.exits(1).split_once("5 rows need a person").unwrap().1;
    assert_says(end, &["no snake.c ann; ben; cat; dan; eve", "untouched starter eve"]);
    assert_says(&sandbox.read("notes/ann.txt"), &["of 2 copies, work/game.c was graded"]);
}

#[test]
fn what_may_be_a_copy_and_was_not_opened_is_named() {
    let sandbox = Sandbox::new();
    sandbox.submit("ann", WRONG).submit("ann/a/b/c/d/e/f", PRINT_ROWS);
    sandbox.write("ann/Game (1).c", "").write("ann/final.tar.gz", "").write("ann/notes.txt", "");
    sandbox.shell("$SNAKE grade ann --csv s.csv").exits(1);
    let unopened = "ann|0|did not look for a copy in a/b/c/d/e/f, Game (1).c, final.tar.gz;";
    assert_says(&rows(&sandbox)[0], &[unopened]);
}

#[test]
fn a_grader_can_choose_another_copy_for_the_same_student() {
    let sandbox = Sandbox::new();
    let folder = "class/Ann Lee_7_assignsubmission_file";
    sandbox.submit(folder, PRINT_ROWS).submit(&format!("{folder}/old"), WRONG);
    sandbox.shell("$SNAKE grade class --student 7 --copy old/ --csv s.csv").exits(1);
    let row = &sandbox.rows("s.csv")[0];
    assert_eq!(row[1..5], ["Ann Lee", "7", "", "0"]);
    assert_says(&row[13], &["graded old/game.c, and passed over game.c"]);

    let run = sandbox.shell("$SNAKE grade class --student 7 --copy new");
    run.refuses(&["no copy of the project at new", "game.c, old/game.c"]);
    sandbox.shell("$SNAKE grade class --copy old").refuses(&["say whose with --student"]);

    // Named alone, a folder with two projects would otherwise be a class.
    sandbox.submit("bo/starter", "").submit("bo/proj1", PRINT_ROWS);
    sandbox.shell("$SNAKE grade bo --copy proj1 --csv s.csv").exits(1);
    assert!(rows(&sandbox)[1].starts_with("bo|8|graded proj1/game.c"));
}

#[test]
fn hidden_boards_go_to_the_best_copy() {
    let sandbox = super::project::project("current", &[]);
    sandbox.shell("mkdir ann; mv p ann/work").exits(0);
    sandbox.submit("ann", "").write("b/one-in.snk", "####\n#dD#\n####\n");
    sandbox.write("b/one-ref.snk", "####\n#dx#\n####\n");
    sandbox.write("r.toml", "[[boards]]\nfolder = \"b\"\npoints = 5\nvisibility = \"hidden\"\n");
    let run = sandbox.shell("$SNAKE grade ann --rubric r.toml --gradescope - ");
    assert_eq!(run.json(0)["score"], 105.0);
}

#[test]
fn a_starter_decides_which_files_were_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("starter/src/game.h", game_h()).write("r.toml", "[penalties]\nchanged-file = 3");
    sandbox.submit("ann", PRINT_ROWS).write("ann/game.h", game_h().replace('\n', "\r\n"));
    sandbox.submit("ben", PRINT_ROWS).write("ben/game.h", game_h() + "// mine\n");
    sandbox.submit("cat/src", PRINT_ROWS).write("cat/Makefile", "mine");
    let scores = || {
        sandbox.shell("$SNAKE grade ann ben cat --starter starter --rubric r.toml --csv s.csv");
        Vec::from_iter(sandbox.rows("s.csv").into_iter().map(|row| row[4].clone()))
    };
    assert_eq!(scores(), ["8", "5", "8"]);
    // The course's script says which files count.
    sandbox.write("starter/tools/check_hashes.py", format!("\"Makefile\": \"{:032}\",", 0));
    assert_eq!(scores(), ["8", "8", "5"]);
}
