//! The screen of `snake play`: the score, the board, and what to press.

mod board;
mod camera;
mod frame;
mod owners;
mod sprite;
mod status;

use anstyle::Style;
use snake::{Cell, Direction, Game, Position};

use super::PLAYER;
use crate::view::window::Size;
use board::BoardView;
use camera::Camera;
use frame::Frame;
use owners::Owner;
pub use owners::Owners;
use sprite::{Sprite, Theme};
pub use status::{Phase, Status};

/// What a terminal of one size is showing.
pub struct Screen {
    size: Size,
    theme: Theme,
    camera: Camera,
    shown: Option<Frame>,
}

impl Screen {
    /// A screen whose contents are unknown, so that all of it will be drawn.
    pub fn new(size: Size) -> Self {
        Self { size, theme: Theme::for_stdout(), camera: Camera::default(), shown: None }
    }

    /// The text that brings the terminal up to date. The player's head is drawn `facing` this way.
    pub fn show(
        &mut self,
        game: &Game,
        owners: &Owners,
        facing: Option<Direction>,
        status: &Status,
    ) -> String {
        let Size { height, width } = self.size;
        // On a low terminal the board needs the lines more than the list of keys does.
        let footer_lines = if height < 10 { 1 } else { 2 };
        let room =
            Size { height: height.saturating_sub(1 + footer_lines), width: width / Sprite::WIDTH };
        let head = game.snake(PLAYER).map_or_else(Position::default, |player| player.head);
        let window = self.camera.follow(head, room, Size::of(game.board()));
        let top = (room.height - window.rows.len()) / 2;

        let mut frame = Frame::blank(self.size);
        frame.centre(top, &status.scores(width), Style::new());
        let board = BoardView { game, owners, facing, window: &window, theme: self.theme };
        board.draw(&mut frame, top + 1, (width - window.columns.len() * Sprite::WIDTH) / 2);
        let below = top + 1 + window.rows.len();
        if status.phase == Phase::Ready && status.stats.rivals.is_some() {
            self.draw_player_legend(&mut frame, below);
        } else {
            frame.centre(below, &status.prompt(game, owners, width), self.theme.prompt());
        }
        frame.centre(below + 1, &status.keys(width), self.theme.hint());

        let changes = frame.changes_from(self.shown.as_ref());
        self.shown = Some(frame);
        changes
    }

    /// Shows which of several snakes is the player's.
    fn draw_player_legend(&self, frame: &mut Frame, row: usize) {
        const LINE: &str = "You are ______  Steer to start";
        let left = frame.centre(row, LINE, self.theme.prompt()) + "You are ".len();
        let sample = [Cell::Tail, Cell::Body, Cell::Head].map(|part| part(Direction::Right));
        for (column, cell) in (left..).step_by(Sprite::WIDTH).zip(sample) {
            let Sprite { text, style } = self.theme.cell(cell, Owner::Player);
            frame.put(row, column, text, style);
        }
    }
}
