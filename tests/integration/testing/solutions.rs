//! `snake test --puzzle` and `snake fuzz --puzzle`.

use serde_json::Value;

use crate::support::{Run, SNAKE, Sandbox, assert_says, project_path, stand_in};

/// The puzzles in which each bug can be planted, and the words that name it.
const BUGS: [(&str, &str, &str); 16] = [
    ("od leetcode", "solid-tail", "treats the cell that the tail is leaving as solid"),
    ("od leetcode", "swapped-sides", "has the width and the height swapped"),
    ("od leetcode", "upside-down", "has up and down swapped"),
    ("od leetcode", "no-body", "lets the head pass through the body"),
    ("od leetcode", "no-reversal", "refuses to turn back"),
    ("od leetcode", "never-frees", "never frees the cells"),
    ("od leetcode", "wraps", "wraps round"),
    ("od leetcode", "fixed-buffer", ""),
    ("od", "starts-right", "starts facing right"),
    ("od", "turns-move", "moves when it turns"),
    ("od", "food-stays", "leaves eaten food on the grid"),
    ("od", "goes-on", "goes on with the commands after a crash"),
    ("od", "miscounts", "prints the food eaten"),
    ("leetcode", "miscounts", "returns the length"),
    ("leetcode", "swapped-food", "reads food as [column, row]"),
    ("leetcode", "all-food", "puts all the food out at once"),
];

fn bugs() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let each = |(puzzles, bug, words): (&'static str, _, _)| {
        puzzles.split(' ').map(move |puzzle| (puzzle, bug, words))
    };
    BUGS.into_iter().flat_map(each)
}

fn judge(sandbox: &Sandbox, args: &str, puzzle: &str, bug: &str) -> Run {
    let mut command = sandbox.command(SNAKE);
    command.args(args.split(' ')).args(["--puzzle", puzzle, "--", stand_in(), puzzle]);
    Run::of(command.env("BUG", bug), b"")
}

fn failures(report: &Value) -> impl Iterator<Item = &Value> {
    report["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "passed")
}

#[test]
fn a_correct_solution_is_never_accused() {
    let sandbox = Sandbox::new();
    for puzzle in ["od", "leetcode"] {
        assert_says(judge(&sandbox, "test", puzzle, "").exits(0), &["0 failed"]);
        let run = judge(&sandbox, "fuzz --runs 400", puzzle, "");
        assert_eq!(run.exits(0), "no difference on 400 inputs with seed 1\n");
    }
    judge(&sandbox, "test --tail solid", "od", "solid-tail").exits(0);
    judge(&sandbox, "fuzz --runs 200 --tail solid", "od", "solid-tail").exits(0);
}

#[test]
fn the_suites_catch_and_name_each_planted_bug() {
    for (puzzle, bug, words) in bugs() {
        let report = judge(&Sandbox::new(), "test --json", puzzle, bug).json(1);
        for case in failures(&report) {
            let suspects = case["difference"]["suspects"].to_string();
            assert!(suspects.contains(words), "{puzzle} {bug}: {case}");
        }
    }
    let run = judge(&Sandbox::new(), "test --tail solid", "od", "");
    assert_says(
        run.exits(1),
        &["lets the head into the cell that the tail is leaving", "--puzzle od --tail solid --"],
    );
}

#[test]
fn each_planted_bug_is_shrunk_to_a_few_steps_and_saved() {
    for (puzzle, bug, words) in bugs().filter(|(_, bug, _)| *bug != "fixed-buffer") {
        let sandbox = Sandbox::new();
        let run = judge(&sandbox, "fuzz --save t", puzzle, bug);
        assert_says(run.exits(1), &["start at", "expected:", "actual:", words]);
        let steps = run.stdout.split("shrunk to ").nth(1).unwrap().split(' ').next().unwrap();
        assert!(steps.parse::<usize>().unwrap() <= 10, "{}", run.stdout);
        let answer = sandbox.snake(&["puzzle", puzzle, "t/fuzz-001-in.txt"]);
        assert_eq!(answer.exits(0), sandbox.read("t/fuzz-001-ref.txt"));
        judge(&sandbox, "test t", puzzle, bug).exits(1);
        judge(&sandbox, "test t", puzzle, "").exits(0);
    }
}

#[test]
fn the_first_wrong_move_of_a_long_game_is_shown() {
    let sandbox = Sandbox::new();
    let run = judge(&sandbox, "test --filter then-food --junit j.xml", "leetcode", "fixed-buffer");
    let words = "move 9602, R, should return 2, but it returned 1";
    assert_says(run.exits(1), &["step 9602 of 9603: R eats at (0, 2)", words]);
    assert!(
        run.stdout.lines().count() < 50
            && run.stdout.lines().all(|line| line.len() <= 80 || line.contains("snake test"))
    );
    assert_says(&sandbox.read("j.xml"), &[words]);
}

#[test]
fn pairs_may_be_pasted_and_get_their_references() {
    let sandbox = Sandbox::new();
    sandbox.write("t/a-in.txt", "\u{FEFF}ggg\r\n\r\n3 3\r\nFFF\r\nFFH\r\nEFE");
    judge(&sandbox, "test t --bless", "od", "").exits(0);
    assert_eq!(sandbox.read("t/a-ref.txt"), "3\n");
    sandbox.write("t/a-ref.txt", b"\xFF\xFE3\0\r\0\n\0");
    judge(&sandbox, "test t", "od", "").exits(0);
    sandbox.write("t/a-ref.txt", "4");
    assert_says(
        judge(&sandbox, "test t", "od", "").exits(1),
        &["broken case", "the reference is not"],
    );
}

#[test]
fn an_input_that_breaks_a_promise_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.write("t/a-in.txt", r#"["SnakeGame","move","move"] [[2,1,[[0,1],[0,0]]],["R"],["L"]]"#);
    let run = judge(&sandbox, "test t --bless", "leetcode", "");
    assert_says(run.exits(1), &["may not be at fault", "food never comes out on the snake"]);
}

#[test]
fn options_for_boards_are_refused() {
    let sandbox = Sandbox::new();
    judge(&sandbox, "test --io all", "od", "").refuses(&["--io"]);
    judge(&sandbox, "fuzz --wild", "od", "").refuses(&["--wild"]);
    judge(&sandbox, "test --tail solid", "leetcode", "").refuses(&["takes no --tail"]);
    sandbox.snake(&["test", "--tail", "solid"]).refuses(&["--puzzle"]);
}

#[cfg(unix)]
#[test]
fn white_space_does_not_matter_unless_it_splits_a_number() {
    for (printed, code) in [(" 2400 \\r\\n\\n", 0), ("2400", 0), ("24 00", 1), ("2400 2400", 1)] {
        let args = ["test", "--puzzle", "od", "--filter", "fills", "--", "printf", printed];
        Sandbox::new().snake(&args).exits(code);
    }
}

#[cfg(unix)]
#[test]
fn the_python_driver_runs_a_bare_class() {
    let class = std::fs::read_to_string(project_path("docs/examples/solid_tail.py")).unwrap();
    let class = class
        .replace("from collections import deque", "print('debugging')")
        .replace("list[list[int]]", "List[List[int]]")
        .replace("in self.body:", "in list(self.body)[1:]:");
    let (sandbox, driver) = (Sandbox::new(), project_path("docs/examples/leetcode_driver.py"));
    sandbox.write("solution.py", class);
    let args =
        ["test", "--puzzle", "leetcode", "--", "python3", driver.to_str().unwrap(), "solution.py"];
    assert_says(sandbox.snake(&args).exits(0), &["27 passed"]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs a C++ compiler"]
fn the_cpp_driver_runs_a_bare_class() {
    let class = r#"class SnakeGame {
        int width, height;
        vector<vector<int>> food;
        deque<vector<int>> body{{0, 0}};
      public:
        SnakeGame(int w, int h, vector<vector<int>>& f) : width(w), height(h), food(f) { cout << "debugging"; }
        int move(string way) {
            int row = body.back()[0] + (way == "D") - (way == "U");
            int column = body.back()[1] + (way == "R") - (way == "L");
            vector<int> to{row, column};
            if (body.size() > food.size() || food[body.size() - 1] != to) body.pop_front();
            if (row < 0 || column < 0 || row >= height || column >= width) return -1;
            if (find(body.begin(), body.end(), to) != body.end()) return -1;
            body.push_back(to);
            return int(body.size()) - 1;
        }
    };"#;
    let (sandbox, driver) = (Sandbox::new(), project_path("docs/examples/leetcode_driver.cpp"));
    sandbox.write("solution.cpp", class);
    let mut compiler = sandbox.command("c++");
    Run::of(
        compiler.args(["-Wall", "-Wextra", "-Werror", "-I.", "-o", "solution"]).arg(driver),
        b"",
    )
    .exits(0);
    let run = sandbox.snake(&["test", "--puzzle", "leetcode", "--", "./solution"]);
    assert_says(run.exits(0), &["27 passed"]);
}

#[cfg(unix)]
#[test]
fn a_program_that_never_gives_a_board_is_pointed_to_the_puzzles() {
    let sandbox = Sandbox::new();
    for (command, is_pointed) in [
        ("test -- sh -c 'read line || exit 1'", true),
        ("test --io all -- sh -c 'echo 3'", true),
        ("fuzz -- true", true),
        ("test --io stdin -- sh -c cat", false),
        ("test -- sh -c 'cat $1'", false),
        ("test --puzzle od -- true", false),
        ("test -- sh -c 'kill -SEGV $$'", false),
    ] {
        let run = sandbox.shell(&format!("$SNAKE {command}"));
        run.exits(1);
        assert_eq!(run.stderr.contains("--puzzle leetcode"), is_pointed, "{command}: {run:?}");
    }
}
