//! The calls that move snakes, with what our engine makes of them.

use std::sync::Arc;

use crate::board::Cell;
use crate::game::{Event, Game, Snake};
use crate::judge::compare::MAX_MISSES;
use crate::judge::functions::case::{Arguments, Call, Step};
use crate::judge::functions::function::Function;
use crate::judge::functions::sample::Sample;
use crate::judge::functions::state::{Ends, State};

const TICKS: usize = 4;
/// Of each board, a function of one snake is tried on this many: the last ones.
const SNAKES: usize = 4;

/// The calls of `update_game`, for as long as the course's fruit loop ends.
pub(super) fn ticks(sample: &Sample) -> Vec<Step> {
    let Some(mut game) = sample.game().map(|game| game.with_max_misses(MAX_MISSES)) else {
        return Vec::new();
    };
    let tick = |number: usize| {
        let mut meals = 0;
        game.tick_with(|event| meals += i64::from(matches!(event, Event::Ate { .. })));
        let call = if number > 1 { format!("call {number} in a row on ") } else { String::new() };
        let call = Call::new(Function::Update, call + &sample.about);
        let call = Call { value: Some(meals), game: Some(State::of(&game).into()), ..call };
        game.warnings().is_empty().then_some(Step::Call(call))
    };
    (1..=if sample.scale.is_some() { 1 } else { TICKS }).map_while(tick).collect()
}

/// For a function of one snake: the game before each call, and the call.
pub(super) fn snake_calls(function: Function, sample: &Sample) -> Option<Vec<(Arc<State>, Call)>> {
    let game = sample.game()?;
    let tried = match sample.scale {
        Some(_) if function == Function::FindHead => 2,
        Some(_) => 1,
        None => SNAKES,
    };
    let snakes = game.snakes().skip(game.snakes().len().saturating_sub(tried));
    Some(snakes.filter_map(|snake| snake_call(function, sample, &game, snake)).collect())
}

fn snake_call(
    function: Function,
    sample: &Sample,
    game: &Game,
    snake: Snake,
) -> Option<(Arc<State>, Call)> {
    let (board, toward, state) = (game.board(), snake.direction?, &sample.state);
    let ahead = snake.head.step(toward)?;
    let with = |mut state: State, change: &dyn Fn(&mut Ends)| {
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
                (ahead, sample.edition.head(toward).glyph()),
            ];
            after = with(state.with_glyphs(&glyphs), &|ends| ends.head = Some(ahead));
        }
        Function::UpdateTail => {
            // In a game, the head of a snake of two cells has moved on by now.
            let second = game.cells(snake.number).nth(1).filter(|&at| at != snake.head)?;
            let tail = Cell::Tail(board.cell(second)?.direction()?);
            let glyphs = [(snake.tail, Cell::Empty.glyph()), (second, tail.glyph())];
            after = with(state.with_glyphs(&glyphs), &|ends| ends.tail = second);
        }
        _ => before = with(State::clone(state), &|ends| ends.head = None),
    }
    let call = Call::new(function, format!("snake {} of {}", snake.number, sample.about));
    Some((
        before,
        Call { arguments: Arguments::Snake(snake.number), value, game: Some(after), ..call },
    ))
}
