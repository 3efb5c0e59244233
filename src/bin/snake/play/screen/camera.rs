//! Keeping the player's head in view.

use snake::Position;

use crate::view::window::{Size, Window};

/// It stands still while the head is in the middle third of the view, which is calmer to watch
/// than a board that scrolls at each tick.
#[derive(Default)]
pub struct Camera {
    centre: Option<Position>,
}

impl Camera {
    /// The part of `board` to show in `room`.
    pub fn follow(&mut self, head: Position, room: Size, board: Size) -> Window {
        let keep_near = |centre: usize, head: usize, length: usize| {
            let slack = length / 6;
            centre.clamp(head.saturating_sub(slack), head + slack)
        };
        let old = self.centre.unwrap_or(head);
        let centre = self.centre.insert(Position::new(
            keep_near(old.row, head.row, room.height),
            keep_near(old.column, head.column, room.width),
        ));
        Window::around(*centre, room, board)
    }
}
