//! `snake fuzz`.

use proptest::prelude::*;
use snake::Edition;
use snake::judge::Problem;
use snake::judge::boards::Boards;

use crate::support::model::Model;
use crate::support::{SNAKE, Sandbox, assert_says, seeded};

#[test]
fn each_planted_bug_is_found_shrunk_explained_and_saved() {
    for (bug, words) in [
        ("through-x", "rule: A dead head `x`"),
        ("reverse-order", "that moves the snakes in reverse order rule: Snakes move one at a time"),
        ("column-order", "that orders the snakes by column"),
        ("one-fruit", "rule: Each fruit that is eaten is replaced"),
        ("late-fruit", "rule: A new fruit is placed right after"),
        ("counts-newline", "that counts the newline in a row's length rule:"),
        ("free-tail", "rule: A tail is solid"),
        ("stops-at-wall", "that stops scanning a row for tails at an inner wall"),
        ("swapped-draws", "that has the row and column draws swapped rule:"),
        ("head-order", "that orders the snakes by their heads"),
        ("generator-restarts", "that starts the generator afresh for each fruit"),
        ("first-row-length", "that takes the first row's length for every row's"),
        ("corner-fruit", "that puts new fruit in the corner (1, 1)"),
        ("pads-rows", "padded"),
        ("aborts-on-death", "crashed on board"),
    ] {
        let sandbox = Sandbox::new();
        assert_says(
            sandbox.judge(&["fuzz", "--save", "t"], bug).exits(1),
            &["input", "expected", words],
        );
        assert!(sandbox.read("t/fuzz-001-in.snk").replace('\n', "").len() <= 40, "{bug}");
        sandbox.snake(&["check", "--strict", "t/fuzz-001-in.snk"]).exits(0);
        sandbox.judge(&["test", "t"], bug).exits(1);
        sandbox.judge(&["test", "t"], "").exits(0);
    }
}

#[test]
fn a_fixed_line_buffer_is_found_at_its_size() {
    assert_says(
        Sandbox::new().judge(&["fuzz"], "fixed-buffer").exits(1),
        &["split after 1023 cells of 1024"],
    );
}

#[test]
fn a_hang_is_found() {
    let run = Sandbox::new().judge(&["fuzz", "--timeout", "0.5"], "hangs-on-death");
    assert_says(run.exits(1), &["timed out on board", "--timeout 0.5"]);
}

#[test]
fn a_correct_program_is_never_accused() {
    let run = Sandbox::new().judge(&["fuzz", "--runs", "5000", "--io", "all"], "");
    assert_eq!(run.exits(0), "no difference on 5000 boards with seed 1\n");
    let sp22 = ["--edition", "sp22"];
    Sandbox::new()
        .snake(
            &[&["fuzz", "--runs", "60", "--wild"][..], &sp22, &["--", SNAKE, "update"], &sp22]
                .concat(),
        )
        .exits(0);
}

#[test]
fn wild_boards_leave_the_contract() {
    assert_says(Sandbox::new().judge(&["fuzz", "--wild"], "").exits(1), &["--wild"]);
}

#[cfg(unix)]
#[test]
fn the_printed_command_finds_the_same_board_and_saving_keeps_others() {
    let sandbox = Sandbox::new();
    sandbox.write("t/fuzz-001-in.snk", "mine");
    let first = sandbox.judge(&["fuzz", "--seed", "9", "--io", "all", "--save", "t"], "one-fruit");
    let command =
        first.exits(1).lines().find_map(|line| line.strip_prefix("  snake fuzz")).unwrap();
    let again = sandbox.shell(&format!("BUG=one-fruit $SNAKE fuzz {command}"));
    assert_eq!(again.exits(1).split("To find").next(), first.stdout.split("To find").next());
    assert_eq!(sandbox.read("t/fuzz-001-in.snk"), "mine");
    assert!(sandbox.path("t/fuzz-002-ref.snk").exists());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn random_boards_are_walled_and_their_answers_are_the_models(seed: u64, number in 30..160u64, sp22: bool) {
        let edition = if sp22 { Edition::Sp22 } else { Edition::Current };
        let case = Boards { edition, wild: false }.random_case(seed, number);
        let input = String::from_utf8(case.input).unwrap();
        prop_assert!(input.lines().all(|row| row.starts_with('#') && row.ends_with('#')) && !input.contains('x'));
        let mut model = Model::from_text(&input, sp22);
        prop_assert!(model.snakes.iter().all(|cells| cells.len() >= 3));
        prop_assert!(model.tick());
        prop_assert_eq!(model.text().into_bytes(), case.expected);
    }
}
