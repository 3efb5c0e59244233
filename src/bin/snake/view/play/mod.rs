//! The screen of `snake play`: the score, the board, and what to press.

mod camera;
mod field;
mod frame;
mod sprite;
mod stage;
mod status;
mod tally;

use anstyle::Style;
use snake::{Cell, Direction, Game, Position};

use super::window::Size;
use camera::Camera;
pub use field::Field;
use field::Team;
use frame::Frame;
use sprite::{Sprite, Theme};
use stage::Stage;
pub use status::{Phase, Status, farewell};
pub use tally::Tally;

/// The number of the snake that the keys steer.
pub const PLAYER: usize = 0;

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
        field: &Field,
        facing: Option<Direction>,
        status: &Status,
    ) -> String {
        let Size { height, width } = self.size;
        // On a low terminal the board needs the lines more than the list of keys does.
        let footer_lines = if height < 10 { 1 } else { 2 };
        let room =
            Size { height: height.saturating_sub(1 + footer_lines), width: width / Sprite::WIDTH };
        let head = game.snake(PLAYER).map_or_else(Position::default, |you| you.head);
        let window = self.camera.follow(head, room, Size::of(game.board()));
        let top = (room.height - window.rows.len()) / 2;

        let mut frame = Frame::blank(self.size);
        frame.centre(top, &status.scores(width), Style::new());
        let stage = Stage { game, field, facing, window: &window, theme: self.theme };
        stage.draw(&mut frame, top + 1, (width - window.columns.len() * Sprite::WIDTH) / 2);
        let below = top + 1 + window.rows.len();
        if status.phase == Phase::Ready && status.tally.rivals.is_some() {
            self.introduce_player(&mut frame, below);
        } else {
            frame.centre(below, &status.prompt(game, field, width), self.theme.prompt());
        }
        frame.centre(below + 1, &status.keys(width), self.theme.hint());

        let changes = frame.changes_from(self.shown.as_ref());
        self.shown = Some(frame);
        changes
    }

    /// Shows which of several snakes is the player's.
    fn introduce_player(&self, frame: &mut Frame, row: usize) {
        const LINE: &str = "You are ______  Steer to start";
        let left = frame.centre(row, LINE, self.theme.prompt()) + "You are ".len();
        let portrait = [Cell::Tail, Cell::Body, Cell::Head].map(|part| part(Direction::Right));
        for (column, cell) in (left..).step_by(Sprite::WIDTH).zip(portrait) {
            let Sprite { text, style } = self.theme.cell(cell, Team::Player);
            frame.put(row, column, text, style);
        }
    }
}
