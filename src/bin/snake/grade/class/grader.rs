//! Grading each submission, several at a time.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use super::rubric::Rubric;
use super::starter::Starter;
use super::submission::Submission;
use crate::grade::bug::BugKind;
use crate::grade::compile::Toolchain;
use crate::grade::finding::Finding;
use crate::grade::pipeline::{Focus, Pipeline};
use crate::grade::result::Grade;
use crate::grade::source::{BadSubmission, NoProject};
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
    pub focus: Focus<'a>,
    pub interrupts: &'a Interrupts,
}

/// A submission with its result.
pub struct Graded<'a> {
    pub submission: &'a Submission,
    pub grade: Grade,
    /// Why there is no real grade. It can quote what the code printed on a hidden board, so it is
    /// only for whoever runs the command.
    pub error: Option<Error>,
    /// Whether that error is our trouble, so that the score of 0 says nothing about the work.
    pub is_trouble: bool,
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
            let pipeline =
                Pipeline { toolchain, jobs, boards: &boards, deadline, focus, interrupts };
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
        let result = submission.sources().and_then(|sources| {
            let changed = self.starter.map(|starter| starter.complete(&sources));
            let mut grade = pipeline.grade(&sources)?;
            grade.replaced_headers = changed.filter(|_| !grade.compiles()).unwrap_or_default();
            if let Some(edition) = grade.edition
                && grade.compiles()
            {
                self.rubric.ensure_fits(edition.boards().edition)?;
            }
            self.rubric.weigh(&mut grade);
            Ok(grade)
        });
        let error = match result {
            Ok(grade) => return Graded { submission, grade, error: None, is_trouble: false },
            Err(error) => error,
        };
        let (kind, reason, is_trouble) = match error.downcast_ref() {
            Some(OutOfTime::Stalls) => (BugKind::Hang, error.to_string(), false),
            Some(OutOfTime::Deadline) => (BugKind::Hang, format!("not graded: {error}"), true),
            None if error.is::<NoProject>() || error.is::<BadSubmission>() => {
                (BugKind::Compile, format!("{error:#}"), false)
            }
            None => (BugKind::Crash, "not graded: grading broke down".into(), true),
        };
        let grade = Grade { errors: vec![Finding::new(kind, reason)], ..Grade::default() };
        Graded { submission, grade, error: Some(error), is_trouble }
    }
}
