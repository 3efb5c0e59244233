//! The calls that move snakes, with what our engine makes of them.

use std::sync::Arc;

use snake::{Cell, Event, Game, Snake};

use super::case::{Arguments, Call, CaseStep};
use super::function::Function;
use super::sample::Sample;
use super::state::{GameState, SnakeFields};

const TICKS: usize = 4;
/// A function that takes one snake is tried on this many of each board's last snakes.
const SNAKES: usize = 4;

/// The calls of `update_game`, for as long as the course's fruit loop ends.
pub(super) fn ticks(sample: &Sample) -> Vec<CaseStep> {
    let Some(mut game) = sample.game() else {
        return Vec::new();
    };
    let tick = |number: usize| {
        let mut meals = 0;
        game.tick_with(|event| meals += i64::from(matches!(event, Event::Ate { .. })));
        let call = if number > 1 { format!("call {number} in a row on ") } else { String::new() };
        let call = Call::new(Function::Update, call + &sample.about);
        let call = Call { value: Some(meals), game: Some(GameState::of(&game).into()), ..call };
        game.warnings().is_empty().then_some(CaseStep::Call(call))
    };
    (1..=if sample.scale.is_some() { 1 } else { TICKS }).map_while(tick).collect()
}

/// The calls that replace the fruit which a lone snake eats, each with the game before it.
pub(super) fn fruit_placings(sample: &Sample) -> Vec<(Arc<GameState>, Call)> {
    let Some(mut game) = sample.game().filter(|game| game.snakes().len() == 1) else {
        return Vec::new();
    };
    let tick = |_| {
        let mut placed = None;
        game.tick_with(|event| {
            if let Event::FruitPlaced { at } = event {
                placed = Some(at);
            }
        });
        let after = Arc::new(GameState::of(&game));
        let before = after.with_glyphs(&[(placed?, Cell::Empty.glyph())]);
        let call = Call { game: Some(after), ..Call::new(Function::Food, &sample.about) };
        game.warnings().is_empty().then_some((before.into(), call))
    };
    (0..TICKS).map_while(tick).collect()
}

/// The calls of a function that takes one snake, each with the game before it.
pub(super) fn of_single_snakes(function: Function, sample: &Sample) -> Vec<(Arc<GameState>, Call)> {
    let Some(game) = sample.game() else { return Vec::new() };
    let tried = match sample.scale {
        Some(_) if function == Function::FindHead => 2,
        Some(_) => 1,
        None => SNAKES,
    };
    let snakes = game.snakes().skip(game.snakes().len().saturating_sub(tried));
    snakes.filter_map(|snake| snake_call(function, sample, &game, snake)).collect()
}

fn snake_call(
    function: Function,
    sample: &Sample,
    game: &Game,
    snake: Snake,
) -> Option<(Arc<GameState>, Call)> {
    let (board, toward, state) = (game.board(), snake.direction?, &sample.state);
    let ahead = snake.head.step(toward)?;
    let with = |mut state: GameState, change: &dyn Fn(&mut SnakeFields)| {
        change(&mut state.snakes[snake.number]);
        Arc::new(state)
    };
    let (mut before, mut after, mut value) = (Arc::clone(state), Arc::clone(state), None);
    match function {
        Function::NextSquare => value = Some(board.cell(ahead)?.glyph().into()),
        // A head that moves onto a wall is a strange first example, so tiny boards show none.
        Function::UpdateHead if board.cell(ahead) != Some(Cell::Empty) && state.text.len() < 40 => {
            return None;
        }
        Function::UpdateHead => {
            let glyphs = [
                (snake.head, Cell::Body(toward).glyph()),
                (ahead, sample.edition.boards().head(toward).glyph()),
            ];
            after = with(state.with_glyphs(&glyphs), &|fields| fields.head = Some(ahead));
        }
        Function::UpdateTail => {
            // A two-cell snake is left out: in a real tick its head would have moved on first.
            let second = game.cells(snake.number).nth(1).filter(|&at| at != snake.head)?;
            let tail = Cell::Tail(board.cell(second)?.direction()?);
            let glyphs = [(snake.tail, Cell::Empty.glyph()), (second, tail.glyph())];
            after = with(state.with_glyphs(&glyphs), &|fields| fields.tail = second);
        }
        _ => before = with(GameState::clone(state), &|fields| fields.head = None),
    }
    let call = Call::new(function, format!("snake {} of {}", snake.number, sample.about));
    Some((
        before,
        Call { arguments: Arguments::Snake(snake.number), value, game: Some(after), ..call },
    ))
}
