//! Searching for a case on which a program fails, and then for the simplest such case.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use snake::judge::{Case, shrink};

use super::judge::Judge;
use super::outcome::{Exit, Outcome};
use super::program::{Channel, Source};
use crate::process::pool::in_order;

/// Shrinking stops after this long, and keeps the smallest case so far.
const SHRINKING_TIME: Duration = Duration::from_secs(30);
/// While shrinking, a program that is usually quick is stopped after this long.
const SHORT_LIMIT: Duration = Duration::from_secs(1);
/// The limit is lower when the failure is a hang, since each successful cut then costs a time-out.
const SHORT_LIMIT_FOR_A_HANG: Duration = Duration::from_millis(150);

/// A case on which the program fails.
pub struct Failure {
    /// The number of the random case that first failed, counted from 0.
    pub number: usize,
    pub channel: Channel,
    pub case: Case,
    pub outcome: Outcome,
    /// The longest that the program took on any earlier case.
    slowest_pass: Duration,
}

/// The first of `runs` cases on which the program fails. `progress` is told how many passed.
pub fn first_failure(
    judge: &Judge<'_>,
    channels: &[Channel],
    seed: u64,
    runs: usize,
    jobs: NonZeroUsize,
    progress: impl Fn(usize),
) -> Result<Option<Failure>> {
    // Cases after a failure are skipped, since each might cost another time-out.
    let first_failed = AtomicUsize::new(usize::MAX);
    let run = |number: usize| {
        if number > first_failed.load(Relaxed) {
            return Ok(None);
        }
        let case = judge.problem.random_case(seed, number as u64);
        let channel = channels[number % channels.len()];
        let outcome = judge.run(&case, Source::Case, channel, Duration::MAX)?;
        if !outcome.passed() {
            first_failed.fetch_min(number, Relaxed);
        }
        Ok(Some((outcome, case, channel)))
    };
    let mut slowest_pass = Duration::ZERO;
    in_order(runs, jobs, run, |number, result| {
        let Some((outcome, case, channel)) = result else {
            return Ok(ControlFlow::Continue(()));
        };
        if !outcome.passed() {
            let failure = Failure { number, channel, case, outcome, slowest_pass };
            return Ok(ControlFlow::Break(failure));
        }
        slowest_pass = slowest_pass.max(outcome.time);
        progress(number + 1);
        Ok(ControlFlow::Continue(()))
    })
}

/// Shrinks the case as far as it still fails in the same way, and checks the hints.
pub fn simplify(judge: &Judge<'_>, mut failure: Failure) -> Result<Failure> {
    judge.check_hints(failure.channel, &mut failure.outcome)?;
    // A shrunk hang must be confirmed with a full time-out, which is not worth it for a case
    // that is already tiny.
    let is_tiny = judge.problem.size(&failure.case).is_tiny;
    let has_hung = matches!(failure.outcome.exit, Exit::TimedOut(_));
    if !(is_tiny && has_hung) {
        failure = shrink_case(judge, failure)?;
    }
    judge.add_notes(&failure.case, failure.channel, &mut failure.outcome)?;
    Ok(failure)
}

fn shrink_case(judge: &Judge<'_>, failure: Failure) -> Result<Failure> {
    let first = &failure.outcome;
    let start = Instant::now();
    let short_limit = match first.exit {
        Exit::TimedOut(_) => SHORT_LIMIT_FOR_A_HANG.max(failure.slowest_pass * 4),
        _ => SHORT_LIMIT.max(failure.slowest_pass.max(first.time) * 4),
    };
    let run = |case: &Case, time| -> Result<_> {
        let mut outcome = judge.run(case, Source::Case, failure.channel, time)?;
        judge.check_hints(failure.channel, &mut outcome)?;
        Ok(outcome)
    };
    let retry = |case: &Case| -> Result<_> {
        if start.elapsed() > SHRINKING_TIME {
            return Ok(None);
        }
        let outcome = run(case, short_limit)?;
        Ok(first.is_like(&outcome).then(|| outcome.mistakes().len()))
    };
    let case = shrink(judge.problem, failure.case.clone(), first.mistakes().len(), retry)?;
    if case == failure.case {
        return Ok(failure);
    }
    // The short limit may have stopped a program that is only slow, so confirm the result under
    // the user's own limit.
    let outcome = run(&case, Duration::MAX)?;
    Ok(if first.is_like(&outcome) { Failure { case, outcome, ..failure } } else { failure })
}
