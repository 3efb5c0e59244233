//! The calls that move snakes, each with the result that our engine gets.

use std::sync::Arc;

use snake::{Cell, Direction, Event, Position};

use super::case::{Arguments, Call, CaseStep, FunctionCase};
use super::function::Function;
use super::sample::Sample;
use super::state::GameState;

const MAX_TICKS: usize = 4;
/// A function that takes one snake is tried on this many of each board's last snakes.
const MAX_SNAKES: usize = 4;

/// Calls of `update_game` in a row. They stop before a tick in which the course's search for a
/// fruit's place might not end.
pub(super) fn ticks(sample: &Sample) -> Vec<CaseStep> {
    let Some(mut game) = sample.game() else { return Vec::new() };
    let tick_count = if sample.scale.is_some() { 1 } else { MAX_TICKS };
    let mut steps = Vec::new();
    for number in 1..=tick_count {
        let mut meals = 0;
        game.tick_with(|event| {
            if let Event::Ate { .. } = event {
                meals += 1;
            }
        });
        if !game.warnings().is_empty() {
            break;
        }
        let about = match number {
            1 => sample.about.clone(),
            _ => format!("call {number} in a row on {}", sample.about),
        };
        let after = Arc::new(GameState::of(&game));
        let call =
            Call { value: Some(meals), game: Some(after), ..Call::new(Function::Update, about) };
        steps.push(CaseStep::Call(call));
    }
    steps
}

/// The calls that place a new fruit after a lone snake has eaten, each with the game before it.
pub(super) fn fruit_placings(sample: &Sample) -> Vec<(Arc<GameState>, Call)> {
    let Some(mut game) = sample.game().filter(|game| game.snakes().len() == 1) else {
        return Vec::new();
    };
    let mut calls = Vec::new();
    for _ in 0..MAX_TICKS {
        let mut placed = None;
        game.tick_with(|event| {
            if let Event::FruitPlaced { at } = event {
                placed = Some(at);
            }
        });
        let Some(fruit) = placed else { break };
        if !game.warnings().is_empty() {
            break;
        }
        let after = Arc::new(GameState::of(&game));
        let before = after.with_glyphs(&[(fruit, Cell::Empty.glyph())]);
        let call = Call { game: Some(after), ..Call::new(Function::Food, &sample.about) };
        calls.push((before.into(), call));
    }
    calls
}

/// The calls of a function that takes one snake, each with the game before it.
pub(super) fn of_single_snakes(function: Function, sample: &Sample) -> Vec<(Arc<GameState>, Call)> {
    let snake_count = match sample.scale {
        Some(_) if function == Function::FindHead => 3,
        Some(_) => 1,
        None => MAX_SNAKES,
    };
    let state = &sample.state;
    let mut calls = Vec::new();
    for number in state.snakes.len().saturating_sub(snake_count)..state.snakes.len() {
        // The smallest board that fails is shown, and a head that moves onto a wall would be a
        // confusing example.
        let is_free = ahead(state, number).is_some_and(|at| state.glyph(at) == Cell::Empty.glyph());
        if function == Function::UpdateHead && state.text.len() < 40 && !is_free {
            continue;
        }
        let about = format!("snake {number} of {}", sample.about);
        calls.extend(snake_call(function, state, number, about));
    }
    calls
}

/// The calls of one of its three steps that `update_game` makes in its [`ticks`]. Other snakes have
/// moved or died by then, so the tails need not be in the order of their numbers.
pub(super) fn during_ticks(function: Function, sample: &Sample) -> Vec<(Arc<GameState>, Call)> {
    let Some(mut game) = sample.game() else { return Vec::new() };
    let mut events = Vec::new();
    for _ in ticks(sample) {
        game.tick_with(|event| events.push(event));
    }
    let mut state = Arc::clone(&sample.state);
    let mut calls = Vec::new();
    for event in events {
        use Function::{NextSquare, UpdateHead, UpdateTail};
        let (number, steps): (usize, &[Function]) = match event {
            Event::Moved { snake, .. } => (snake, &[NextSquare, UpdateHead, UpdateTail]),
            Event::Ate { snake, .. } => (snake, &[NextSquare, UpdateHead]),
            Event::Died { snake, .. } => (snake, &[NextSquare]),
            _ => (0, &[]),
        };
        for &step in steps {
            let tail = state.snakes[number].tail;
            let about = format!(
                "snake {number}, whose tail is at row {}, column {}, in the middle of a game",
                tail.row, tail.column
            );
            let Some((before, call)) = snake_call(step, &state, number, about) else {
                return calls;
            };
            state = call.game.clone().unwrap_or(state);
            if step == function {
                calls.push((before, call));
            }
        }
        if let Event::Died { at, .. } = event {
            state = state.with_glyphs(&[(at, Cell::DeadHead.glyph())]).into();
            Arc::make_mut(&mut state).snakes[number].is_alive = false;
        } else if let Event::FruitPlaced { at } = event {
            state = state.with_glyphs(&[(at, Cell::Fruit.glyph())]).into();
        }
    }
    calls
}

impl FunctionCase {
    /// Whether the call in this `step` moves a head onto a wall or a snake. The starter's contract
    /// asks for that, but `update_game` never needs it.
    pub fn moves_onto_obstacle(&self, step: usize) -> bool {
        let Some([CaseStep::Give(state, _), CaseStep::Call(call)]) =
            self.steps.get(step.max(1) - 1..=step)
        else {
            return false;
        };
        let (Function::UpdateHead, Arguments::Snake(number)) = (call.function, call.arguments)
        else {
            return false;
        };
        let cell = ahead(state, number).and_then(|at| Cell::from_glyph(state.glyph(at)));
        !matches!(cell, Some(Cell::Empty | Cell::Fruit))
    }
}

fn direction(state: &GameState, at: Position) -> Option<Direction> {
    Cell::from_glyph(state.glyph(at))?.direction()
}

/// The cell ahead of a live snake's head.
fn ahead(state: &GameState, number: usize) -> Option<Position> {
    let head = state.snakes[number].head?;
    head.step(direction(state, head)?)
}

/// The call of `function` for a snake, with the game before it. `None` if the snake is left out.
fn snake_call(
    function: Function,
    state: &Arc<GameState>,
    number: usize,
    about: String,
) -> Option<(Arc<GameState>, Call)> {
    let tail = state.snakes[number].tail;
    let head = state.snakes[number].head?;
    let ahead = ahead(state, number)?;
    let mut before = Arc::clone(state);
    let mut after = Arc::clone(state);
    let mut value = None;
    match function {
        Function::NextSquare => value = Some(state.glyph(ahead).into()),
        Function::UpdateHead => {
            let body = Cell::Body(direction(state, head)?);
            let mut moved = state.with_glyphs(&[(head, body.glyph()), (ahead, state.glyph(head))]);
            moved.snakes[number].head = Some(ahead);
            after = moved.into();
        }
        Function::UpdateTail => {
            let second = tail.step(direction(state, tail)?)?;
            // A two-cell snake is left out: in a real tick its head would have moved on first.
            if second == head {
                return None;
            }
            let glyph = Cell::Tail(direction(state, second)?).glyph();
            let mut moved = state.with_glyphs(&[(tail, Cell::Empty.glyph()), (second, glyph)]);
            moved.snakes[number].tail = second;
            after = moved.into();
        }
        // `find_head` starts from a snake whose head is not set.
        _ => Arc::make_mut(&mut before).snakes[number].head = None,
    }
    let arguments = Arguments::Snake(number);
    Some((before, Call { arguments, value, game: Some(after), ..Call::new(function, about) }))
}
