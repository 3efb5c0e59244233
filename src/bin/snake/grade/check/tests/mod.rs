//! Tables of planted bugs, judged through a fake driver.

mod fake;

use crate::grade::course::Function::*;
use crate::grade::result::{Grade, Status};
use fake::Effect::{Crash, Hang, Leak, Stub};
use fake::{Bug, CORRECT, Fake, IS_SNAKE};

fn always(_: &[u8]) -> bool {
    true
}

fn count(text: &[u8], glyph: u8) -> usize {
    memchr::memchr_iter(glyph, text).count()
}

/// Each function that failed, with its first kind of finding, or that is blocked, with the causes.
fn summary(grade: &Grade) -> String {
    let lines = grade.functions.iter().filter_map(|graded| match &graded.status {
        Status::Failed => Some(format!("{}: {}", graded.name, graded.findings[0].kind.name())),
        Status::Blocked(_) => {
            Some(format!("{} < {}", graded.name, graded.status.blocker_names().join(" ")))
        }
        Status::Unchecked(_) => Some(format!("{} unchecked", graded.name)),
        Status::Passed | Status::OwnDesign | Status::NotWritten => None,
    });
    Vec::from_iter(lines).join(", ")
}

#[test]
fn one_cause_makes_one_failure_and_hides_no_other() {
    let table: [(&[Bug], &str); 9] = [
        (&[], ""),
        (
            &[(IS_SNAKE, Crash, |c| c == b"d")],
            "is_snake: crash, update_game < is_snake, main < is_snake",
        ),
        (&[(IS_SNAKE, Crash, |c| c == b"~")], "is_snake: crash"),
        (&[(ReadLine, Stub, always)], "load_board < read_line, main < read_line"),
        (
            &[(CreateDefault, Crash, always)],
            "create_default_game: crash, main < create_default_game",
        ),
        (&[(Free, Leak, always)], "free_game: leak"),
        (&[(IS_SNAKE, Stub, always), (Update, Leak, always)], "update_game: leak, main < is_snake"),
        (&[(Free, Leak, always), (Main, Crash, always)], "free_game: leak, main: crash"),
        (
            &[(ReadLine, Crash, |line| line.len() == 16), (Load, Crash, always)],
            "read_line: crash, load_board: crash, main < load_board",
        ),
    ];
    for (bugs, expected) in table {
        assert_eq!(summary(&Fake { bugs, ..CORRECT }.grade()), expected);
    }
}

#[test]
fn row_ends_are_the_students_choice_only_where_the_edition_allows() {
    for (noun, newlines, expected) in [
        ("state", [false; 3], ""),
        ("state", [true; 3], ""),
        ("state", [false, true, false], "load_board: wrong-result"),
        ("state", [true, true, false], "print_board: wrong-result"),
        ("game", [false, true, true], "create_default_game: wrong-result"),
        (
            "game",
            [false, true, false],
            "create_default_game: wrong-result, print_board < create_default_game",
        ),
    ] {
        let grade = Fake { noun, newlines, ..CORRECT }.grade();
        assert_eq!(summary(&grade), expected, "{noun} {newlines:?}");
    }
}

#[test]
fn the_smallest_failing_input_is_shown() {
    let table: [(&[Bug], &str); 4] = [
        (&[(Initialize, Crash, |board| count(board, b'd') > 1000)], "with 1001 snakes"),
        (&[(Print, Hang, |board| count(board, b'\n') > 65_535)], "of 65536 rows"),
        (&[(ReadLine, Crash, |line| line.len() > 10_000)], "of 10000 characters"),
        (&[(Update, Crash, |board| count(board, b'*') > 1)], "with 0 snakes"),
    ];
    for (bugs, expected) in table {
        let grade = Fake { bugs, ..CORRECT }.grade();
        let failed = grade.first_failure(&Vec::from_iter(&grade.functions)).unwrap();
        let input = failed.findings[0].call.as_ref().unwrap().input.as_ref().unwrap();
        assert!(failed.function == bugs[0].0 && input.contains(expected), "{input}");
    }
}

#[test]
fn slowness_is_neither_a_pass_nor_a_failure() {
    let grade = Fake { steps: |size| size * size / 16, ..CORRECT }.grade();
    assert_eq!(summary(&grade), "print_board unchecked");
    assert_eq!(grade.functions[2].share, 1.0);
}
