//! No command writes over what it reads, over another output, or over someone's work.

use crate::grade::submission::{PRINT_ROWS, game_c, game_h, zip};
use crate::support::{Sandbox, assert_says};

const BEFORE: &str = "######\n#d>D #\n######\n";
const AFTER: &str = "######\n# d>D#\n######\n";

fn with_work() -> Sandbox {
    let sandbox = Sandbox::new();
    let project = zip(&[("game.c", game_c(PRINT_ROWS)), ("game.h", game_h())]);
    sandbox.submit("class/ann", PRINT_ROWS).submit("class/ben", PRINT_ROWS);
    sandbox.write("class/ann/Makefile", "all:\n").write("class/ann/tests/notes", "mine");
    sandbox.write("zips/ann.zip", &project).write("zips/ben.zip", &project);
    sandbox.write("download.zip", zip(&[("ann.zip", &project), ("ben.zip", &project)]));
    sandbox.write("canvas/ann_41_900_data.csv", "1,2").write("canvas/ben_42_901_p.zip", &project);
    sandbox.write("late/ann/notes.txt", "sorry").submit("late/ben", "").submit("late/cat", "");
    sandbox.write("rubric.toml", "tasks.1.points = 5").write("points", "tasks.1.points = 5");
    sandbox.write("t/a-in.snk", BEFORE).write("t/a-ref.snk", AFTER).write("t/b-in.snk", BEFORE);
    sandbox.write("board.txt", BEFORE).write("board.svg", BEFORE).write("solver", "exit 1");
    sandbox
        .write("loose/abe.txt", "mine")
        .write("loose/zed.txt", "mine")
        .write("program", "\x7FELF");
    sandbox
        .write("class/ann/data.csv", "1,2")
        .write("linked/.keep", "")
        .write("pair/abe/notes", "")
        .write("pair/abe.txt", "mine");
    let links = "ln -s ../class/ann linked; ln points hard; ln -s class/ann/game.c soft.csv; ln class/ann/game.c copy
        ln -s o dangling; mkdir u; cp t/a-in.snk u; ln -s a-in.snk u/a-ref.snk";
    sandbox.shell(links).exits(0);
    sandbox
}

#[test]
fn a_refused_command_changes_no_file() {
    let sandbox = with_work();
    let state = || sandbox.shell("find . | sort; find . -type f -exec cksum {} + | sort").stdout;
    let before = state();
    for (command, cause) in [
        ("grade --csv zips/*.zip", "zips/ann.zip, which is an archive"),
        ("grade --gradescope zips/*.zip", "zips/ann.zip, which is an archive"),
        ("grade --csv canvas/*", "which a student handed in"),
        ("grade --feedback class/*", "class/ann, which is someone's work"),
        ("grade --feedback late/*", "late/ann, which is someone's work"),
        ("grade class --feedback class/", "needs a folder of its own"),
        ("grade --feedback late/[ab]*", "late/ann, which is someone's work"),
        ("grade --csv loose/*", "loose/abe.txt, which lies among the submissions"),
        ("grade pair/* --feedback pair", "belongs to pair/abe.txt"),
        ("grade class --csv class/ann/data.csv", "belongs to class"),
        ("grade linked --csv linked/ann/data.csv", "belongs to linked"),
        ("grade class --feedback class/ann/tests", "someone's work"),
        ("grade download.zip --csv download.zip", "an archive"),
        ("grade --autograder download.zip", "an archive"),
        ("grade class/ann --csv class/ann/game.c", "a source file"),
        ("grade class/ann --csv soft.csv", "a source file"),
        ("grade class/ann --csv copy", "a source file"),
        ("grade class --gradebook class/ann/tests/notes", "belongs to class"),
        ("grade class --junit rubric.toml", "a rubric"),
        ("grade class --rubric points --junit hard", "which this command reads"),
        ("grade class --csv board.txt", "a board"),
        ("grade class --csv o --junit ./t/../o", "--csv and --junit would both write"),
        ("grade class --csv o --gradebook dangling", "would both write"),
        ("grade class --csv o --feedback o", "would both write"),
        ("grade class --csv new/ann.txt --feedback new", "would both write"),
        ("grade class --json --csv -", "both write to standard output"),
        ("grade class --junit /dev/stdout --csv -", "both write to standard output"),
        ("test t --junit t/a-ref.snk", "which this command reads"),
        ("test t --junit t/b-ref.snk --bless", "would both write"),
        ("test --gradescope t/a-ref.snk -- true", "a board"),
        ("test --junit solver -- sh solver", "which this command reads"),
        ("test --junit o --gradescope o -- true", "would both write"),
        ("test --json --junit -", "both write to standard output"),
        ("test u --bless --force", "which this command reads"),
        ("render board.svg -o board.svg", "which this command reads"),
        ("update board.txt -o class/ann/game.c", "a source file"),
        ("-i board.txt -o download.zip", "an archive"),
        ("new -o rubric.toml", "a rubric"),
        ("new -o class/ann/Makefile", "a source file"),
        ("new -o program", "a program"),
    ] {
        sandbox.shell(&format!("$SNAKE {command}")).refuses(&[cause]);
        assert_eq!(state(), before, "{command}");
    }
}

#[test]
fn a_rerun_replaces_its_own_reports_even_in_the_classs_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("class/ann/notes", "").write("class/ben/notes", "");
    let reports = "--csv class/scores --junit class/all.xml --feedback class/feedback";
    for _ in 0..2 {
        sandbox.shell(&format!("$SNAKE grade --unconfined {reports} class/*")).exits(1);
        let folders =
            Vec::from_iter(sandbox.rows("class/scores").into_iter().map(|row| row[0].clone()));
        assert_eq!(folders, ["ann", "ben"]);
    }
    assert_eq!(sandbox.names_in("class/feedback"), ["ann.txt", "ben.txt"]);
}

#[test]
fn what_is_nobodys_work_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("ann/notes", "").write("ben/notes", "").submit("staff/starter", "");
    sandbox.write("fb/.gitkeep", "").write("old.csv", "old").write("out/log", "old");
    let hide = |task| format!("tasks.{task}.visibility = 'hidden'\n");
    sandbox.write("r.toml", String::from_iter((1..=7).map(hide)));
    let hidden = "--feedback fb --rubric r.toml";
    for reports in [hidden, hidden, "--feedback .", "--csv old.csv --junit out/log"] {
        sandbox.shell(&format!("$SNAKE grade --unconfined ann ben {reports}")).exits(1);
    }
    sandbox.shell("cd staff; $SNAKE grade --unconfined ../ann --feedback .").exits(1);
    assert_eq!(sandbox.rows("old.csv").len(), 2);
    sandbox.write("odd.md", "d>D \n").snake(&["update", "odd.md", "--in-place"]).exits(0);
    assert_eq!(sandbox.read("odd.md"), " d>D\n");
}

#[test]
fn a_report_on_standard_output_is_alone_there() {
    let run = with_work().judge(&["test", "t", "--junit", "/dev/stdout"], "");
    assert!(roxmltree::Document::parse(run.exits(0)).is_ok(), "{}", run.stdout);
}

#[test]
fn fuzz_keeps_a_reference_that_was_edited() {
    let sandbox = Sandbox::new();
    sandbox.judge(&["fuzz", "--save", "t"], "through-x").exits(1);
    sandbox.write("t/fuzz-001-ref.snk", "mine");
    assert_says(sandbox.judge(&["fuzz", "--save", "t"], "through-x").exits(1), &["fuzz-002"]);
    assert_eq!(sandbox.read("t/fuzz-001-ref.snk"), "mine");
}
