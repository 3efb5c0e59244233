//! The screen of `snake play`: the score, the board, and what to press.

mod board;
mod canvas;
mod sprite;
mod status;

use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use snake::{Cell, Direction, Game, Position};

use super::owners::{Owner, PLAYER};
use crate::view::style::BOLD;
use crate::view::window::{Size, Window};
use canvas::Canvas;
use sprite::{HINT, Sprite};
pub use status::{Phase, StatusLines};

/// What a terminal of one size is showing.
pub struct PlayScreen {
    size: Size,
    has_color: bool,
    /// The cell in the middle of the view, once the board has been drawn.
    centre: Option<Position>,
    shown: Option<Canvas>,
}

impl PlayScreen {
    /// A screen whose contents are unknown, so that all of it will be drawn.
    pub fn new((height, width): (usize, usize)) -> Self {
        let has_color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Self { size: Size { height, width }, has_color, centre: None, shown: None }
    }

    /// The text that brings the terminal up to date.
    pub fn show(&mut self, status: &StatusLines) -> String {
        let Size { height, width } = self.size;
        // On a low terminal the board needs the lines more than the list of keys does.
        let footer_lines = if height < 10 { 1 } else { 2 };
        let room =
            Size { height: height.saturating_sub(1 + footer_lines), width: width / Sprite::WIDTH };
        let window = self.follow_player(&status.round.game, room);
        let top = (room.height - window.rows.len()) / 2;
        let left = (width - window.columns.len() * Sprite::WIDTH) / 2;

        let mut canvas = Canvas::blank(self.size, self.has_color);
        canvas.centre(top, &status.scores(width), Style::new());
        board::draw(&mut canvas, status.round, &window, top + 1, left);
        let below = top + 1 + window.rows.len();
        if status.phase == Phase::Ready && status.round.stats.rivals.is_some() {
            draw_player_legend(&mut canvas, below);
        } else {
            canvas.centre(below, &status.prompt(width), BOLD);
        }
        canvas.centre(below + 1, &status.keys(width), HINT);

        let changes = canvas.changes_from(self.shown.as_ref());
        self.shown = Some(canvas);
        changes
    }

    /// The part of the board to show in `room`. It stands still while the player's head is in its
    /// middle third, which is calmer to watch than a board that scrolls at each tick.
    fn follow_player(&mut self, game: &Game, room: Size) -> Window {
        let keep_near = |centre: usize, head: usize, length: usize| {
            let slack = length / 6;
            centre.clamp(head.saturating_sub(slack), head + slack)
        };
        let head = game.snake(PLAYER).map_or_else(Position::default, |player| player.head);
        let old = self.centre.unwrap_or(head);
        let centre = self.centre.insert(Position::new(
            keep_near(old.row, head.row, room.height),
            keep_near(old.column, head.column, room.width),
        ));
        Window::around(*centre, room, Size::of(game.board()))
    }
}

/// Shows which of several snakes is the player's.
fn draw_player_legend(canvas: &mut Canvas, row: usize) {
    const LINE: &str = "You are ______  Steer to start";
    let left = canvas.centre(row, LINE, BOLD) + "You are ".len();
    let sample = [Cell::Tail, Cell::Body, Cell::Head].map(|part| part(Direction::Right));
    for (column, cell) in (left..).step_by(Sprite::WIDTH).zip(sample) {
        let Sprite { text, style } = Sprite::of(cell, Owner::Player, canvas.has_color);
        canvas.put(row, column, text, style);
    }
}
