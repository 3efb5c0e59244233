//! Drawing the part of the board that is in view.

use std::cmp::Ordering::{Equal, Greater, Less};

use snake::{Cell, Direction, Game, Position};

use super::field::{Field, Tag, Team};
use super::frame::Frame;
use super::sprite::{Sprite, Theme};
use crate::view::window::{Size, Window};

/// The distance between the dots by which the eye sees an empty board scroll.
const DOT_SPACING: usize = 4;

pub struct Stage<'a> {
    pub game: &'a Game,
    pub field: &'a Field,
    /// Where the player will go, which shows before the turn is made.
    pub facing: Option<Direction>,
    pub window: &'a Window,
    pub theme: Theme,
}

impl Stage<'_> {
    /// Draws the window with its first cell at `top` and `left`.
    pub fn draw(&self, frame: &mut Frame, top: usize, left: usize) {
        let signpost = self.signpost();
        for (down, row) in self.window.rows.clone().enumerate() {
            for (across, column) in self.window.columns.clone().enumerate() {
                let at = Position::new(row, column);
                let sprite = match signpost {
                    Some((place, toward)) if place == at => self.theme.signpost(toward),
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
                let Tag { team, is_head } = self.field.tag(board, at);
                let facing = self.facing.filter(|_| team == Team::Player);
                // The Spring 2022 edition writes a head just like a body.
                let head = facing.or(cell.direction()).filter(|_| is_head);
                self.theme.cell(head.map_or(cell, Cell::Head), team)
            }
        }
    }

    fn is_dotted(&self, at: Position) -> bool {
        let scrolls = self.window.size() != Size::of(self.game.board());
        scrolls && at.row.is_multiple_of(DOT_SPACING) && at.column.is_multiple_of(DOT_SPACING)
    }

    /// An empty cell on the window's edge that points to a fruit out of view.
    fn signpost(&self) -> Option<(Position, Direction)> {
        let fruit = self.field.fruit()?;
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
