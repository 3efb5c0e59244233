//! Making each run of a test.

use std::time::Instant;

use anyhow::{Error, Result, anyhow};
use snake::judge::{Case, Mismatch, Outcome, Problem, Verdict};

use super::pairs::Pair;
use super::program::{Channel, Program, Source, compare};
use crate::os::signals::Interrupts;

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

/// Who is judged, and on what kind of problem.
pub struct Judge<'a> {
    pub problem: &'a dyn Problem,
    /// `None` for our own engine.
    pub program: Option<Program>,
}

impl Judge<'_> {
    /// A case that cannot be read is a verdict, not an error.
    pub fn run(&self, run: &Run, interrupts: &Interrupts) -> Result<Outcome> {
        let problem = self.problem;
        let broken = |error: Error| Ok(Outcome::of(Verdict::BrokenCase(format!("{error:#}"))));
        let (case, file) = match &run.case {
            Stored::Memory(case) => (case.clone(), None),
            Stored::Files(pair) => match pair.read(problem) {
                Ok(case) => (case, Some(pair.input.display().to_string())),
                Err(error) => return broken(error),
            },
        };
        let Some(program) = &self.program else {
            let start = Instant::now();
            let verdict = match problem.answer(&case.input) {
                Ok(output) => compare(problem, &case, &output)?,
                Err(error) => return broken(anyhow!("{}: {error}", file.unwrap_or_default())),
            };
            return Ok(Outcome { time: start.elapsed(), ..Outcome::of(verdict) });
        };
        let mut outcome = program.judge(problem, &case, run.source, run.channel, interrupts)?;
        if !outcome.passed()
            && let Some(reason) = file.and_then(|_| problem.outside_contract(&case.input))
        {
            outcome.note = Some(format!("the program may not be at fault: {reason}"));
            if let Verdict::Wrong(Mismatch::Boards(comparison, _)) = &mut outcome.verdict {
                comparison.mistakes.clear();
            }
        }
        Ok(outcome)
    }
}
