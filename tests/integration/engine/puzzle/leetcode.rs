//! LeetCode 353.

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};
use snake::puzzle::leetcode::{self, SnakeGame};
use snake::puzzle::{Crash, FaultKind};
use snake::{Direction, Position};

use super::model::{Cell, Model, choose, wishes};
use super::{ARGUMENTS, CALLS, SCORES, outside_cases, puzzle, saved_forms};
use crate::support::{assert_says, seeded};

#[test]
fn reads_its_input_however_it_was_pasted_or_saved() {
    let plain = format!("{CALLS}\n{ARGUMENTS}\n");
    for text in [
        format!("{CALLS},{ARGUMENTS}"),
        format!("Input: {CALLS}, {ARGUMENTS}"),
        format!("Example 1:\n\nInput\n{plain}Output\n{SCORES}\nExplanation\nnew SnakeGame(3, 2"),
        format!("输入：\n{plain}输出：\n{SCORES}"),
        format!("**Input:**\n```json\n{plain}```\n"),
        plain.replace("[\"", "[“").replace("\"]", "”]"),
        plain.replace(',', ",\n  "),
        plain.replace('R', "r"),
        format!("{plain}{SCORES}"),
        format!("// Input\n// {CALLS}\n// {ARGUMENTS}\n// Output\n// {SCORES}"),
        format!("# {CALLS}\n#\n# {ARGUMENTS}"),
        format!("/**\n * {CALLS}\n * {ARGUMENTS}\n */"),
        format!(r"{CALLS}\n{ARGUMENTS}"),
        format!(" * Testcase Example:  '{CALLS}\\n' +\n  '{ARGUMENTS}'"),
    ] {
        let run = puzzle("leetcode", &text);
        assert_eq!((run.exits(0), &*run.stderr), (SCORES, ""), "{text}");
    }
    for form in saved_forms(&plain.replace(',', ", ")) {
        assert_eq!(puzzle("leetcode -", &form).exits(0), SCORES, "{}", form.escape_ascii());
    }
    assert_eq!(puzzle("leetcode", r#"["SnakeGame"] [[1,1,[]]]"#).exits(0), "[null]\n");
}

#[test]
fn a_pasted_answer_that_differs_is_pointed_out() {
    for (answer, warning) in [
        ("[null,0,0,1,1,2,2]", "has 2 for move 6, but the rules give -1"),
        ("Output: [None, 0, 1, 1, 1, 2, -1]", "has 1 for move 2, but the rules give 0"),
        ("Output\n[null,0,0,1,1,2,-1]\nExpected\n[null,0]", "ends at move 1"),
    ] {
        let run = puzzle("leetcode", format!("{CALLS}\n{ARGUMENTS}\n{answer}"));
        assert_eq!(run.exits(0), SCORES);
        assert_says(&run.stderr, &[warning]);
    }
}

#[test]
fn faults_have_a_place_and_a_cause() {
    for (arguments, place, cause) in [
        ("", "1:21", "expected an array of arguments"),
        ("[]", "2:1", "expected [width, height, food]"),
        (r#"[[3,2],["R"]]"#, "2:2", "expected [width, height, food]"),
        ("[[3,2,[]]]", "1:14", "2 calls, but 1 argument list"),
        (r#"[[3,2,[]],["R"],["R"]]"#, "2:17", "2 calls, but 3 argument lists"),
        (r#"[[3,0,[]],["R"]]"#, "2:5", "a side of the grid is zero"),
        (r#"[[3.5,2,[]],["R"]]"#, "2:3", "a whole number for the width"),
        (r#"[[3,2,[[1,-2]]],["R"]]"#, "2:11", "negative"),
        (r#"[[99999999999999999999,2,[]],["R"]]"#, "2:3", "too large"),
        (r#"[[3,2,[[1,2,3]]],["R"]]"#, "2:8", "food as [row, column]"),
        (r#"[[3,2,[]],["Right"]]"#, "2:12", "not U, D, L or R"),
        (r#"[[3,2,[]],"R"]"#, "2:11", "one move in brackets"),
        ("[[3,2,[]],['R']]", "2:12", "double quotes"),
        ("[[3,2,[]],\n[\"é\"] [\"R\"]]", "3:7", "expected `,` or `]`"),
        (r#"[[3,2,[]],["R"]"#, "2:16", "ends inside an array"),
        (r#"[[3,2,[]],["R"]],["D"]]"#, "2:17", "expected the end of the input"),
        (r#"[[3,2,[]],["R"]] Output [null,0] ["SnakeGame"]"#, "2:35", "a second game"),
        (&"[".repeat(100_000), "2:33", "nested too deeply"),
    ] {
        let input = format!("[\"SnakeGame\",\"move\"]\n{arguments}");
        puzzle("leetcode", input).refuses(&[&format!("<stdin>:{place} "), cause]);
    }
    puzzle("leetcode", r#"["move"] [["R"]]"#).refuses(&[":1:2", "as the first call"]);
    puzzle("leetcode", r#"["SnakeGame","go"] []"#).refuses(&[":1:14", r#"the call "move""#]);
}

#[test]
fn takes_flags_instead_of_a_file() {
    let run = |flags: &str| puzzle(&format!("leetcode --width 3 {flags}"), "");
    assert_eq!(run("--height 2 --food [[1,2],[0,1]] --moves RDRULU").exits(0), SCORES);
    assert_eq!(run("--height 1 --moves r,d,l").exits(0), "[null,0,-1,-1]\n");
    run("--moves R").refuses(&["--height"]);
    run("--height 0 --moves R").refuses(&["--height", "from 1"]);
    run("--height -2 --moves R").refuses(&["--height", "from 1"]);
    run("--height 2 --moves RW").refuses(&["--moves:1:2", "not U, D, L or R"]);
    run("--height 2 --moves R --food [1,2]").refuses(&["--food:1:2", "[row, column]"]);
    run("--height 2 --moves R --food [],[]").refuses(&["--food:1:3", "nothing after"]);
    run("--height 2 --moves R in.txt").refuses(&["cannot be used with"]);
}

#[test]
fn accepts_food_that_breaks_the_statements_promises() {
    use Direction::{Left, Right};
    let play = |food: [(usize, usize); 2]| {
        let food = food.map(|(row, column)| Position::new(row, column));
        let mut game = SnakeGame::new(2, 1, food).unwrap();
        [Right, Left, Right].map(|toward| game.step(toward))
    };
    assert_eq!(play([(0, 1), (5, 5)]), [Ok(1); 3]);
    assert_eq!(play([(5, 5), (0, 1)]), [Ok(0); 3]);
    let killed = Err(Crash::FoodUnderTail);
    assert_eq!(play([(0, 1), (0, 0)]), [Ok(1), killed, killed]);
}

#[test]
fn a_game_needs_a_cell_to_start_on() {
    assert_eq!(SnakeGame::new(0, 1, []).err(), Some(FaultKind::ZeroSide));
    assert_eq!(SnakeGame::new(1, 0, []).err(), Some(FaultKind::ZeroSide));
}

#[test]
fn a_trace_says_where_unseen_food_is() {
    let trace = |food| {
        puzzle(&format!("leetcode --width 2 --height 1 --moves RL --trace --food {food}"), "")
    };
    assert_says(
        trace("[[0,1],[0,0]]").exits(0),
        &["food under the snake at (0, 0)", "the food is under it"],
    );
    assert_says(trace("[[7,7]]").exits(0), &["food off the grid at (7, 7)"]);
}

#[test]
fn a_trace_follows_the_head_across_a_vast_grid() {
    let moves = "RD".repeat(30);
    let flags = "--width 1000000000 --height 1000000000 --food [[30,30],[31,32]] --trace";
    let run = puzzle(&format!("leetcode {flags} --moves {moves}"), "");
    let last_frame = run.exits(0).rsplit("\n\n").nth(1).unwrap();
    let expected = "\
step 60 of 60: D eats at (30, 30); score 1, food at (31, 32)
     1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9  (columns 21 to 39)
  26 . . . . . . . . . . . . . . . . . . .
  27 . . . . . . . . . . . . . . . . . . .
  28 . . . . . . . . . . . . . . . . . . .
  29 . . . . . . . . . v . . . . . . . . .
  30 . . . . . . . . . H . . . . . . . . .
  31 . . . . . . . . . . . F . . . . . . .
  32 . . . . . . . . . . . . . . . . . . .
  33 . . . . . . . . . . . . . . . . . . .
  34 . . . . . . . . . . . . . . . . . . .";
    assert_eq!(last_frame, expected);
}

#[test]
#[ignore = "needs SNAKE_TEST_DATA"]
fn answers_the_published_cases() {
    for case in outside_cases("leetcode.jsonl") {
        let [width, height, food] = ["width", "height", "food"].map(|key| &case[key]);
        let moves = case["moves"].as_str().unwrap();
        let mut expected = vec![Value::Null];
        expected.extend_from_slice(case["expected"].as_array().unwrap());
        let expected = format!("{}\n", json!(expected));

        let flags =
            format!("leetcode --width {width} --height {height} --food {food} --moves {moves}");
        assert_eq!(puzzle(&flags, "").exits(0), expected, "{case}");
        let input = judge_input(json!([width, height, food]), moves);
        assert_eq!(puzzle("leetcode", input).exits(0), expected, "{case}");
    }
}

fn judge_input(setup: Value, moves: &str) -> String {
    let calls = r#","move""#.repeat(moves.len());
    let lists = moves.chars().map(|letter| json!([letter]));
    let arguments: Value = [setup].into_iter().chain(lists).collect();
    format!("[\"SnakeGame\"{calls}]\n{arguments}")
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn agrees_with_a_deque(
        (height, width) in (1..5_i64, 1..5_i64),
        food in vec((0..4_i64, 0..4_i64), 0..12),
        wishes in wishes(),
    ) {
        // All but the last piece are on the grid, so that the snake gets to grow.
        let mut food: Vec<Cell> = food.iter().map(|(row, column)| (row % height, column % width)).collect();
        food.push((height, 0));
        let text = judge_input(json!([width, height, food]), "");
        let mut game = text.parse::<leetcode::Input>().unwrap().game;
        let mut model = Some(Model::new((0, 0), height, width));
        for wish in wishes {
            let attempt = |letter| {
                let model = model.as_ref()?;
                let to = model.ahead(letter);
                model.moved(to, food[model.cells.len() - 1] == to, false)
            };
            let letter = choose(wish, |letter| attempt(letter).is_some());
            model = attempt(letter);
            let toward = leetcode::parse_moves(&letter.to_string()).unwrap()[0];
            let expected = model.as_ref().map(|model| model.cells.len() - 1);
            prop_assert_eq!(game.step(toward).ok(), expected);
            if let Some(model) = &model {
                model.assert_is(game.tail(), game.head(), |at| game.tile(at));
            }
        }
    }
}
