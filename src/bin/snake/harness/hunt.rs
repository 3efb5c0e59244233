//! Searching for a board on which a program fails, and then for the simplest such board.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use snake::judge::{Scope, Trial, shrink};

use super::pool::in_order;
use super::program::{Channel, Program, Source};
use super::verdict::{Judged, Verdict};
use crate::os::signals::Interrupts;

/// Shrinking settles for what it has after this long.
const SHRINKING_TIME: Duration = Duration::from_secs(30);
/// While shrinking, a usually quick program is stopped after this long...
const PATIENCE: Duration = Duration::from_secs(1);
/// ...or this long if the failure is a hang, when every step forward costs a time-out.
const PATIENCE_WITH_A_HANG: Duration = Duration::from_millis(150);

pub struct Hunt<'a> {
    pub program: &'a Program,
    pub channels: &'a [Channel],
    pub scope: Scope,
    pub seed: u64,
    pub interrupts: &'a Interrupts,
}

/// A board on which the program fails.
pub struct Find {
    /// Which of the seed's boards led to it, from 0.
    pub number: usize,
    pub channel: Channel,
    pub trial: Trial,
    pub judged: Judged,
    /// The longest that the program took on a board before that one.
    slowest_pass: Duration,
}

impl Hunt<'_> {
    /// The first of `runs` boards on which the program fails. `progress` is told how many passed.
    pub fn search(
        &self,
        runs: usize,
        jobs: NonZeroUsize,
        progress: impl Fn(usize),
    ) -> Result<Option<Find>> {
        let run = |number: usize| {
            let trial = Trial::new(self.seed, number as u64, self.scope);
            let channel = self.channels[number % self.channels.len()];
            let judged = self.judge(self.program, &trial, channel)?;
            Ok((trial, channel, judged))
        };
        let mut slowest_pass = Duration::ZERO;
        in_order(runs, jobs, run, |number, (trial, channel, judged)| {
            if !judged.verdict.is_pass() {
                return Ok(ControlFlow::Break(Find {
                    number,
                    channel,
                    trial,
                    judged,
                    slowest_pass,
                }));
            }
            slowest_pass = slowest_pass.max(judged.time);
            progress(number + 1);
            Ok(ControlFlow::Continue(()))
        })
    }

    /// A find of the same kind on a simpler board, or `find` itself.
    pub fn shrink(&self, find: Find) -> Result<Find> {
        let (usual, least) = match find.judged.verdict {
            Verdict::TimedOut(_) => (find.slowest_pass, PATIENCE_WITH_A_HANG),
            _ => (find.slowest_pass.max(find.judged.time), PATIENCE),
        };
        let mut hasty = self.program.clone();
        hasty.limits.time = hasty.limits.time.min(least.max(usual * 4));

        let (start, first) = (Instant::now(), &find.judged.verdict);
        let trial =
            shrink(find.trial.clone(), suspects(first), self.scope, |trial| -> Result<_> {
                if start.elapsed() > SHRINKING_TIME {
                    return Ok(None);
                }
                let verdict = self.judge(&hasty, trial, find.channel)?.verdict;
                Ok(is_alike(first, &verdict).then(|| suspects(&verdict)))
            })?;
        if trial.input == find.trial.input {
            return Ok(find);
        }
        // Haste proves nothing, so the result has to fail within the user's own limits too.
        let judged = self.judge(self.program, &trial, find.channel)?;
        Ok(if is_alike(first, &judged.verdict) { Find { trial, judged, ..find } } else { find })
    }

    fn judge(&self, program: &Program, trial: &Trial, channel: Channel) -> Result<Judged> {
        program.judge(Source::Board(&trial.input), &trial.expected, channel, self.interrupts)
    }
}

/// Whether `later` is the same kind of failure as `first`.
fn is_alike(first: &Verdict, later: &Verdict) -> bool {
    match (first, later) {
        (Verdict::WrongBoard(first), Verdict::WrongBoard(later)) => {
            let rule = later.comparison.rule();
            let mut suspects = first.comparison.suspects.iter();
            rule == first.comparison.rule() || suspects.any(|suspect| Some(suspect.rule) == rule)
        }
        (Verdict::Crashed(first), Verdict::Crashed(later)) => first == later,
        _ => std::mem::discriminant(first) == std::mem::discriminant(later),
    }
}

/// How many common mistakes would give exactly this failure.
fn suspects(verdict: &Verdict) -> usize {
    match verdict {
        Verdict::WrongBoard(mismatch) => mismatch.comparison.suspects.len(),
        _ => 0,
    }
}
