//! A board of the user's, in place of ours.

use anyhow::{Context, Error, Result, bail, ensure};
use snake::judge::Problem;

use super::edition::CourseEdition;
use super::sample::Sample;

const OUTSIDE: &str = "the input is outside the course's contract";

impl Sample {
    /// The driver records twice as much of a board, and the course's largest has less.
    pub const MAX_OWN_BYTES: u64 = 1 << 20;

    /// The board in a `file`, as it would be if it had been saved cleanly. It is an error if it
    /// would not be fair to judge a project on it.
    pub fn of_file(file: &[u8], edition: CourseEdition) -> Result<Self> {
        let boards = edition.boards();
        let text = boards.clean(file.to_vec()).map_err(Error::from_boxed)?;
        if let Some(reason) = boards.outside_contract(&text) {
            bail!(reason);
        }
        let sample = Self::new(&text, edition).context("it is not a valid board")?;
        ensure!(
            edition != CourseEdition::Sp22 || !sample.is_ragged(),
            "{OUTSIDE} (in Spring 2022, all rows have the same length)"
        );
        let finds_fruit_a_place = sample.game().is_some_and(|mut game| {
            game.tick();
            game.warnings().is_empty()
        });
        ensure!(
            finds_fruit_a_place,
            "{OUTSIDE} (the search for a new fruit's place might not end)"
        );
        Ok(sample)
    }
}
