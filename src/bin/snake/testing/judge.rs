//! Judging one program on many cases. A hint is given only if the program's other runs agree.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::Result;
use snake::Edition;
use snake::judge::boards::Boards;
use snake::judge::{Case, MistakeId, Problem};

use super::outcome::{Exit, Outcome, Verdict};
use super::program::{Channel, Program, Source};
use super::time_limit::TimeLimit;
use crate::os::signals::Interrupts;

/// On an input of fewer bytes, neither a buffer nor a slow algorithm is likely to be the cause.
const SMALL_BYTES: usize = 300;
/// The time limit for the extra runs that check a hint or a note.
const EXTRA_RUN_TIME: Duration = Duration::from_secs(3);
const MAX_SCORES_KEPT: usize = 1000;

pub struct Judge<'a> {
    pub problem: &'a dyn Problem,
    program: &'a Program,
    interrupts: &'a Interrupts,
    limit: Mutex<TimeLimit>,
    /// Whether the time limit falls if the program keeps hanging.
    pub limit_falls: bool,
    /// The small cases of the built-in suite.
    samples: OnceLock<Vec<Case>>,
    /// How the program did on the first small inputs that it was given.
    scores: Mutex<HashMap<(Vec<u8>, Channel), Score>>,
    /// For each suspected mistake, the samples that a program with it would fail. `None` if this
    /// program passes one of them, and so cannot have the mistake.
    shown_by: Mutex<HashMap<MistakeId, Option<BTreeSet<usize>>>>,
    may_be_for_a_puzzle: AtomicBool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Score {
    Right,
    Wrong,
    NoAnswer,
}

impl Score {
    fn of(outcome: &Outcome) -> Self {
        match outcome.verdict {
            Verdict::Passed => Self::Right,
            Verdict::Wrong(_) | Verdict::Memory(_) => Self::Wrong,
            _ => Self::NoAnswer,
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_small(case: &Case) -> bool {
    case.input.len() < SMALL_BYTES
}

impl<'a> Judge<'a> {
    pub fn new(problem: &'a dyn Problem, program: &'a Program, interrupts: &'a Interrupts) -> Self {
        Self {
            problem,
            program,
            interrupts,
            limit: Mutex::new(TimeLimit::new(program.max_time)),
            limit_falls: false,
            samples: OnceLock::new(),
            scores: Mutex::default(),
            shown_by: Mutex::default(),
            may_be_for_a_puzzle: AtomicBool::new(true),
        }
    }

    pub fn limit_has_fallen(&self) -> bool {
        lock(&self.limit).has_fallen()
    }

    /// Whether no run so far wrote a board or crashed, as is so for a puzzle's solution.
    pub fn may_be_for_a_puzzle(&self) -> bool {
        self.may_be_for_a_puzzle.load(Relaxed)
    }

    /// Runs the program once, for at most `time` and never beyond the program's own limit.
    pub fn run(
        &self,
        case: &Case,
        source: Source,
        channel: Channel,
        time: Duration,
    ) -> Result<Outcome> {
        let time = lock(&self.limit).next(is_small(case)).min(time);
        let outcome =
            self.program.run(self.problem, case, source, channel, time, self.interrupts)?;
        if self.limit_falls && is_small(case) {
            let has_ended = !matches!(outcome.exit, Exit::TimedOut(_));
            lock(&self.limit).record(has_ended.then_some(outcome.time));
        }
        if outcome.has_crashed() || source != Source::Missing && outcome.has_board() {
            self.may_be_for_a_puzzle.store(false, Relaxed);
        }
        let mut scores = lock(&self.scores);
        if is_small(case) && scores.len() < MAX_SCORES_KEPT {
            scores.insert((case.input.clone(), channel), Score::of(&outcome));
        }
        Ok(outcome)
    }

    /// Drops a suspected mistake if the program passes a sample that the mistake would fail, or if
    /// another suspect explains the same samples and more.
    pub fn check_hints(&self, channel: Channel, outcome: &mut Outcome) -> Result<()> {
        let mut suspects = Vec::new();
        for mistake in outcome.mistakes() {
            if let Some(samples) = self.samples_showing(mistake, channel)? {
                suspects.push((mistake, samples));
            }
        }
        let mut kept = Vec::new();
        for (mistake, samples) in &suspects {
            let another_explains_more =
                suspects.iter().any(|(_, other)| samples.is_subset(other) && samples != other);
            if !another_explains_more {
                kept.push(*mistake);
            }
        }
        outcome.keep_mistakes(&kept);
        Ok(())
    }

    /// The numbers of the samples that a program with `mistake` would fail. `None` if this program
    /// passes one of them.
    fn samples_showing(
        &self,
        mistake: MistakeId,
        channel: Channel,
    ) -> Result<Option<BTreeSet<usize>>> {
        if let Some(known) = lock(&self.shown_by).get(&mistake) {
            return Ok(known.clone());
        }
        let mut numbers = BTreeSet::new();
        let mut cases = Vec::new();
        for (number, sample) in self.samples().enumerate() {
            if self.problem.shows(sample, mistake) {
                numbers.insert(number);
                cases.push(sample);
            }
        }
        let passes_one = self.scores_on_any(Score::Right, cases.into_iter(), channel)?;
        let samples = if passes_one { None } else { Some(numbers) };
        lock(&self.shown_by).insert(mistake, samples.clone());
        Ok(samples)
    }

    /// Adds likely causes to a failure that left no answer, if the program's other runs agree.
    pub fn add_notes(&self, case: &Case, channel: Channel, outcome: &mut Outcome) -> Result<()> {
        if Score::of(outcome) != Score::NoAnswer || matches!(outcome.exit, Exit::Flooded(..)) {
            return Ok(());
        }
        let has_hung = matches!(outcome.exit, Exit::TimedOut(_));
        if let Some(note) = self.problem.note_on_size(case) {
            if !self.scores_on_any(Score::NoAnswer, self.samples(), channel)? {
                let slow =
                    if has_hung { ", or give a slow program a longer --timeout" } else { "" };
                outcome.notes.push(note + slow);
            }
        } else if has_hung
            && let Some(note) = self.problem.note_on_hang(case)
            && !self.scores_on_any(Score::NoAnswer, self.samples().take(1), channel)?
        {
            outcome.notes.push(note);
        }
        if !has_hung && let Some(bytes) = self.program.max_memory {
            let size = if bytes < 10 << 20 {
                format!("{} KiB", bytes >> 10)
            } else {
                format!("{} MiB", bytes >> 20)
            };
            outcome.notes.push(format!(
                "it ran under a --memory limit of {size}, beyond which malloc returns NULL"
            ));
        }
        Ok(())
    }

    /// The other edition, if the program fails this edition's first case and passes the other's.
    pub fn other_edition(&self, channel: Channel) -> Result<Option<Edition>> {
        let edition = match self.problem.edition() {
            Some(Edition::Sp22) => Edition::Current,
            Some(_) => Edition::Sp22,
            None => return Ok(None),
        };
        if self.scores_on_any(Score::Right, self.samples().take(1), channel)? {
            return Ok(None);
        }
        let other = Boards { edition, wild: false };
        let (_, case) = other.suite().swap_remove(0);
        let time = lock(&self.limit).next(true).min(EXTRA_RUN_TIME);
        let outcome =
            self.program.run(&other, &case, Source::Case, channel, time, self.interrupts)?;
        Ok(outcome.passed().then_some(edition))
    }

    fn samples(&self) -> impl Iterator<Item = &Case> {
        let samples = self.samples.get_or_init(|| {
            let cases = self.problem.suite().into_iter().map(|(_, case)| case);
            cases.filter(is_small).collect()
        });
        samples.iter()
    }

    /// Whether the program has this score on any of `cases`. Runs it on those not yet tried.
    fn scores_on_any<'c>(
        &self,
        wanted: Score,
        cases: impl Iterator<Item = &'c Case>,
        channel: Channel,
    ) -> Result<bool> {
        for case in cases {
            let known = lock(&self.scores).get(&(case.input.clone(), channel)).copied();
            let score = match known {
                Some(score) => score,
                None => Score::of(&self.run(case, Source::Case, channel, EXTRA_RUN_TIME)?),
            };
            if score == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
