//! LeetCode 353 as a problem.

use super::model::{Play, PuzzleMistake, PuzzleRules, PuzzleSetup, letter};
use super::snake_puzzle::SnakePuzzle;
use super::trace::last_frames;
use crate::geometry::Position;
use crate::judge::mismatch::Frame;
use crate::puzzle::Error;
use crate::puzzle::leetcode::Input;
use crate::text::count;

/// The statement's limit on each side, and on the number of moves.
const MAX: usize = 10_000;
const MAX_FOOD: usize = 50;

pub(super) struct Leetcode;

impl SnakePuzzle for Leetcode {
    const STEP: &str = "move";
    const MISTAKES: &[PuzzleMistake] = &[
        ("reads food as [column, row]", |rules| rules.swaps_food = true),
        ("puts all the food out at once", |rules| rules.one_food_at_a_time = false),
        ("returns the length, not the score", |rules| rules.miscounts = true),
    ];

    fn rules(&self) -> PuzzleRules {
        PuzzleRules { turns_move: true, one_food_at_a_time: true, ..PuzzleRules::default() }
    }

    fn setups(&self) -> Vec<(&'static str, PuzzleSetup)> {
        let game = |name, width, height, food: &[[usize; 2]], moves: &str| {
            let food = food.iter().map(|&[row, column]| Position::new(row, column)).collect();
            (
                name,
                PuzzleSetup {
                    height,
                    width,
                    start: Position::default(),
                    food,
                    steps: moves.into(),
                },
            )
        };
        let square = [[0, 1], [1, 1], [1, 0]];
        let row = |length| Vec::from_iter((1..=length).map(|column| [0, column]));
        let column = |length| Vec::from_iter((1..=length).map(|row| [row, 0]));
        let times = str::repeat;
        let laps = times("RDLU", 2400);
        // One lap of this is as long as a snake that has eaten 49 times.
        let ring = times("R", 24) + "D" + &times("L", 24) + "U";
        let on_ring = [row(24), Vec::from_iter((0..25).rev().map(|column| [1, column]))].concat();
        vec![
            game("move-each-way", 3, 3, &[[2, 2]], "RDLU"),
            game("eating-scores", 3, 3, &[[1, 1]], "RD"),
            game("top-edge-ends-the-game", 2, 2, &[[1, 1]], "U"),
            game("left-edge-ends-the-game", 2, 2, &[[1, 1]], "L"),
            game("right-edge-ends-the-game", 2, 2, &[[1, 1]], "RR"),
            game("bottom-edge-ends-the-game", 2, 2, &[[1, 1]], "DD"),
            game("food-is-row-then-column", 3, 3, &[[0, 2]], "RR"),
            game("wide-grid", 5, 2, &row(4), "RRRRDLLLD"),
            game("tall-grid", 2, 5, &column(4), "DDDDRUUUR"),
            game("one-row", 3, 1, &[[0, 2]], "RRR"),
            game("one-column", 1, 3, &[[2, 0]], "DDD"),
            game("food-comes-one-at-a-time", 3, 2, &[[1, 2], [0, 1]], "RRDLU"),
            game("food-is-eaten-once", 3, 2, &[[0, 1], [1, 2]], "RDLUR"),
            game("moves-go-on-after-the-last-food", 3, 2, &[[0, 1]], "RRDLUL"),
            game("food-comes-back-to-a-cell", 3, 2, &[[0, 1], [1, 1], [0, 1]], "RRDLU"),
            game("cells-behind-the-tail-are-free", 2, 2, &[[0, 1]], "RDLURD"),
            game("one-cell-snake-turns-back", 3, 1, &[[0, 2]], "RLR"),
            game("two-cell-snake-turns-back", 3, 1, &[[0, 1]], "RLR"),
            game("three-cell-snake-cannot-turn-back", 4, 1, &row(2), "RRL"),
            game("head-follows-the-tail", 2, 2, &square, "RDLURD"),
            game("head-meets-the-body", 3, 2, &[[0, 1], [0, 2], [1, 2], [1, 1]], "RRDLU"),
            game("longest-snake-follows-its-tail", 25, 2, &on_ring, &(times(&ring, 100) + "RL")),
            game("thousands-of-moves-then-food", 3, 2, &[[0, 1], [0, 2]], &(laps.clone() + "RRD")),
            game("thousands-of-moves-then-a-crash", 3, 3, &square, &(laps + "RDU")),
            game("widest-grid", MAX, 2, &[[0, MAX - 1]], &times("R", MAX)),
            game("tallest-grid", 2, MAX, &[[MAX - 1, 0]], &times("D", MAX)),
            game("largest-grid", MAX, MAX, &[[4000, 4000]], &times("RD", 4001)),
        ]
    }

    fn read(&self, input: &[u8]) -> Result<PuzzleSetup, Error> {
        let Input { game, moves, .. } = Input::read(input, u64::MAX)?;
        let height = game.height();
        let width = game.width();
        let food = game.all_food().to_vec();
        let steps = moves.into_iter().map(letter).collect();
        Ok(PuzzleSetup { height, width, start: game.head(), food, steps })
    }

    fn write(&self, setup: &PuzzleSetup) -> String {
        let PuzzleSetup { height, width, steps, .. } = setup;
        let calls = r#","move""#.repeat(steps.len());
        let food = setup.food.iter().map(|at| format!("[{},{}]", at.row, at.column));
        let food = Vec::from_iter(food).join(",");
        let moves = steps.iter().map(|&step| format!(r#",["{}"]"#, char::from(step)));
        let moves = String::from_iter(moves);
        format!("[\"SnakeGame\"{calls}]\n[[{width},{height},[{food}]]{moves}]\n")
    }

    fn solve(&self, input: &[u8]) -> Result<String, Error> {
        let Input { mut game, moves, .. } = Input::read(input, u64::MAX)?;
        Ok(list(moves.into_iter().map(|toward| game.step(toward).ok())))
    }

    fn print(&self, setup: &PuzzleSetup, rules: PuzzleRules, play: &Play) -> String {
        let score =
            |step| play.steps.get(step).map(|(_, eaten)| eaten + usize::from(rules.miscounts));
        list((0..setup.steps.len()).map(score))
    }

    fn trim(&self, setup: &mut PuzzleSetup) {
        setup.food.truncate(MAX_FOOD);
        setup.steps.truncate(self.rules().play(setup).steps.len() + 1);
    }

    fn broken_promise(&self, setup: &PuzzleSetup) -> Option<&'static str> {
        let play = self.rules().play(setup);
        let moves = setup.steps.len();
        let promises = [
            (setup.height.max(setup.width) <= MAX, "no side is longer than 10,000"),
            ((1..=MAX).contains(&moves), "there are 1 to 10,000 moves"),
            ((1..=MAX_FOOD).contains(&setup.food.len()), "there are 1 to 50 pieces of food"),
            (setup.food.iter().all(|&at| setup.contains(at)), "all food is on the grid"),
            (!play.had_food_on_snake, "food never comes out on the snake"),
            (moves <= play.steps.len() + 1, "the game is over after a -1"),
        ];
        promises.into_iter().find(|(is_kept, _)| !is_kept).map(|(_, promise)| promise)
    }

    fn difference(
        &self,
        setup: &PuzzleSetup,
        expected: &str,
        actual: &str,
    ) -> (String, Option<usize>) {
        let (Some(wanted), Some(found)) = (scores(expected), scores(actual)) else {
            return ("the output should be one list, such as [null,0,1,-1]".to_owned(), None);
        };
        match wanted.iter().zip(&found).position(|(wanted, found)| wanted != found) {
            Some(at) => {
                let step = at + 1;
                let letter = char::from(setup.steps[at]);
                let wanted = wanted[at];
                let found = found[at];
                let message = format!(
                    "move {step}, {letter}, should return {wanted}, but it returned {found}"
                );
                (message, Some(step))
            }
            None => {
                let moves = count(wanted.len(), "move");
                let found = count(found.len(), "number");
                (format!("the list has {found} after its null, for {moves}"), None)
            }
        }
    }

    fn trace(&self, input: &[u8], last_step: Option<usize>) -> Result<Vec<Frame>, Error> {
        let Input { game, moves, .. } = Input::read(input, u64::MAX)?;
        Ok(last_frames(game, &moves, last_step.unwrap_or(moves.len())))
    }
}

/// What the calls returned, as LeetCode lists it. A crash has no score.
fn list(scores: impl Iterator<Item = Option<usize>>) -> String {
    let items = scores.map(|score| match score {
        Some(score) => format!(",{score}"),
        None => ",-1".to_owned(),
    });
    format!("[null{}]", String::from_iter(items))
}

/// The numbers of a list that is written exactly as [`list`] writes one.
fn scores(list: &str) -> Option<Vec<i64>> {
    let mut items = list.strip_prefix('[')?.strip_suffix(']')?.split(',');
    if items.next() != Some("null") {
        return None;
    }
    items.map(|item| item.parse().ok().filter(|score: &i64| score.to_string() == item)).collect()
}
