//! The OD puzzle.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use snake::puzzle::od;

use super::model::{Cell, Model, choose, wishes};
use super::{OD, outside_cases, puzzle, saved_forms};
use crate::support::{Sandbox, assert_says, seeded};

#[test]
fn reads_its_input_however_it_was_typed_or_saved() {
    for text in [OD, &OD.to_lowercase(), "GGG\n3 3\nFFF\nFFH\nEFE\n", "G\nGG\n3\n3\nFFF\nFFH\nEFE"]
    {
        for form in saved_forms(text) {
            assert_eq!(puzzle("od", &form).exits(0), "3\n", "{}", form.escape_ascii());
        }
    }
}

#[test]
fn reads_samples_as_people_post_them() {
    for text in [
        "输入\nG\n1 2\nF H\n输出\n2\n",
        "示例1\n输入：\nG\n1 2\nF H\n输出：\n2\n说明：\n地图表示为：\nF H\n",
        "### 输入样例 1\n```\nG\n1 2\nF H\n```\n### 输出样例 1\n```\n2\n```\n",
        "Sample Input 1\nG\n1 2\nF H\nSample Output 1\n2\n",
        "Example 1:\n**Input:**\n```plain\nG\n1 2\nF H\n```\n**Output:** 2\n",
        "Input: G 1 2 F H Output: 2",
        "G\n1 3\nF H E\nExpected: 2\nExplanation\nInput has one G.",
        "G\n1 2\nF H\n2\n",
        "```G\n1 2\nF H```",
        "G 2 2 F H E E",
        "// G\n// 1 2\n// F H\n",
        "/*\nG\n1 2\nF H\n*/",
        r"G\n1 2\nF H\n",
    ] {
        for form in saved_forms(text) {
            let run = puzzle("od", &form);
            assert_eq!((run.exits(0), &*run.stderr), ("2\n", ""), "{}", form.escape_ascii());
        }
        let pasted = text.parse::<od::Input>().unwrap().pasted_answer;
        let has_answer = text.contains(['输', ':']) || text.ends_with("2\n");
        assert_eq!(pasted, has_answer.then_some(2), "{text}");
    }
    assert_eq!(puzzle("od", "Input 1 2 F H").exits(0), "1\n");
    puzzle("od", "G 2 2 F H E").refuses(&["this row has 1 cell"]);
    puzzle("od", "# G\nG\n1 3\nF F H").refuses(&[":1:1", "`#` is not a command"]);
    puzzle("od", "// G\n// 1 2\n// F Q").refuses(&[":3:6", "// F Q"]);
    puzzle("od", "G 1 2 F H\nOutput\n2\nInput\nG 1 1 H").refuses(&[":4:1", "a second game"]);
}

#[test]
fn a_pasted_answer_that_differs_is_pointed_out() {
    let reverse = "G R G G\n1 3\nF H F\n";
    let run = puzzle("od", format!("{reverse}输出\n2"));
    assert_eq!(run.exits(0), "3\n");
    assert_says(&run.stderr, &["answer is 2, but the rules give 3", "`--tail solid` gives 2"]);
    let run = puzzle("od", format!("{reverse}Output 7"));
    assert!(run.stderr.contains("is 7") && !run.stderr.contains("--tail"), "{run:?}");
}

#[test]
fn needs_no_commands() {
    for input in ["\n1 2\nF H\n", "1 2\nF H\n"] {
        assert_eq!(puzzle("od", input).exits(0), "1\n");
    }
}

#[test]
fn reads_a_file_under_either_tail_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "G R G G\n1 3\nF H F\n");
    assert_eq!(sandbox.snake(&["puzzle", "od", "in.txt"]).exits(0), "3\n");
    let solid = sandbox.snake(&["puzzle", "od", "in.txt", "--tail", "solid"]);
    assert_eq!(solid.exits(0), "2\n");
    sandbox.snake(&["puzzle", "od", "gone.txt"]).refuses(&["cannot open gone.txt"]);
    sandbox.snake(&["puzzle", "in.txt"]).refuses(&["in.txt is not a puzzle", "puzzle od FILE"]);
}

#[test]
fn faults_have_a_place_and_a_cause() {
    for (input, place, cause) in [
        ("", "1:1", "the input is empty"),
        ("G X\n1 1\nH", "1:3", "`X` is not a command"),
        ("G F\n1 1\nH", "1:3", "`F` is not a command"),
        ("G\u{A0}\x1b\n1 1\nH", "1:3", "U+001B is not a command"),
        ("G G\n", "1:4", "expected the numbers of rows and columns"),
        ("G\nF H\n", "2:1", "expected the numbers of rows and columns"),
        ("G\n1\nF H", "3:1", "expected the number of columns"),
        ("G\n1x2\nF H", "2:1", "expected the number of rows"),
        ("G\n1 0\n", "2:3", "a side of the grid is zero"),
        ("G\n-1 2\nF H", "2:1", "negative"),
        ("G\n1 99999999999999999999\nF H", "2:3", "too large"),
        ("G\n1 2\nF Q", "3:3", "`Q` is not a cell"),
        ("G\n1 2\nF E", "3:1", "no `H`"),
        ("G\n2 2\nF H\nH E", "4:1", "a second `H`"),
        ("G\n2 1\nF H", "3:3", "this row has 2 cells, but the size says 1"),
        ("G\n2 2\nF H\nE", "4:2", "this row has 1 cell, but the size says 2"),
        ("G\n1 2\nF H\nE E\nE E", "4:1", "the grid has 3 rows, but the size says 1"),
        ("G\n4000000000 2\nF H", "3:4", "the grid has 1 row, but the size says 4000000000"),
        ("G\n4000000000 4000000000\nF H", "3:4", "this row has 2 cells"),
    ] {
        puzzle("od", input).refuses(&[&format!("<stdin>:{place} "), cause]);
    }
}

#[test]
fn a_trace_shows_each_step_until_the_game_ends() {
    let expected = "\
start at (0, 1); length 1, facing left
    0 1 2
  0 F H F

step 1 of 4: G eats at (0, 0); length 2, facing left
    0 1 2
  0 H < F

step 2 of 4: R turns at (0, 0); length 2, facing right
    0 1 2
  0 H < F

step 3 of 4: G ends the game; length 2, facing right
the head meets the tail, which counts as solid
    0 1 2
  0 X < F

2
";
    let input = "GRGG\n1 3\nFHF";
    assert_eq!(puzzle("od --trace --tail solid", input).exits(0), expected);
    assert_says(puzzle("od --trace", input).exits(0), &["G follows the tail to (0, 1)"]);
}

#[test]
#[ignore = "needs SNAKE_TEST_DATA"]
fn answers_the_published_cases() {
    for case in outside_cases("od.jsonl") {
        let input = case["input"].as_str().unwrap();
        for (words, key) in [("od", "expected"), ("od --tail solid", "expected_with_solid_tail")] {
            assert_eq!(puzzle(words, input).exits(0), format!("{}\n", case[key]), "{case}");
        }
    }
}

/// An OD input, and the model after each of its commands: `None` once the game has ended.
fn story(
    mut grid: Vec<Vec<char>>,
    start: (Index, Index),
    wishes: &[(usize, bool)],
    is_solid: bool,
) -> (String, Vec<Option<Model>>) {
    let (height, width) = (grid.len(), grid[0].len());
    let (row, column) = (start.0.index(height), start.1.index(width));
    grid[row][column] = 'H';
    let cells = (0..).zip(&grid).flat_map(|(row, line)| {
        (0..).zip(line).map(move |(column, &letter)| ((row, column), letter))
    });
    let mut food: Vec<Cell> =
        cells.filter_map(|(cell, letter)| (letter == 'F').then_some(cell)).collect();

    let mut model = Some(Model::new((row as i64, column as i64), height as i64, width as i64));
    let (mut commands, mut states, mut facing) = (String::new(), Vec::new(), 'L');
    for &wish in wishes {
        let attempt = |letter| {
            let model = model.as_ref()?;
            let to = model.ahead(letter);
            model.moved(to, food.contains(&to), is_solid)
        };
        let letter = choose(wish, |letter| attempt(letter).is_some());
        if letter != facing {
            facing = letter;
            commands.push(letter);
            states.push(model.clone());
        }
        model = attempt(letter);
        food.retain(|cell| model.as_ref().is_none_or(|model| model.cells[0] != *cell));
        commands.push('G');
        states.push(model.clone());
    }
    let rows: Vec<String> = grid.iter().map(String::from_iter).collect();
    (format!("{commands}\n{height} {width}\n{}", rows.join("\n")), states)
}

fn grids() -> impl Strategy<Value = Vec<Vec<char>>> {
    (1..6_usize).prop_flat_map(|width| vec(vec(select(&['F', 'E'][..]), width), 1..6))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn agrees_with_a_deque(grid in grids(), start: (Index, Index), wishes in wishes()) {
        for tail in [od::Tail::Free, od::Tail::Solid] {
            let (text, states) = story(grid.clone(), start, &wishes, tail == od::Tail::Solid);
            let input: od::Input = text.parse().unwrap();
            let mut game = input.game.with_tail(tail);
            prop_assert_eq!(input.commands.len(), states.len());
            let mut length = 1;
            for (command, model) in input.commands.into_iter().zip(states) {
                let expected = model.as_ref().map(|model| model.cells.len());
                prop_assert_eq!(game.step(command).ok(), expected, "{}", text);
                length = expected.unwrap_or(length);
                prop_assert_eq!(game.length(), length);
                if let Some(model) = model {
                    model.assert_is(game.tail(), game.head(), |at| game.tile(at));
                }
            }
        }
    }
}
