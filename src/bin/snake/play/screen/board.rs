//! Drawing the part of the board that is in view.

use std::cmp::Ordering::{Equal, Greater, Less};

use snake::{Cell, Direction, Game, Position};

use super::frame::Frame;
use super::owners::{Owner, Owners, Tag};
use super::sprite::{Sprite, Theme};
use crate::view::window::{Size, Window};

/// Dots this far apart are drawn on a board that scrolls, so that its movement can be seen.
const DOT_SPACING: usize = 4;

pub struct BoardView<'a> {
    pub game: &'a Game,
    pub owners: &'a Owners,
    /// The way that the player will go next. The head shows it before the tick makes the turn.
    pub facing: Option<Direction>,
    pub window: &'a Window,
    pub theme: Theme,
}

impl BoardView<'_> {
    /// Draws the window with its first cell at `top` and `left`.
    pub fn draw(&self, frame: &mut Frame, top: usize, left: usize) {
        let fruit_arrow = self.fruit_arrow();
        for (down, row) in self.window.rows.clone().enumerate() {
            for (across, column) in self.window.columns.clone().enumerate() {
                let at = Position::new(row, column);
                let sprite = match fruit_arrow {
                    Some((place, toward)) if place == at => self.theme.fruit_arrow(toward),
                    _ => self.sprite(at),
                };
                let column = left + across * Sprite::WIDTH;
                frame.put(top + down, column, sprite.text, sprite.style);
            }
        }
    }

    fn sprite(&self, at: Position) -> Sprite {
        let board = self.game.board();
        match board.cell(at) {
            None => Sprite::BLANK,
            Some(Cell::Empty) if self.is_dotted(at) => self.theme.dot(),
            Some(cell) => {
                let Tag { owner, is_head } = self.owners.tag(board, at);
                let facing = self.facing.filter(|_| owner == Owner::Player);
                // The Spring 2022 edition writes a head just like a body.
                let head = facing.or(cell.direction()).filter(|_| is_head);
                self.theme.cell(head.map_or(cell, Cell::Head), owner)
            }
        }
    }

    fn is_dotted(&self, at: Position) -> bool {
        let scrolls = self.window.size() != Size::of(self.game.board());
        scrolls && at.row.is_multiple_of(DOT_SPACING) && at.column.is_multiple_of(DOT_SPACING)
    }

    /// An empty cell on the window's edge that points to a fruit out of view.
    fn fruit_arrow(&self) -> Option<(Position, Direction)> {
        let fruit = self.owners.fruit()?;
        let Window { rows, columns } = self.window;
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
        let is_clear = matches!(self.game.board().cell(place), None | Some(Cell::Empty));
        is_clear.then_some((place, toward))
    }
}
