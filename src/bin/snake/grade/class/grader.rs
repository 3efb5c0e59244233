//! Grading each submission, several at a time.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use super::copies::{Copies, Wanted, is_untouched};
use super::points::Points;
use super::rubric::Rubric;
use super::starter::Starter;
use super::submission::Submission;
use crate::grade::bug::BugKind;
use crate::grade::compile::Toolchain;
use crate::grade::course::Unit;
use crate::grade::course::files::{CUSTOM_TESTS, MAIN};
use crate::grade::explain::GIVEN_HEADER_MISSING;
use crate::grade::finding::Finding;
use crate::grade::pipeline::{Focus, Pipeline};
use crate::grade::result::Grade;
use crate::grade::source::{BadSubmission, Location, NoProject, Sources};
use crate::grade::workspace::OutOfTime;
use crate::os::signals::Interrupts;
use crate::process::pool::in_order;

pub struct Grader<'a> {
    pub rubric: &'a Rubric,
    pub starter: Option<&'a Starter>,
    pub toolchain: &'a Toolchain<'a>,
    pub jobs: NonZeroUsize,
    /// The limit for one submission.
    pub time_limit: Duration,
    pub copy: Wanted<'a>,
    pub focus: Focus<'a>,
    pub interrupts: &'a Interrupts,
}

/// A submission with its result.
pub struct Graded<'a> {
    pub submission: &'a Submission,
    pub grade: Grade,
    pub outcome: Outcome,
    /// What a person should check before the score is recorded.
    pub doubts: Vec<String>,
    /// Why there is no real grade. It can quote what the code printed on a hidden board, so it is
    /// only for whoever runs the command.
    pub error: Option<Error>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Scored,
    /// What was handed in has no project that can be read or built.
    NoWork,
    /// Grading broke down, which says nothing about the work.
    Trouble,
}

impl Graded<'_> {
    pub fn score(&self, rubric: &Rubric) -> Option<Points> {
        (self.outcome == Outcome::Scored).then(|| rubric.score(&self.grade))
    }
}

impl Grader<'_> {
    /// Gives `take` the results in order. After an interrupt it still gets all that had finished.
    /// `on_finish` is told how many have finished, in whatever order.
    pub fn grade<'s>(
        &self,
        submissions: &'s [Submission],
        on_finish: impl Fn(usize) + Sync,
        mut take: impl FnMut(Graded<'s>) -> Result<()>,
    ) -> Result<()> {
        let boards = self.rubric.boards();
        // With fewer submissions than jobs, each submission runs several processes.
        let jobs = NonZeroUsize::new(self.jobs.get() / submissions.len().max(1));
        let jobs = jobs.unwrap_or(NonZeroUsize::MIN);
        let finished = AtomicUsize::new(0);
        let work = |index: usize| {
            let Self { toolchain, focus, interrupts, .. } = *self;
            let deadline = Instant::now().checked_add(self.time_limit);
            let sums = self.starter.map(|starter| &starter.sums);
            let pipeline =
                Pipeline { toolchain, jobs, boards: &boards, sums, deadline, focus, interrupts };
            let graded =
                (!interrupts.arrived()).then(|| self.grade_one(&submissions[index], &pipeline));
            on_finish(finished.fetch_add(1, Relaxed) + 1);
            Ok(graded.filter(|graded| graded.error.is_none() || !interrupts.arrived()))
        };
        in_order(submissions.len(), self.jobs, work, |_, graded| {
            graded.map(&mut take).transpose()?;
            Ok(ControlFlow::<()>::Continue(()))
        })?;
        Ok(())
    }

    fn grade_one<'s>(&self, submission: &'s Submission, pipeline: &Pipeline<'_>) -> Graded<'s> {
        let mut doubts = submission.doubts.clone();
        let error = match self.grade_best_copy(submission, pipeline, &mut doubts) {
            Ok(grade) => {
                return Graded { submission, grade, doubts, outcome: Outcome::Scored, error: None };
            }
            Err(error) => error,
        };
        let (kind, reason, outcome) = match error.downcast_ref() {
            Some(OutOfTime::Stalls) => (BugKind::Hang, error.to_string(), Outcome::Scored),
            Some(OutOfTime::Deadline) => {
                (BugKind::Hang, format!("not graded: {error}"), Outcome::Trouble)
            }
            None if is_own_doing(&error) => {
                (BugKind::Compile, format!("{error:#}"), Outcome::NoWork)
            }
            None => (BugKind::Crash, "not graded: grading broke down".into(), Outcome::Trouble),
        };
        doubts.insert(0, reason.clone());
        let grade = Grade { errors: vec![Finding::new(kind, reason)], ..Grade::default() };
        Graded { submission, grade, doubts, outcome, error: Some(error) }
    }

    fn grade_best_copy(
        &self,
        submission: &Submission,
        pipeline: &Pipeline<'_>,
        doubts: &mut Vec<String>,
    ) -> Result<Grade> {
        let mut copies = Copies::find(&submission.tree, self.copy)?;
        let mut best = None;
        if self.copy == Wanted::Best && copies.has_several() {
            // No copy gets a hidden board while another has yet to be run where the student sees it.
            let tasks_only = Pipeline { boards: &[], ..*pipeline };
            best = copies.choose_best(self.rubric, |copy| {
                match self.grade_copy(copy, &tasks_only) {
                    Err(error) if is_own_doing(&error) => Ok(None),
                    graded => graded.map(Some),
                }
            })?;
        }
        doubts.extend(copies.doubts());
        let mut grade = match best {
            Some(grade) if pipeline.boards.is_empty() => grade,
            _ => self.grade_copy(copies.chosen(), pipeline)?,
        };
        if let Some(edition) = grade.edition
            && grade.compiles()
        {
            self.rubric.ensure_fits(edition.boards().edition)?;
        }
        grade.notes.extend(copies.note());
        doubts.extend(lacks(&grade, &Sources::at(copies.chosen())?));
        Ok(grade)
    }

    fn grade_copy(&self, copy: &Location, pipeline: &Pipeline<'_>) -> Result<Grade> {
        let sources = Sources::at(copy)?;
        let changed = self.starter.map(|starter| starter.complete(&sources));
        let mut grade = pipeline.grade(&sources)?;
        grade.replaced_headers = changed.filter(|_| !grade.compiles()).unwrap_or_default();
        self.rubric.weigh(&mut grade);
        Ok(grade)
    }
}

/// Whether `error` comes from what was handed in.
fn is_own_doing(error: &Error) -> bool {
    let stalls = matches!(error.downcast_ref(), Some(OutOfTime::Stalls));
    stalls || error.is::<NoProject>() || error.is::<BadSubmission>()
}

/// The signs that a student has handed in less than they wrote.
fn lacks(grade: &Grade, sources: &Sources) -> Vec<String> {
    let mut lacks = Vec::new();
    if is_untouched(grade) {
        lacks.push("the game's source is the untouched starter".to_owned());
    }
    let mut causes = grade.findings().filter_map(|finding| finding.cause);
    if causes.any(|cause| cause.name == GIVEN_HEADER_MISSING) {
        lacks.push("a header of the course's is missing; --starter DIR supplies it".to_owned());
    }
    for (unit, file) in [(Unit::Main, MAIN), (Unit::Tests, CUSTOM_TESTS)] {
        let mut required = grade.functions.iter().filter(|graded| graded.is_required());
        let has_points = required.any(|graded| graded.function.unit() == unit);
        if has_points && !sources.has(&sources.beside_game(file)) {
            lacks.push(format!("no {file}"));
        }
    }
    lacks
}
