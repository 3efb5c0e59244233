//! The calls that move snakes, each with the result that our engine gets.

use std::sync::Arc;

use snake::{Cell, Event, Game, Snake};

use super::case::{Arguments, Call, CaseStep};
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
    let Some(game) = sample.game() else { return Vec::new() };
    let snake_count = match sample.scale {
        Some(_) if function == Function::FindHead => 2,
        Some(_) => 1,
        None => MAX_SNAKES,
    };
    let last_snakes = game.snakes().skip(game.snakes().len().saturating_sub(snake_count));
    last_snakes.filter_map(|snake| snake_call(function, sample, &game, snake)).collect()
}

/// The call of `function` for `snake`, with the game before it. `None` if the snake is left out.
fn snake_call(
    function: Function,
    sample: &Sample,
    game: &Game,
    snake: Snake,
) -> Option<(Arc<GameState>, Call)> {
    let board = game.board();
    let toward = snake.direction?;
    let ahead = snake.head.step(toward)?;
    let mut before = Arc::clone(&sample.state);
    let mut after = Arc::clone(&sample.state);
    let mut value = None;
    match function {
        Function::NextSquare => value = Some(board.cell(ahead)?.glyph().into()),
        Function::UpdateHead => {
            // The smallest board that fails is shown, and a head that moves onto a wall would be
            // a confusing example.
            let is_tiny = sample.state.text.len() < 40;
            if is_tiny && board.cell(ahead) != Some(Cell::Empty) {
                return None;
            }
            let glyphs = [
                (snake.head, Cell::Body(toward).glyph()),
                (ahead, sample.edition.boards().head(toward).glyph()),
            ];
            let mut moved = before.with_glyphs(&glyphs);
            moved.snakes[snake.number].head = Some(ahead);
            after = moved.into();
        }
        Function::UpdateTail => {
            let second = game.cells(snake.number).nth(1)?;
            // A two-cell snake is left out: in a real tick its head would have moved on first.
            if second == snake.head {
                return None;
            }
            let tail = Cell::Tail(board.cell(second)?.direction()?);
            let glyphs = [(snake.tail, Cell::Empty.glyph()), (second, tail.glyph())];
            let mut moved = before.with_glyphs(&glyphs);
            moved.snakes[snake.number].tail = second;
            after = moved.into();
        }
        // `find_head` starts from a snake whose head is not set.
        _ => Arc::make_mut(&mut before).snakes[snake.number].head = None,
    }
    let about = format!("snake {} of {}", snake.number, sample.about);
    let arguments = Arguments::Snake(snake.number);
    Some((before, Call { arguments, value, game: Some(after), ..Call::new(function, about) }))
}
