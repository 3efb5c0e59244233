//! The runs that a test consists of, and making each.

use std::time::Instant;

use anyhow::{Error, Result};
use snake::Board;
use snake::judge::{Case, Mismatch, Outcome, Problem, Verdict};

use super::pairs::{Pair, read};
use super::program::{Channel, Program, Source, compare};
use crate::os::signals::Interrupts;

/// Where one run's case comes from.
#[derive(Clone)]
pub enum Subject {
    BuiltIn(&'static str, Case),
    Files(Pair),
    DefaultBoard,
    MissingInput,
}

impl Subject {
    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(name, _) => name,
            Self::Files(pair) => &pair.name,
            Self::DefaultBoard => "default-board",
            Self::MissingInput => "missing-input-exits-255",
        }
    }

    pub fn source(&self) -> Source {
        match self {
            Self::BuiltIn(..) | Self::Files(_) => Source::Case,
            Self::DefaultBoard => Source::Default,
            Self::MissingInput => Source::Missing,
        }
    }
}

pub struct Plan<'a> {
    pub problem: &'a dyn Problem,
    /// `None` for our own engine.
    pub program: Option<Program>,
    pub runs: Vec<(Subject, Channel)>,
}

impl Plan<'_> {
    /// Makes the run with this `index`. A case that cannot be read is a verdict, not an error.
    pub fn run(&self, index: usize, interrupts: &Interrupts) -> Result<Outcome> {
        let (subject, channel) = &self.runs[index];
        let broken = |error| Ok(Outcome::of(Verdict::BrokenCase(format!("{error:#}"))));
        let case = match self.case(subject) {
            Ok(case) => case,
            Err(error) => return broken(error),
        };
        let Some(program) = &self.program else {
            let start = Instant::now();
            let verdict = match (self.problem.answer(&case.input), subject) {
                (Ok(output), _) => compare(self.problem, &case, &output)?,
                (Err(error), Subject::Files(pair)) => {
                    return broken(
                        Error::from_boxed(error).context(pair.input.display().to_string()),
                    );
                }
                (Err(error), _) => return Err(Error::from_boxed(error)),
            };
            return Ok(Outcome { time: start.elapsed(), ..Outcome::of(verdict) });
        };
        let mut outcome =
            program.judge(self.problem, &case, subject.source(), *channel, interrupts)?;
        if !outcome.passed()
            && matches!(subject, Subject::Files(_))
            && let Some(reason) = self.problem.outside_contract(&case.input)
        {
            outcome.note = Some(format!("the program may not be at fault: {reason}"));
            if let Verdict::Wrong(Mismatch::Boards(comparison, _)) = &mut outcome.verdict {
                comparison.mistakes.clear();
            }
        }
        Ok(outcome)
    }

    fn case(&self, subject: &Subject) -> Result<Case> {
        let problem = self.problem;
        Ok(match subject {
            Subject::BuiltIn(_, case) => case.clone(),
            Subject::Files(pair) => Case {
                input: read(&pair.input, problem)?,
                expected: read(&pair.reference, problem)?,
            },
            Subject::DefaultBoard => {
                let input = Board::default_for(problem.edition().unwrap_or_default()).to_string();
                let expected = problem.answer(input.as_bytes()).map_err(Error::from_boxed)?;
                Case { input: input.into(), expected }
            }
            Subject::MissingInput => Case::default(),
        })
    }
}
