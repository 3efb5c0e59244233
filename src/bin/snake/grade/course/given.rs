//! The calls of the functions that the course wrote into the game's source.

use std::sync::Arc;

use snake::Position;

use super::case::{Arguments, Call};
use super::function::Function;
use super::glyphs::literal;
use super::sample::{MAX_SMALL_BYTES, Sample};
use super::state::GameState;

const GLYPHS: &[u8] = b"wasd^<v>WASDx* ";

/// The calls of `get_board_at` or `set_board_at`, each with the game before it.
pub(super) fn cell_calls(function: Function, sample: &Sample) -> Vec<(Arc<GameState>, Call)> {
    let state = &sample.state;
    let is_small = state.text.len() <= MAX_SMALL_BYTES;
    let last_column = state.rows().last().map_or(0, |row| row.len().saturating_sub(1));
    let mut cells = Vec::new();
    for snake in state.snakes.iter().rev().take(if is_small { 4 } else { 1 }) {
        cells.extend(snake.head);
        cells.push(snake.tail);
    }
    if is_small {
        cells.push(Position { row: state.height().saturating_sub(1), column: last_column });
    }

    let mut calls = Vec::new();
    for (index, at) in cells.into_iter().enumerate() {
        let place = format!("row {}, column {} of {}", at.row, at.column, sample.about);
        if function == Function::GetCell {
            let mut call = Call::new(function, place);
            call.arguments = Arguments::Cell { at, glyph: 0 };
            call.value = Some(state.glyph(at).into());
            calls.push((Arc::clone(state), call));
            continue;
        }
        let glyphs = if is_small && index == 0 { GLYPHS } else { b"*" };
        for &glyph in glyphs {
            let mut call = Call::new(function, format!("{} for {place}", literal(glyph)));
            call.arguments = Arguments::Cell { at, glyph };
            call.game = Some(state.with_glyphs(&[(at, glyph)]).into());
            calls.push((Arc::clone(state), call));
        }
    }
    calls
}
