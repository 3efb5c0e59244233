//! A game as the C structs hold it.

use std::sync::Arc;

use crate::game::Game;
use crate::geometry::Position;

/// What follows a row's cells in memory. The editions before 2025 leave that to the student.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub(super) has_newline: bool,
    pub(super) has_nul: bool,
}

impl Ending {
    pub(super) const NEWLINE: Self = Self { has_newline: true, has_nul: true };
    pub(super) const BARE: Self = Self { has_newline: false, has_nul: true };

    /// The ending that these bytes after a row's cells are.
    pub(super) fn of(rest: &[u8]) -> Self {
        let has_newline = rest.first() == Some(&b'\n');
        Self { has_newline, has_nul: rest.get(usize::from(has_newline)) == Some(&0) }
    }

    /// The ending itself.
    pub fn bytes(self) -> &'static [u8] {
        &b"\n\0"[usize::from(!self.has_newline)..1 + usize::from(self.has_nul)]
    }

    pub(super) fn describe(self) -> &'static str {
        match (self.has_newline, self.has_nul) {
            (true, true) => "ends in a newline",
            (true, false) => "ends in a newline with no '\\0' after it",
            (false, true) => "has no newline at its end",
            (false, false) => "has no '\\0' at its end",
        }
    }
}

/// A snake's struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ends {
    /// Where its tail is.
    pub tail: Position,
    /// Where its head is, unless that has yet to be found.
    pub head: Option<Position>,
    /// Its `live`.
    pub is_alive: bool,
}

/// A game's struct.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    /// The board, with a newline after each row.
    pub text: Arc<[u8]>,
    /// The snakes, in number order.
    pub snakes: Vec<Ends>,
}

impl State {
    pub(super) fn of(game: &Game) -> Self {
        let snakes = game.snakes().map(|snake| Ends {
            tail: snake.tail,
            head: Some(snake.head),
            is_alive: snake.is_alive(),
        });
        Self { text: game.board().as_bytes().into(), snakes: snakes.collect() }
    }

    /// The board's rows.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        ended_by(b'\n', &self.text)
    }

    /// How many rows there are.
    pub fn height(&self) -> usize {
        memchr::memchr_iter(b'\n', &self.text).count()
    }

    /// The length of the longest row.
    pub(super) fn width(&self) -> usize {
        self.rows().map(<[u8]>::len).max().unwrap_or(0)
    }

    /// The same board, as it is before its snakes are found.
    pub(super) fn without_snakes(&self) -> Self {
        Self { text: Arc::clone(&self.text), snakes: Vec::new() }
    }

    /// The same game with other glyphs in some cells.
    pub(super) fn with_glyphs(&self, glyphs: &[(Position, u8)]) -> Self {
        let mut text = self.text.to_vec();
        for &(at, glyph) in glyphs {
            let row: usize = self.rows().take(at.row).map(|row| row.len() + 1).sum();
            text[row + at.column] = glyph;
        }
        Self { text: text.into(), snakes: self.snakes.clone() }
    }
}

/// The pieces of `text` that each have `mark` after them.
pub(super) fn ended_by(mark: u8, text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    memchr::memchr_iter(mark, text)
        .map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}
