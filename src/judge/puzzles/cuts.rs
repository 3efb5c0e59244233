//! The ways to simplify a puzzle's input.

use std::ops::Range;

use super::model::{PuzzleRules, PuzzleSetup};
use crate::geometry::Position;

/// Takes a range of some kind of part out of a game.
type Remove = fn(&mut PuzzleSetup, PuzzleRules, Range<usize>);

/// How many parts `setup` has of each kind, and how to take them out.
pub(super) fn cuts(setup: &PuzzleSetup) -> [(usize, Remove); 6] {
    let steps = setup.steps.len();
    [
        (steps, |setup, _, range| {
            let end = setup.steps.len();
            setup.steps.drain(end - range.end..end - range.start);
        }),
        (steps, |setup, _, range| drop(setup.steps.drain(range))),
        (steps, remove_steps_and_move_food),
        (setup.food.len(), |setup, _, range| drop(setup.food.drain(range))),
        (setup.height, |setup, _, range| {
            setup.height -= range.len();
            remove_lines(setup, &range, |at| &mut at.row);
        }),
        (setup.width, |setup, _, range| {
            setup.width -= range.len();
            remove_lines(setup, &range, |at| &mut at.column);
        }),
    ]
}

/// Leaving out a move shifts the rest of the path, so this shifts the food on it too.
fn remove_steps_and_move_food(setup: &mut PuzzleSetup, rules: PuzzleRules, range: Range<usize>) {
    let scores = Vec::from_iter(rules.play(setup).steps.into_iter().map(|(_, score)| score));
    let is_meal = |step: usize| {
        let before = step.checked_sub(1).and_then(|earlier| scores.get(earlier));
        scores.get(step).is_some_and(|score| score > before.unwrap_or(&0))
    };
    let kept_steps = (0..setup.steps.len()).filter(|step| !range.contains(step));
    setup.steps.drain(range.clone());
    let path = PuzzleRules { ignores_body: true, ..rules }.play(setup).steps;
    setup.food.clear();
    for ((head, _), step) in path.into_iter().zip(kept_steps) {
        if is_meal(step) {
            setup.food.push(head);
        }
    }
}

/// Removes rows or columns. Food on them is dropped, and a start on them moves to the next line.
fn remove_lines(
    setup: &mut PuzzleSetup,
    range: &Range<usize>,
    line: fn(&mut Position) -> &mut usize,
) {
    setup.food.retain_mut(|at| !range.contains(line(at)));
    for at in setup.food.iter_mut().chain([&mut setup.start]) {
        let line = line(at);
        let removed_before = line.saturating_sub(range.start).min(range.len());
        *line -= removed_before;
    }
}
