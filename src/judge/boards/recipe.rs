//! Drawing a random board with a given size and contents.

use super::builder::BoardBuilder;
use crate::board::{Cell, Edition};
use crate::geometry::Position;
use crate::judge::random::Random;

/// The shortest snake that the course's contract allows.
pub(super) const SHORTEST: usize = 3;
const LONGEST: usize = 8;

/// What a random board should have. Its sides include the wall.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub width: usize,
    pub height: usize,
    pub snakes: usize,
    pub fruits: usize,
    /// Chooses among the boards that fit.
    pub seed: u64,
    pub edition: Edition,
}

/// No board fits a [`Recipe`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecipeError {
    #[error("a board needs at least 3 rows and 3 columns, walls included")]
    TooSmall,
    /// The board would not be reasonable to hold in memory.
    #[error("a new board may have at most {MAX_AREA} cells, and {MAX_SIDE} on a side")]
    TooLarge,
    #[error("there is not enough memory for a board of this size")]
    OutOfMemory,
    #[error(
        "the snakes ({SHORTEST} cells each) and fruits need {needed} cells, and there is \
         room for {room}"
    )]
    TooFull { needed: usize, room: usize },
}

const MAX_AREA: usize = 1_000_000_000;
const MAX_SIDE: usize = 10_000_000;

impl Recipe {
    /// The text of a walled board with exactly these contents.
    pub fn draw(&self) -> Result<Vec<u8>, RecipeError> {
        let Self { width, height, snakes, fruits, .. } = *self;
        if width.min(height) < 3 {
            return Err(RecipeError::TooSmall);
        }
        if width.max(height) > MAX_SIDE || width.saturating_mul(height) > MAX_AREA {
            return Err(RecipeError::TooLarge);
        }
        let room = (width - 2) * (height - 2);
        let needed = snakes.saturating_mul(SHORTEST).saturating_add(fruits);
        let spare = room.checked_sub(needed).ok_or(RecipeError::TooFull { needed, room })?;
        let mut random = Random::new(self.seed, 0);
        match self.scatter(self.builder(&mut random)?, spare) {
            Some(text) => Ok(text),
            None => Ok(self.pack(self.builder(&mut random)?)),
        }
    }

    fn builder<'a>(&self, random: &'a mut Random) -> Result<BoardBuilder<'a>, RecipeError> {
        let mut text = Vec::new();
        text.try_reserve_exact((self.width + 1) * self.height)
            .map_err(|_| RecipeError::OutOfMemory)?;
        Ok(BoardBuilder::walled(text, self.height, |_| self.width, self.edition, random))
    }

    /// Lays the snakes by random walks, which may fail on a crowded board.
    fn scatter(&self, mut builder: BoardBuilder<'_>, spare: usize) -> Option<Vec<u8>> {
        const TRIES: usize = 50;
        let longest = LONGEST.min(SHORTEST + spare / self.snakes.saturating_mul(2).max(1));
        for _ in 0..self.snakes {
            let length = builder.random.within(SHORTEST..=longest);
            let has_fitted = (0..TRIES).any(|_| builder.add_snake(length));
            if !has_fitted {
                return None;
            }
        }
        builder.scatter(Cell::Fruit, self.fruits);
        builder.aim_heads_safely().then_some(builder.text)
    }

    /// Lays the snakes end to end along a path that winds through every row. They always fit.
    fn pack(&self, mut builder: BoardBuilder<'_>) -> Vec<u8> {
        let inside = self.width - 2;
        let on_path = |step: usize| {
            let row = step / inside;
            let along = step % inside;
            Position::new(row + 1, if row.is_multiple_of(2) { along + 1 } else { inside - along })
        };
        for snake in 0..self.snakes {
            builder.draw_snake(&[0, 1, 2].map(|part| on_path(snake * SHORTEST + part)));
        }
        builder.scatter(Cell::Fruit, self.fruits);
        // Ahead on the path there is never a body, so each head has a way to face.
        builder.aim_heads_safely();
        builder.text
    }
}
