//! Drawing a puzzle's game, step by step.

use std::fmt::Write;

use anstyle::Style;
use anyhow::Result;
use snake::judge::Frame;
use snake::judge::puzzles::trace::{Traced, frames};
use snake::puzzle::Tile;
use snake::{Cell, Position};

use super::palette;
use super::stdout::print;
use super::style::{BOLD, paint};
use super::wrapping::wrap;

/// Prints the start, and each of the `steps` until the game ends.
pub fn show<G: Traced>(game: G, steps: &[G::Step]) -> Result<()> {
    frames(game, steps).try_for_each(|frame| print(&draw(&frame, usize::MAX)))
}

/// The caption, wrapped to `width`, and the cells under the last digit of each column's number.
pub fn draw(frame: &Frame, width: usize) -> String {
    let Frame { rows, columns, .. } = frame;
    let gutter = (rows.end - 1).to_string().len() + 2;
    let caption = wrap(&frame.caption, width).into_iter().map(|line| paint(BOLD, line) + "\n");
    let mut text = String::from_iter(caption) + &" ".repeat(gutter);
    text.extend(columns.clone().map(|column| format!(" {}", column % 10)));
    if !frame.is_whole_grid {
        let _ = write!(text, "  (columns {} to {})", columns.start, columns.end - 1);
    }
    let head = if frame.has_crashed { 'X' } else { 'H' };
    for (row, tiles) in rows.clone().zip(frame.tiles.chunks(columns.len())) {
        let _ = write!(text, "\n{row:gutter$}");
        for (column, &tile) in columns.clone().zip(tiles) {
            let (glyph, style) = look(tile);
            let glyph = if Position::new(row, column) == frame.head { head } else { glyph };
            let _ = write!(text, " {style}{glyph}{style:#}");
        }
    }
    text + "\n\n"
}

fn look(tile: Tile) -> (char, Style) {
    let (_, snake) = palette::snake(0);
    let (_, food) = palette::FRUIT;
    match tile {
        Tile::Snake(toward) => (Cell::Body(toward).glyph().into(), snake.on_default()),
        Tile::Food => ('F', food.on_default()),
        Tile::Empty => ('.', Style::new()),
    }
}
