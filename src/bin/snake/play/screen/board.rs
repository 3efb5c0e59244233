//! Drawing the part of the board that is in view.

use std::cmp::Ordering::{Equal, Greater, Less};

use snake::{Cell, Direction, Position};

use super::canvas::Canvas;
use super::sprite::Sprite;
use crate::play::owners::Owner;
use crate::play::round::Round;
use crate::view::window::{Size, Window};

/// Dots this far apart are drawn on a board that scrolls, so that its movement can be seen.
const DOT_SPACING: usize = 4;

/// Draws `window` with its first cell at `top` and `left`.
pub fn draw(canvas: &mut Canvas, round: &Round, window: &Window, top: usize, left: usize) {
    let fruit_arrow = fruit_arrow(round, window);
    for (down, row) in window.rows.clone().enumerate() {
        for (across, column) in window.columns.clone().enumerate() {
            let at = Position::new(row, column);
            let sprite = match fruit_arrow {
                Some((place, toward)) if place == at => Sprite::fruit_arrow(toward),
                _ => sprite(round, window, at, canvas.has_color),
            };
            canvas.put(top + down, left + across * Sprite::WIDTH, sprite.text, sprite.style);
        }
    }
}

fn sprite(round: &Round, window: &Window, at: Position, has_color: bool) -> Sprite {
    let board = round.game.board();
    let scrolls = window.size() != Size::of(board);
    let is_dotted = at.row.is_multiple_of(DOT_SPACING) && at.column.is_multiple_of(DOT_SPACING);
    match board.cell(at) {
        None => Sprite::BLANK,
        Some(Cell::Empty) if scrolls && is_dotted => Sprite::DOT,
        Some(cell) => {
            let tag = round.owners.tag(board, at);
            // The player's head shows a turn before the tick makes it.
            let facing = match tag.owner() {
                Owner::Player => round.next_direction().or(cell.direction()),
                _ => cell.direction(),
            };
            // The tag tells which cell is a head, because Spring 2022 writes a head like a body.
            let shown = match facing {
                Some(toward) if tag.is_head() => Cell::Head(toward),
                _ => cell,
            };
            Sprite::of(shown, tag.owner(), has_color)
        }
    }
}

/// An empty cell on the window's edge that points to a fruit out of view.
fn fruit_arrow(round: &Round, Window { rows, columns }: &Window) -> Option<(Position, Direction)> {
    let fruit = round.owners.fruit?;
    let place = Position::new(
        fruit.row.clamp(rows.start, rows.clone().next_back()?),
        fruit.column.clamp(columns.start, columns.clone().next_back()?),
    );
    let toward = match (fruit.row.cmp(&place.row), fruit.column.cmp(&place.column)) {
        (_, Less) => Direction::Left,
        (_, Greater) => Direction::Right,
        (Less, Equal) => Direction::Up,
        (Greater, Equal) => Direction::Down,
        (Equal, Equal) => return None,
    };
    let is_clear = matches!(round.game.board().cell(place), None | Some(Cell::Empty));
    is_clear.then_some((place, toward))
}
