//! Searching for a case on which a program fails, and then for the simplest such case.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use snake::judge::{Case, Exit, Outcome, Problem, shrink};

use super::pool::in_order;
use super::program::{Channel, Program, Source};
use crate::os::signals::Interrupts;

/// Shrinking settles for what it has after this long.
const SHRINKING_TIME: Duration = Duration::from_secs(30);
/// While shrinking, a usually quick program is stopped after this long...
const SHORT_LIMIT: Duration = Duration::from_secs(1);
/// ...or this long if the failure is a hang, when every step forward costs a time-out.
const SHORT_LIMIT_FOR_A_HANG: Duration = Duration::from_millis(150);

pub struct Search<'a> {
    pub problem: &'a dyn Problem,
    pub program: &'a Program,
    pub channels: &'a [Channel],
    pub seed: u64,
    pub interrupts: &'a Interrupts,
}

/// A case on which the program fails.
pub struct Failure {
    /// Which of the seed's cases led to it, from 0.
    pub number: usize,
    pub channel: Channel,
    pub case: Case,
    pub outcome: Outcome,
    /// The longest that the program took on a case before that one.
    slowest_pass: Duration,
}

impl Search<'_> {
    /// The first of `runs` cases on which the program fails. `progress` is told how many passed.
    pub fn first_failure(
        &self,
        runs: usize,
        jobs: NonZeroUsize,
        progress: impl Fn(usize),
    ) -> Result<Option<Failure>> {
        let run = |number: usize| {
            let case = self.problem.random_case(self.seed, number as u64);
            let channel = self.channels[number % self.channels.len()];
            Ok((self.judge(self.program, &case, channel)?, case, channel))
        };
        let mut slowest_pass = Duration::ZERO;
        in_order(runs, jobs, run, |number, (outcome, case, channel)| {
            if !outcome.passed() {
                let failure = Failure { number, channel, case, outcome, slowest_pass };
                return Ok(ControlFlow::Break(failure));
            }
            slowest_pass = slowest_pass.max(outcome.time);
            progress(number + 1);
            Ok(ControlFlow::Continue(()))
        })
    }

    /// A failure of the same kind on a simpler case, or `failure` itself.
    pub fn shrink(&self, failure: Failure) -> Result<Failure> {
        let (first, start) = (&failure.outcome, Instant::now());
        let (usual, least) = match first.exit {
            Exit::TimedOut(_) => (failure.slowest_pass, SHORT_LIMIT_FOR_A_HANG),
            _ => (failure.slowest_pass.max(first.time), SHORT_LIMIT),
        };
        let mut hurried = self.program.clone();
        hurried.limits.time = hurried.limits.time.min(least.max(usual * 4));

        let retry = |case: &Case| -> Result<_> {
            if start.elapsed() > SHRINKING_TIME {
                return Ok(None);
            }
            let outcome = self.judge(&hurried, case, failure.channel)?;
            Ok(first.is_like(&outcome).then(|| outcome.mistakes().len()))
        };
        let case = shrink(self.problem, failure.case.clone(), first.mistakes().len(), retry)?;
        if case == failure.case {
            return Ok(failure);
        }
        // The short limit proves nothing, so the result has to fail within the user's own too.
        let outcome = self.judge(self.program, &case, failure.channel)?;
        Ok(if first.is_like(&outcome) { Failure { case, outcome, ..failure } } else { failure })
    }

    fn judge(&self, program: &Program, case: &Case, channel: Channel) -> Result<Outcome> {
        program.judge(self.problem, case, Source::Case, channel, self.interrupts)
    }
}
