//! Grading many submissions by one rubric.

mod archive;
pub mod autograder;
mod points;
mod roster;
mod rubric;
mod starter;
mod submissions;
mod tree;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use snake::judge::functions::{Finding, Grade, Kind};

use super::project::{self, Compiler, OutOfTime, Settings};
use crate::os::signals::Interrupts;
use crate::process::pool::in_order;
pub use points::Points;
pub use roster::Student;
pub use rubric::{Part, Rubric, Work};
pub use starter::Starter;
pub use submissions::{Found, Submission, is_export};

/// How each submission is graded.
pub struct Class<'a> {
    pub rubric: &'a Rubric,
    pub starter: Option<&'a Starter>,
    pub compiler: &'a Compiler,
    pub jobs: NonZeroUsize,
    /// For one submission.
    pub time_limit: Duration,
}

/// A submission with its result.
pub struct Graded<'a> {
    pub submission: &'a Submission,
    pub grade: Grade,
    /// Why grading broke down, so that the score of 0 says nothing about the work. It can quote
    /// what the code printed on a hidden board, so it is for the grader alone.
    pub trouble: Option<String>,
}

impl<'a> Graded<'a> {
    /// No points, for this `reason`.
    fn zero(submission: &'a Submission, kind: Kind, reason: String) -> Self {
        let grade = Grade { errors: vec![Finding::new(kind, reason)], ..Grade::default() };
        Self { submission, grade, trouble: None }
    }

    fn given_up(submission: &'a Submission, error: anyhow::Error) -> Self {
        let (kind, reason) = match error.downcast_ref() {
            Some(OutOfTime::Stalls) => {
                return Self::zero(submission, Kind::Hang, error.to_string());
            }
            Some(OutOfTime::Deadline) => (Kind::Hang, format!("not graded: {error}")),
            None => (Kind::Crash, "not graded: grading broke down".to_owned()),
        };
        Self { trouble: Some(format!("{error:#}")), ..Self::zero(submission, kind, reason) }
    }
}

impl Class<'_> {
    /// Gives `take` the results in order. After an interrupt it still gets all that had finished.
    /// `on_finish` is told how many have finished, in whatever order.
    pub fn grade<'s>(
        &self,
        submissions: &'s [Submission],
        interrupts: &Interrupts,
        on_finish: impl Fn(usize) + Sync,
        mut take: impl FnMut(Graded<'s>) -> Result<()>,
    ) -> Result<()> {
        let boards = Vec::from_iter(self.rubric.boards().cloned());
        // Processors that no submission has to itself are shared out.
        let jobs = NonZeroUsize::new(self.jobs.get() / submissions.len().max(1));
        let jobs = jobs.unwrap_or(NonZeroUsize::MIN);
        let finished = AtomicUsize::new(0);
        let work = |index: usize| {
            let deadline = Instant::now().checked_add(self.time_limit);
            let settings = Settings { compiler: self.compiler, jobs, boards: &boards, deadline };
            let graded = self.grade_one(&submissions[index], &settings, interrupts);
            on_finish(finished.fetch_add(1, Relaxed) + 1);
            Ok(graded)
        };
        in_order(submissions.len(), self.jobs, work, |_, graded| {
            graded.map(&mut take).transpose()?;
            Ok(ControlFlow::<()>::Continue(()))
        })?;
        Ok(())
    }

    /// `None` if it was interrupted.
    fn grade_one<'s>(
        &self,
        submission: &'s Submission,
        settings: &Settings<'_>,
        interrupts: &Interrupts,
    ) -> Option<Graded<'s>> {
        if interrupts.arrived() {
            return None;
        }
        let mut sources = match submission.sources() {
            Ok(sources) => sources,
            Err(error) => {
                return Some(Graded::zero(submission, Kind::Compile, format!("{error:#}")));
            }
        };
        if let Some(starter) = self.starter {
            starter.complete(&mut sources);
        }
        match project::grade(&sources, settings, interrupts) {
            Ok(grade) => Some(Graded { submission, grade, trouble: None }),
            Err(_) if interrupts.arrived() => None,
            Err(error) => Some(Graded::given_up(submission, error)),
        }
    }
}
