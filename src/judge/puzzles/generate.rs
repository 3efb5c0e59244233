//! Random games: the snake wanders, and food is laid on its way.

use std::collections::{HashSet, VecDeque};

use super::model::{GO, PuzzleRules, PuzzleSetup, letter};
use crate::geometry::{Direction, Position};
use crate::judge::random::Random;

/// A game of at most `moves` moves, on a grid whose sides are at most `side`.
pub(super) fn generate(
    rules: PuzzleRules,
    random: &mut Random,
    side: usize,
    moves: usize,
) -> PuzzleSetup {
    let height = random.within(1..=side);
    let width = random.within(1..=side);
    let any_cell = |random: &mut Random| Position::new(random.below(height), random.below(width));
    let start = if rules.one_food_at_a_time { Position::default() } else { any_cell(random) };
    let mut setup = PuzzleSetup { height, width, start, food: Vec::new(), steps: Vec::new() };

    let mut head = start;
    let mut body = VecDeque::from([start]);
    // Food on these cells would be eaten too early or appear on the snake, so none goes there.
    let mut visited = HashSet::from([start]);
    let mut facing = Direction::Left;
    let moves_a_meal = random.within(1..=2 + moves / 20);
    for left in (0..random.within(moves / 2..=moves)).rev() {
        let is_safe = |to: &Position| {
            let is_left = body.front() == Some(to) && !rules.solid_tail;
            setup.contains(*to) && (is_left || !body.contains(to))
        };
        let safe_step = |toward| Some((toward, head.step(toward).filter(is_safe)?));
        let choice = random.pick(Direction::ALL.into_iter().filter_map(safe_step));
        let (toward, to) = match choice {
            Some(choice) if left > 0 || random.one_in(2) => choice,
            _ => {
                // Half of the games end with moves that are picked blindly, and may well crash.
                for _ in 0..random.within(1..=3) {
                    let toward = Direction::ALL[random.below(4)];
                    add_move(&mut setup.steps, rules, &mut facing, toward, random);
                }
                break;
            }
        };
        add_move(&mut setup.steps, rules, &mut facing, toward, random);
        head = to;
        body.push_back(to);
        if visited.insert(to) && (left < 2 || random.one_in(moves_a_meal)) {
            setup.food.push(to);
            if rules.one_food_at_a_time {
                visited = body.iter().copied().collect();
            }
        } else {
            body.pop_front();
        }
    }
    // Food off the path exposes a program that leaves the path, or goes on after a crash.
    let spare = if rules.one_food_at_a_time { 2 } else { height * width };
    for _ in 0..spare {
        let at = any_cell(random);
        if visited.insert(at) {
            setup.food.push(at);
        }
    }
    setup
}

fn add_move(
    steps: &mut Vec<u8>,
    rules: PuzzleRules,
    facing: &mut Direction,
    toward: Direction,
    random: &mut Random,
) {
    if rules.turns_move {
        return steps.push(letter(toward));
    }
    if random.one_in(10) {
        steps.extend([letter(Direction::ALL[random.below(4)]), letter(toward)]);
    } else if toward != *facing {
        steps.push(letter(toward));
    }
    *facing = toward;
    steps.push(GO);
}
