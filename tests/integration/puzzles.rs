//! `snake puzzle` and the `puzzle` module.

use std::collections::VecDeque;
use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};
use snake::puzzle::leetcode::{self, SnakeGame};
use snake::puzzle::{Crash, Error, FaultKind, Tile, od};
use snake::{Direction, Position};

use crate::support::{Run, Sandbox, assert_says, project_path, seeded};

const OD: &str = "G G G\n3 3\nF F F\nF F H\nE F E\n";
const CALLS: &str = r#"["SnakeGame","move","move","move","move","move","move"]"#;
const ARGUMENTS: &str = r#"[[3,2,[[1,2],[0,1]]],["R"],["D"],["R"],["U"],["L"],["U"]]"#;
const SCORES: &str = "[null,0,0,1,1,2,-1]\n";

/// Runs `snake puzzle` with `words`, which are parted by spaces.
fn puzzle(words: &str, input: impl AsRef<[u8]>) -> Run {
    let words: Vec<_> = ["puzzle"].into_iter().chain(words.split(' ')).collect();
    Sandbox::new().snake_with_input(&words, input)
}

/// `text` as editors, shells and web pages pass it on.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let texts = [
        text.to_owned(),
        text.trim_end().to_owned(),
        text.replace('\n', "\r"),
        text.replace('\n', "  \n\n\t"),
        text.replace(' ', "\u{A0}"),
        text.replace(' ', "\u{3000}"),
        marked.clone(),
    ];
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
    texts.map(String::into_bytes).into_iter().chain(utf16).collect()
}

#[test]
fn od_reads_its_input_however_it_was_typed_or_saved() {
    for text in [OD, &OD.to_lowercase(), "GGG\n3 3\nFFF\nFFH\nEFE\n", "G\nGG\n3\n3\nFFF\nFFH\nEFE"]
    {
        for form in saved_forms(text) {
            assert_eq!(puzzle("od", &form).exits(0), "3\n", "{}", form.escape_ascii());
        }
    }
}

#[test]
fn od_reads_samples_as_people_post_them() {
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
fn od_needs_no_commands() {
    for input in ["\n1 2\nF H\n", "1 2\nF H\n"] {
        assert_eq!(puzzle("od", input).exits(0), "1\n");
    }
}

#[test]
fn od_reads_a_file_under_either_tail_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "G R G G\n1 3\nF H F\n");
    assert_eq!(sandbox.snake(&["puzzle", "od", "in.txt"]).exits(0), "3\n");
    let solid = sandbox.snake(&["puzzle", "od", "in.txt", "--tail", "solid"]);
    assert_eq!(solid.exits(0), "2\n");
    sandbox.snake(&["puzzle", "od", "gone.txt"]).refuses(&["cannot open gone.txt"]);
    sandbox.snake(&["puzzle", "in.txt"]).refuses(&["in.txt is not a puzzle", "puzzle od FILE"]);
}

#[test]
fn od_faults_have_a_place_and_a_cause() {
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
fn leetcode_reads_its_input_however_it_was_pasted_or_saved() {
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
fn leetcode_faults_have_a_place_and_a_cause() {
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
fn leetcode_takes_flags_instead_of_a_file() {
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
fn leetcode_accepts_food_that_breaks_the_statements_promises() {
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

/// The cases in a file that is not part of the project.
fn outside_cases(name: &str) -> Vec<Value> {
    let folder = project_path("../shared/puzzles");
    let text = fs::read_to_string(folder.join(name)).unwrap();
    let values = serde_json::Deserializer::from_str(&text).into_iter();
    let cases: Vec<Value> = values.map(Result::unwrap).collect();
    assert!(!cases.is_empty());
    cases
}

#[test]
#[ignore = "needs ../shared"]
fn od_answers_the_published_cases() {
    for case in outside_cases("od.jsonl") {
        let input = case["input"].as_str().unwrap();
        for (words, key) in [("od", "expected"), ("od --tail solid", "expected_with_solid_tail")] {
            assert_eq!(puzzle(words, input).exits(0), format!("{}\n", case[key]), "{case}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn leetcode_answers_the_published_cases() {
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

/// A cell as (row, column). Signed, so that the model can step off any edge.
type Cell = (i64, i64);

/// The textbook snake, which shares no code with the library: a list of cells, head first.
#[derive(Clone)]
struct Model {
    cells: VecDeque<Cell>,
    height: i64,
    width: i64,
}

impl Model {
    fn new(start: Cell, height: i64, width: i64) -> Self {
        Self { cells: [start].into(), height, width }
    }

    fn ahead(&self, letter: char) -> Cell {
        let (row, column) = self.cells[0];
        match letter {
            'U' => (row - 1, column),
            'D' => (row + 1, column),
            'L' => (row, column - 1),
            _ => (row, column + 1),
        }
    }

    /// The snake after its head goes `to` a cell, if it lives.
    fn moved(&self, to: Cell, eats: bool, tail_is_solid: bool) -> Option<Self> {
        let mut next = self.clone();
        if !eats {
            next.cells.pop_back();
        }
        let obstacles = if tail_is_solid { &self.cells } else { &next.cells };
        let is_inside = (0..self.height).contains(&to.0) && (0..self.width).contains(&to.1);
        let lives = is_inside && !obstacles.contains(&to);
        next.cells.push_front(to);
        lives.then_some(next)
    }

    /// Checks that a game with these ends and tiles holds this snake and no more.
    fn assert_is(&self, tail: Position, head: Position, tile: impl Fn(Position) -> Option<Tile>) {
        let position = |&(row, column): &Cell| Position::new(row as usize, column as usize);
        let expected: Vec<_> = self.cells.iter().rev().map(position).collect();
        let follow = |&at: &Position| match tile(at) {
            Some(Tile::Snake(toward)) if at != head => at.step(toward),
            _ => None,
        };
        let chain = std::iter::successors(Some(tail), follow).take(expected.len() + 1);
        assert_eq!(chain.collect::<Vec<_>>(), expected);

        for row in 0..=self.height {
            for column in 0..=self.width {
                let found = tile(position(&(row, column)));
                assert_eq!(found.is_some(), row < self.height && column < self.width);
                assert_eq!(
                    matches!(found, Some(Tile::Snake(_))),
                    self.cells.contains(&(row, column))
                );
            }
        }
    }
}

/// A wish for each move: a direction, and whether to insist on it even if it is fatal. Moves that
/// are all random end the game before the snake has grown.
fn wishes() -> impl Strategy<Value = Vec<(usize, bool)>> {
    vec((0..4_usize, proptest::bool::weighted(0.08)), 0..60)
}

/// The wished-for letter, or the next one round that `is_safe`.
fn choose((first, insists): (usize, bool), is_safe: impl Fn(char) -> bool) -> char {
    let mut letters = ['U', 'L', 'D', 'R'];
    letters.rotate_left(first);
    let choice = letters.into_iter().find(|&letter| insists || is_safe(letter));
    choice.unwrap_or(letters[0])
}

/// An OD input, and the model after each of its commands: `None` once the game has ended.
fn od_story(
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

fn od_grids() -> impl Strategy<Value = Vec<Vec<char>>> {
    (1..6_usize).prop_flat_map(|width| vec(vec(select(&['F', 'E'][..]), width), 1..6))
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
    fn od_agrees_with_a_deque(grid in od_grids(), start: (Index, Index), wishes in wishes()) {
        for tail in [od::Tail::Free, od::Tail::Solid] {
            let (text, states) = od_story(grid.clone(), start, &wishes, tail == od::Tail::Solid);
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

    #[test]
    fn leetcode_agrees_with_a_deque(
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
