//! Which boards it is fair to judge a program on.

use crate::board::{Board, Cell, Edition, Error};
use crate::game::{Game, Warning};
use crate::geometry::Direction;
use crate::judge::compare::{MAX_MISSES, Mistake};
use crate::judge::lint::lint_as_drawn;
use crate::judge::problem::Case;
use crate::judge::sketch::Sketch;

/// The boards that a program may be judged on.
#[derive(Clone, Copy, Debug)]
pub struct Boards {
    pub edition: Edition,
    /// Whether to go outside the course's contract: short and dead snakes, open edges, strays.
    pub wild: bool,
}

impl Boards {
    /// Works out the answer for `sketch`, if it is fair to ask a program for it.
    pub fn case(self, sketch: &Sketch) -> Option<Case> {
        let input = sketch.to_text();
        let board = Board::from_text(&input, self.edition).ok()?;
        let has_no_padding = Sketch::of(&board) == *sketch;
        let has_inside = sketch.rows.len() >= 3 && sketch.rows.iter().all(|row| row.len() >= 3);
        if !has_no_padding || !has_inside {
            return None;
        }
        if !self.wild && lint_as_drawn(&board).ok()?.warning_count > 0 {
            return None;
        }
        let mut game = Game::new(board).ok()?.with_max_misses(MAX_MISSES);
        // Reject a board on which a common mistake would hang. On other boards that mistake
        // misplaces a fruit, which tells the student more and needs no time-out.
        if !Mistake::all_finish(&game) {
            return None;
        }
        game.tick();
        let is_about_fruit = |warning: &Warning| !matches!(warning, Warning::OffBoard { .. });
        if game.warnings().iter().any(is_about_fruit) {
            return None;
        }
        Some(Case { input, expected: game.board().as_bytes().to_vec() })
    }

    pub fn game(self, text: &[u8]) -> Result<Game, Error> {
        Board::from_text(text, self.edition).and_then(Game::new)
    }

    /// A game that soon gives up placing a fruit, where a C solution might loop for ever.
    pub fn game_with_few_misses(self, text: &[u8]) -> Result<Game, Error> {
        Ok(self.game(text)?.with_max_misses(MAX_MISSES))
    }

    /// How the edition draws a live head.
    pub fn head(self, toward: Direction) -> Cell {
        self.edition.head(toward)
    }
}
