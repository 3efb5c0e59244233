//! The course's problem: one tick of a board.

mod builder;
mod clean;
mod cuts;
mod fair;
mod generate;
mod recipe;
mod suite;

pub use fair::Boards;
pub use recipe::{Recipe, RecipeError};

use super::compare::{Comparison, Mistake};
use super::lint::lint;
use super::mismatch::{Mismatch, MistakeId};
use super::problem::{Case, CaseSize, Cut, Problem, ProblemError};
use super::random::Random;
use super::sketch::Sketch;
use crate::board::{Board, Cell, Edition, Error, Loader};
use crate::text::count;

impl Problem for Boards {
    fn suite(&self) -> Vec<(&'static str, Case)> {
        suite::suite(self.edition)
    }

    fn random_case(&self, seed: u64, number: u64) -> Case {
        self.generate(seed, number)
    }

    fn tiny_case(&self, number: u64) -> Case {
        // First try boards aimed at each common mistake, twice over in case of bad luck.
        if number < 2 * generate::ROUND {
            return self.generate(u64::MAX, number);
        }
        self.draw(&mut Random::new(u64::MAX, number), generate::tiny_outline)
    }

    fn size(&self, case: &Case) -> CaseSize {
        let count_of = |byte| memchr::memchr_iter(byte, &case.input).count();
        let count = case.input.len() - count_of(b'\n');
        let detail = count - count_of(Cell::Empty.glyph());
        CaseSize { count, unit: "cell", detail, is_tiny: count <= generate::TINY }
    }

    fn cuts(&self, case: &Case) -> Vec<Cut<'_>> {
        self.cuts_of(&Sketch::from_text(&case.input))
    }

    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, ProblemError> {
        let mut game = self.game(input)?;
        game.tick();
        Ok(game.board().as_bytes().to_vec())
    }

    fn compare(&self, case: &Case, output: &[u8]) -> Result<Option<Mismatch>, ProblemError> {
        if output == case.expected {
            return Ok(None);
        }
        let expected = match Board::from_text(&case.expected, self.edition) {
            Err(Error::Invalid(fault)) => {
                return Err(format!("the reference is no board: {fault}").into());
            }
            other => other?,
        };
        let mut comparison = Comparison::new(expected, output)?;
        let before = self.game(&case.input).ok();
        if let Some(before) = &before {
            comparison.explain(before)?;
        }
        Ok(Some(Mismatch::Boards(comparison.into(), before.map(Box::new))))
    }

    fn shows(&self, case: &Case, MistakeId(index): MistakeId) -> bool {
        match (Mistake::known().nth(index), self.game(&case.input)) {
            (Some(mistake), Ok(game)) => mistake.shows_in(&game),
            _ => false,
        }
    }

    fn clean(&self, file: Vec<u8>) -> Result<Vec<u8>, ProblemError> {
        Ok(clean::input(file, self.edition)?)
    }

    fn clean_reference(&self, file: Vec<u8>, input: &[u8]) -> Result<Vec<u8>, ProblemError> {
        Ok(clean::reference(file, input, self.edition)?)
    }

    fn outside_contract(&self, input: &[u8]) -> Option<String> {
        let report = lint(&Loader::new().edition(self.edition), input).ok()?;
        let reason = match report.errors.first() {
            Some(fault) => fault.kind.to_string(),
            None => report.warnings.first()?.message.clone(),
        };
        Some(format!("the input is outside the course's contract ({reason}); see `snake check`"))
    }

    fn note_on_size(&self, case: &Case) -> Option<String> {
        /// Below this, no buffer is likely to be too small.
        const LARGE: usize = 100;
        let game = self.game(&case.input).ok()?;
        let rows = game.board().height();
        let columns = game.board().width();
        let sizes = [(rows, "row"), (columns, "column"), (game.snakes().len(), "snake")];
        let least = LARGE.max(sizes.iter().max()?.0 / 2);
        let large = sizes.iter().filter(|(size, _)| *size >= least);
        let large = Vec::from_iter(large.map(|&(size, unit)| count(size, unit))).join(" and ");
        if large.is_empty() {
            return None;
        }
        Some(format!("this board has {large}: look for a buffer or array of fixed size"))
    }

    fn note_on_hang(&self, case: &Case) -> Option<String> {
        let spaces = |text: &[u8]| memchr::memchr_iter(b' ', text).count();
        let a_snake_eats = spaces(&case.expected) < spaces(&case.input);
        let note = "a snake eats on this board: check that the loop that places fruit can end";
        a_snake_eats.then(|| note.to_owned())
    }

    fn edition(&self) -> Option<Edition> {
        Some(self.edition)
    }
}
