//! What is a class, and that each of its entries gets a row.

use std::fs;

use super::submission::{LACKS, PRINT_ROWS, game_c, game_h, zip};
use crate::support::{Sandbox, assert_says};

/// Some `columns` of each row that `snake grade ARGUMENTS` writes, without [`LACKS`].
fn rows(sandbox: &Sandbox, arguments: &str, columns: &[usize]) -> Vec<String> {
    sandbox.shell(&format!("rm -f s.csv; $SNAKE grade {arguments} --csv s.csv")).exits(1);
    let pick = |row: &Vec<String>| Vec::from_iter(columns.iter().map(|&at| &*row[at])).join("|");
    let shorten = |row: String| row.trim_end_matches(LACKS).trim_end_matches("; ").to_owned();
    sandbox.rows("s.csv").iter().map(pick).map(shorten).collect()
}

/// Writes `files` as `download.zip`, as the folder `download`, and as a zip in a folder in a zip.
fn download(files: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, bytes) in files {
        sandbox.write(&format!("download/{path}"), bytes);
    }
    sandbox.write("download.zip", zip(files)).write("starter/game.h", game_h());
    sandbox.write("wrapped.zip", zip(&[("top/inner.zip", zip(files))]));
    sandbox
}

const FORMS: [&str; 4] = ["download.zip", "download", "download/*", "wrapped.zip"];

#[test]
fn a_canvas_download_has_a_row_for_each_student() {
    let game = game_c(PRINT_ROWS);
    let project = zip(&[("proj1/src/game.c", &game)]);
    let sandbox = download(&[
        ("ameszoë_41_900_game.c", b"an older upload"),
        ("ameszoë_41_905_game-0d5c2a1e-7b3f-4c8a-9e21-5f6a7b8c9d0e.c", game.as_bytes()),
        ("ameszoë_41_906_notes.txt", b""),
        ("linbo_LATE_42_901_proj1-1.zip", &project),
        ("ngcy_43_902_Game.c", game.as_bytes()),
        ("ngcy_44_link.html", b""),
    ]);
    for form in FORMS {
        assert_eq!(
            rows(&sandbox, &format!("{form} --starter starter"), &[1, 2, 4, 15, 13]),
            [
                "ameszoë|41|8|false|graded game.c, and passed over upload_900/game.c (0 points)",
                "linbo|42|8|true|",
                "ngcy|43||false|there is no game.c or state.c; found Game.c",
                "ngcy|44||false|there is no game.c or state.c; found link.html",
            ],
            "{form}"
        );
    }
    assert_eq!(rows(&sandbox, "download/linbo*", &[1, 2]), ["linbo|42"]);
    let run = sandbox.shell("mv download.zip cs_61_1_all.zip; $SNAKE grade cs_61_1_all.zip");
    assert_says(run.exits(1), &["linbo 0 0 0 0 0 0 0 0 late; does not compile"]);
    assert_says(&run.stderr, &["found 4 submissions, by 4 students"]);
    assert_says(&run.stdout, &["--starter DIR supplies it ameszoë (41); linbo (42)"]);

    sandbox.write("download/snake.c", "");
    sandbox.snake(&["grade", "download"]).refuses(&["Canvas did not name download/snake.c"]);
}

#[test]
fn a_moodle_download_has_a_row_for_each_student() {
    let game = game_c(PRINT_ROWS);
    let project = zip(&[("hw/proj1.zip", zip(&[("src/game.c", &game)]))]);
    let sandbox = download(&[
        ("Bo Lin_78_assignsubmission_file/all.ZIP", &project),
        ("Bo Lin_78_assignsubmission_onlinetext/onlinetext.html", b""),
        ("Cy Ng_79_assignsubmission_file_/report.pdf", b""),
        ("Zoë Ames_77_assignsubmission_file_/game.c", game.as_bytes()),
    ]);
    for form in FORMS {
        assert_eq!(
            rows(&sandbox, &format!("{form} --starter starter"), &[1, 2, 4, 13]),
            [
                "Bo Lin|78|8|",
                "Cy Ng|79||there is no game.c or state.c; found report.pdf",
                "Zoë Ames|77|8|"
            ],
            "{form}"
        );
    }
    assert_eq!(rows(&sandbox, "download/Cy*", &[1, 2]), ["Cy Ng|79"]);
}

#[test]
fn every_entry_of_a_folder_gets_a_row_whatever_the_flags() {
    let sandbox = Sandbox::new();
    sandbox.write("class/a/proj1/src/game.c", "?").write("elsewhere/game.c", "?");
    sandbox.write("class/b.zip", zip(&[("game.c", "?")])).write("class/d.tar.gz", "");
    sandbox.write("class/e.zip", "PK").write("class/.DS_Store", "");
    sandbox.shell("ln -s ../elsewhere class/c; ln -s nowhere class/f; mkdir class/g").exits(0);
    let rows = rows(&sandbox, "class", &[0, 13]);
    assert_eq!(rows[..3], ["a|does not compile", "b.zip|does not compile", "c|does not compile"]);
    assert_says(&rows[3..].join("\n"), &["d.tar.gz|there", "found d.tar.gz e.zip|cannot read"]);
    assert_says(&rows[5..].join("\n"), &["found f (a link) g|there", "found no files"]);
    for class in ["class", "class/*"] {
        assert_says(sandbox.shell(&format!("$SNAKE grade {class}")).exits(1), &["7 submissions"]);
    }

    // An earlier run's reports are not submissions.
    let twice = "cd class; for run in 1 2; do $SNAKE grade --csv s.csv --feedback notes; done";
    assert_eq!(sandbox.shell(twice).exits(1).matches("7 submissions").count(), 2);
    let run = sandbox.snake(&["grade", "class"]);
    assert_says(&run.stderr, &["left out class/notes", "left out class/s.csv", "found 7"]);
}

#[test]
fn a_blackboard_download_has_a_row_for_each_student() {
    let game = game_c(PRINT_ROWS);
    let project = zip(&[("src/game.c", &game)]);
    let sandbox = download(&[
        ("P_1_a_lee_attempt_2027-02-10-09-15-42.txt", b"Name: Ann Lee (a_lee)\r\nAssignment: P_1"),
        ("P_1_a_lee_attempt_2027-02-10-09-15-42_p.zip", &project),
        ("P_bo_attempt_2027-02-09-08-00-00_game.c", game.as_bytes()),
        ("P_bo_attempt_2027-02-10-10-00-00_notes.txt", b""),
        ("P_c_lee_attempt_2027-02-10-11-00-00_game.c", game.as_bytes()),
    ]);
    let expected = [
        "Ann Lee|a_lee|8|2027-02-10T09:15:42|",
        "|bo|8||the files of several attempts were put together",
        "|c_lee|8|2027-02-10T11:00:00|its name can also be read with the id lee",
    ];
    let columns = [1, 2, 4, 14, 13];
    assert_eq!(rows(&sandbox, "download.zip --starter starter", &columns), expected);
    // Who it is does not depend on who else is there.
    assert_eq!(rows(&sandbox, "download/P_1* --starter starter", &columns), expected[..1]);
    assert_eq!(rows(&sandbox, "download/P_c* --starter starter", &columns), expected[2..]);
}

#[test]
fn a_replaced_upload_is_tried_with_the_students_other_files() {
    let (game, header) = (game_c(PRINT_ROWS), game_h());
    let sandbox = download(&[
        ("ann_41_900_game.c", game.as_bytes()),
        ("ann_41_901_game.h", header.as_bytes()),
        ("ann_41_902_game-1.c", b"not C"),
        ("bo_42_903_game.c", game.as_bytes()),
        ("bo_42_904_game.h", header.as_bytes()),
        ("bo_42_905_game-1.h", b"not C"),
    ]);
    assert_eq!(
        rows(&sandbox, "download", &[4, 13]),
        [
            "8|graded upload_900/game.c, and passed over game.c (0 points)",
            "8|graded upload_904/game.c, and passed over game.c (0 points)"
        ]
    );
}

#[test]
fn a_download_inside_a_folder_is_not_one_students_copies() {
    let project = zip(&[("game.c", "?")]);
    let sandbox = Sandbox::new();
    sandbox
        .write("all/a.zip", zip(&[("ann_41_900_p.zip", &project), ("bo_42_901_p.zip", &project)]));
    let export = [("e/s1/game.c", "?"), ("e/s2/game.c", "?"), ("e/submission_metadata.yml", "")];
    sandbox.write("all/b.zip", zip(&export));
    let refused = "|it holds a site's download of several students; name that itself";
    assert_eq!(rows(&sandbox, "all", &[4, 13]), [refused, refused]);

    let dated = [("snake_10_15_old/game.c", "?"), ("final_11_2_b/game.c", "?")];
    sandbox.write("all/b.zip", zip(&dated));
    assert_says(&rows(&sandbox, "all", &[4, 13])[1], &["0|does not compile; graded"]);
}

#[test]
fn people_are_not_merged_by_a_likeness_or_by_a_stray_file() {
    let project = zip(&[("game.c", "?")]);
    let sandbox =
        download(&[("fa26_101_117_ann.zip", &project), ("fa26_101_118_bo.zip", &project)]);
    assert_eq!(
        rows(&sandbox, "download", &[0, 2]),
        ["fa26_101_117_ann.zip|", "fa26_101_118_bo.zip|"]
    );
    sandbox.write("download/game.c", "?");
    assert_says(sandbox.snake(&["grade", "download"]).exits(1), &["3 submissions"]);
    sandbox.write("download/game.h", game_h());
    let all = rows(&sandbox, "download", &[0, 13]);
    assert_eq!((all.len(), &*all[2]), (4, "game.c|it is a loose file, in nobody's folder"));
    assert_eq!(rows(&sandbox, "download --copy game.c", &[0]), ["download"]);

    for folders in [
        "fa26_101_117_ann.lee fa26_101_118_bo.lin",
        "fa26_101_101_ann fa26_102_102_bo",
        "fa26_101_117_ann fa26_101_118_bo su26_102_119_cy",
    ] {
        let sandbox = Sandbox::new();
        for folder in folders.split(' ') {
            sandbox.write(&format!("class/{folder}/game.c"), "?");
        }
        assert_eq!(rows(&sandbox, "class", &[0]).join(" "), folders);
    }
}

#[test]
fn a_folder_with_one_project_is_one_submission() {
    let sandbox = Sandbox::new();
    sandbox.submit("work/proj1", PRINT_ROWS).write("work/lab1/hello.c", "");
    sandbox.write("work/proj1.zip", zip(&[("proj1/game.c", "the starter")]));
    let run = sandbox.snake(&["grade", "work"]);
    assert_says(run.exits(1), &["8 of 100 points, by our own weights"]);
    assert!(!run.stderr.contains("submission"), "{run:?}");
    let run = sandbox.snake(&["grade", "work", "--csv", "s.csv"]);
    assert_says(&run.stderr, &["it is one submission", "work/* would give each entry a row"]);
    sandbox.snake(&["grade", "work/lab1"]).refuses(&["in work/lab1; found hello.c"]);
}

#[test]
fn the_limits_hold_through_nested_zips() {
    let sandbox = Sandbox::new();
    let nested = |depth, file: (&str, Vec<u8>)| {
        (0..depth).fold(zip(&[file]), |inner, _| zip(&[("again.zip", inner)]))
    };
    sandbox.write("class/deep.zip", nested(20, ("game.c", Vec::new())));
    sandbox.write("class/large.zip", nested(2, ("game.c", vec![b' '; 2 << 20])));
    let two = zip(&["v1.zip", "v2.zip"].map(|name| (name, nested(0, ("game.c", Vec::new())))));
    sandbox.write("class/two.zip", two);
    let rows = rows(&sandbox, "class", &[13]);
    assert_says(&rows[0], &["over 16 zips"]);
    assert_says(&rows[1], &["again.zip/game.c: it is larger than 1 MiB"]);
    assert_says(&rows[2], &["graded v1.zip/game.c, and passed over v2.zip/game.c"]);
    assert_eq!(fs::read_dir(sandbox.path("class")).unwrap().count(), 3);
}
