//! Running one case of `snake test`, and adding hints if it fails.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use anyhow::Result;
use snake::judge::{Case, Problem};

use super::judge::Judge;
use super::outcome::{Outcome, Verdict};
use super::program::{Channel, Source, compare};
use crate::pairs::Pair;

/// One case, through one channel.
#[derive(Clone)]
pub struct Run {
    pub name: String,
    pub case: Stored,
    pub source: Source,
    pub channel: Channel,
}

/// Where a case is kept. Files are read only when their turn comes.
#[derive(Clone)]
pub enum Stored {
    Memory(Case),
    Files(Pair),
}

impl Run {
    /// With no `judge`, our own engine answers. An unreadable case gives a verdict, not an error.
    pub fn outcome(&self, problem: &dyn Problem, judge: Option<&Judge<'_>>) -> Result<Outcome> {
        let broken = |reason| Ok(Outcome::of(Verdict::BrokenCase(reason)));
        let (case, pair) = match &self.case {
            Stored::Memory(case) => (Cow::Borrowed(case), None),
            Stored::Files(pair) => match pair.read(problem) {
                Ok(case) => (Cow::Owned(case), Some(pair)),
                Err(error) => return broken(format!("{error:#}")),
            },
        };
        let Some(judge) = judge else {
            let start = Instant::now();
            let verdict = match problem.answer(&case.input) {
                Ok(output) => compare(problem, &case, &output),
                Err(error) => {
                    let file = pair.map(|pair| pair.input.display().to_string());
                    return broken(format!("{}: {error}", file.unwrap_or_default()));
                }
            };
            return Ok(Outcome { time: start.elapsed(), ..Outcome::of(verdict) });
        };
        // A wrong reference would fail a right program, and pass a wrong one. Outside the contract
        // the answer is the user's choice.
        if let Some(pair) = pair
            && let Ok(answer) = problem.answer(&case.input)
            && let Verdict::Wrong(_) = compare(problem, &case, &answer)
            && problem.outside_contract(&case.input).is_none()
        {
            return broken(pair.wrong_reference());
        }
        let mut outcome = judge.run(&case, self.source, self.channel, Duration::MAX)?;
        if outcome.passed() || matches!(outcome.verdict, Verdict::BrokenCase(_)) {
            return Ok(outcome);
        }
        if pair.is_some()
            && let Some(reason) = problem.outside_contract(&case.input)
        {
            outcome.notes.push(format!("the program may not be at fault: {reason}"));
            outcome.keep_mistakes(&[]);
        } else {
            judge.check_hints(self.channel, &mut outcome)?;
            judge.add_notes(&case, self.channel, &mut outcome)?;
        }
        if self.source == Source::Default {
            let note = "with no -i, a program starts from the board that `snake new` prints";
            outcome.notes.push(note.to_owned());
        }
        Ok(outcome)
    }
}
