//! What the readers of both puzzles have in common: hints, limits and the places of faults.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use snake::Direction;
use snake::puzzle::leetcode::{self, SnakeGame};
use snake::puzzle::{Error, od};

use super::{ARGUMENTS, CALLS, OD, puzzle};
#[cfg(unix)]
use crate::support::Sandbox;
use crate::support::seeded;

#[test]
fn inputs_are_equal_when_their_games_and_steps_are() {
    let od = |text: &str| text.parse::<od::Input>().unwrap();
    assert_eq!(od("G\n1 2\nF H"), od("g 1 2 fh"));
    assert_ne!(od("G\n1 2\nF H"), od("G\n1 2\nE H"));
    let start = SnakeGame::new(2, 1, []).unwrap();
    let mut moved = start.clone();
    assert_eq!(moved, start);
    moved.step(Direction::Right).unwrap();
    assert_ne!(moved, start);
}

#[test]
fn text_before_the_first_label_is_not_input() {
    let game = format!("{CALLS}\n{ARGUMENTS}");
    for before in [
        "Wrong Answer\nInput:",
        "Result: 3/80 tests passed\r\n\r\nInput: ",
        "Test cases passed\n3 / 80\nExpected better\nLast Executed Input\n",
        "# 353. Design Snake Game\n\n**Example 1:**\n```\nInput\n",
        "输入描述：第一行为空格分隔的字母\n输出描述：长度\n示例1\n输入\n",
    ] {
        let pasted = format!("{before}{game}").parse::<leetcode::Input>();
        assert_eq!(pasted.unwrap(), game.parse().unwrap(), "{before}");
        let pasted = format!("{before}{OD}").parse::<od::Input>();
        assert_eq!(pasted.unwrap(), OD.parse().unwrap(), "{before}");
    }
    // A first game with no label is never passed over, even a faulty one.
    assert!(format!("Hm\n{game}\nInput: {game}").parse::<leetcode::Input>().is_err());
    assert!(format!("X\n1 2\nF H\nInput:\n{OD}").parse::<od::Input>().is_err());
}

#[test]
fn input_for_another_command_gets_a_hint() {
    puzzle("leetcode", OD).refuses(&["snake puzzle od"]);
    puzzle("od", format!("{CALLS}\n{ARGUMENTS}")).refuses(&["snake puzzle leetcode"]);
    for name in ["od", "leetcode"] {
        puzzle(name, "#####\n#d>D#\n#####\n").refuses(&["snake update"]);
        puzzle(name, b"G\nG \xE9").refuses(&[":2:3", "save the file as UTF-8"]);
        puzzle(name, "G\0 \0G\0").refuses(&[":1:2", "binary", "UTF-16"]);
    }
}

#[test]
fn the_size_limit_is_exact() {
    assert_eq!(puzzle(&format!("od --max-size {}", OD.len()), OD).exits(0), "3\n");
    puzzle(&format!("od --max-size {}", OD.len() - 1), OD).refuses(&["larger than the limit"]);
}

#[cfg(unix)]
#[test]
fn endless_input_is_refused() {
    for name in ["od", "leetcode"] {
        let sandbox = Sandbox::new();
        sandbox.shell(&format!("$SNAKE puzzle {name} < /dev/zero")).refuses(&["binary"]);
        let script = format!("yes G | $SNAKE puzzle {name} --max-size 1M");
        sandbox.shell(&script).refuses(&["limit of 1048576 bytes", "--max-size"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn little_memory_is_enough_for_a_vast_grid_and_an_error_for_a_vast_input() {
    let limited = |script| Sandbox::new().shell(&format!("ulimit -d 16000; {script}"));
    let vast = "$SNAKE puzzle leetcode --width 1000000000 --height 1000000000 --moves RD";
    assert_eq!(limited(vast).exits(0), "[null,0,0]\n");
    limited("yes G | $SNAKE puzzle od").refuses(&["out of memory"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_list_of_food_is_answered_or_refused_in_any_memory() {
    let sandbox = Sandbox::new();
    let food = vec!["[0,1]"; 300_000].join(",");
    sandbox.write("in", format!(r#"["SnakeGame","move"] [[2,1,[{food}]],["R"]]"#));
    let run = |kib| sandbox.shell(&format!("ulimit -d {kib}; $SNAKE puzzle leetcode in"));
    run(6_000).refuses(&["out of memory"]);
    assert_eq!(run(24_000).exits(0), "[null,1]\n");
}

/// `text` with a few characters replaced, added or lost.
fn damaged(text: String) -> impl Strategy<Value = String> {
    let pieces =
        ["", "[", "]", ",", "\"", "\\", "-", "0", "H", "\n", "\r", "é", "\u{A0}", "\u{FEFF}"];
    vec((any::<Index>(), 0..4_usize, select(pieces.to_vec())), 1..4).prop_map(move |edits| {
        let mut characters: Vec<char> = text.chars().collect();
        for (index, lost, piece) in edits {
            let start = index.index(characters.len());
            characters.splice(start..characters.len().min(start + lost), piece.chars());
        }
        characters.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_fault_in_damaged_input_points_into_that_input(
        text in prop_oneof![damaged(OD.to_owned()), damaged(format!("{CALLS}\n{ARGUMENTS}"))],
    ) {
        let errors = [text.parse::<od::Input>().err(), text.parse::<leetcode::Input>().err()];
        prop_assert!(errors.iter().any(Option::is_some), "both readers accept {:?}", text);
        for error in errors.into_iter().flatten() {
            let Error::Invalid(fault) = error else { panic!("{error} has no place") };
            let line = text.split('\n').nth(fault.place.line - 1).unwrap();
            prop_assert!(fault.place.column <= line.chars().count() + 1);
        }
    }
}
