//! The result for a whole project, and its score.

use super::case::Case;
use super::finding::Finding;
use super::function::{Function, Task};
use super::interface::Term;

/// How a function stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is right on every case that could be run.
    Passed,
    /// It has a fault of its own.
    Failed,
    /// It fails, or cannot be tried, only because of the functions or the file with these names.
    Blocked(Vec<String>),
    /// It is missing, or as the starter left it.
    NotWritten,
}

impl Status {
    /// Its name in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Blocked(_) => "blocked",
            Self::NotWritten => "not-written",
        }
    }
}

/// The judgement on one function.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// Which it is.
    pub function: Function,
    /// Its name in the student's source.
    pub name: String,
    /// The number of its step in the course's text, such as 5.1.
    pub task: String,
    /// How it stands.
    pub status: Status,
    /// If it failed, how: the gravest first, each on the smallest input that shows it.
    pub findings: Vec<Finding>,
    /// What is worth knowing and costs nothing.
    pub notes: Vec<String>,
    /// The case that shows its first finding, or that it is blocked on, up to the call that fails.
    pub case: Option<Case>,
}

/// The judgement on a project.
#[derive(Clone, Debug, Default)]
pub struct Grade {
    /// The edition, unless no project was found.
    pub edition: Option<Term>,
    /// The edition's functions, in order.
    pub functions: Vec<Verdict>,
    /// The findings that lie in no function.
    pub errors: Vec<Finding>,
    /// What went unchecked.
    pub notes: Vec<String>,
    /// For each of the grader's own boards, how `main` failed on it, if it did.
    pub boards: Vec<Option<Finding>>,
}

impl Grade {
    /// What all the tasks are worth.
    pub const MAX_SCORE: f64 = 100.0;

    /// Whether every required function passed.
    pub fn is_pass(&self) -> bool {
        Task::ALL.into_iter().all(|task| self.share(task) == 1.0)
    }

    /// How much of a task's points was earned, from 0 to 1.
    pub fn share(&self, task: Task) -> f64 {
        let in_task = || self.functions.iter().filter(|verdict| verdict.function.task() == task);
        let weight = |verdict: &Verdict| verdict.function.weight();
        let earned: u32 =
            in_task().filter(|verdict| verdict.status == Status::Passed).map(weight).sum();
        f64::from(earned) / f64::from(in_task().map(weight).sum::<u32>().max(1))
    }

    /// The points earned, of [`MAX_SCORE`](Self::MAX_SCORE).
    pub fn score(&self) -> f64 {
        let points: f64 = Task::ALL.into_iter().map(|task| task.points() * self.share(task)).sum();
        (points * 100.0).round() / 100.0
    }

    /// The failure to mend first: the earliest that costs points, or else the earliest.
    pub fn first_failure(&self) -> Option<&Verdict> {
        let blocks_points = |cause: &Verdict| {
            self.functions.iter().any(|verdict| {
                matches!(&verdict.status, Status::Blocked(names) if names.contains(&cause.name))
                    && verdict.function.is_required()
            })
        };
        let failed = self.functions.iter().filter(|verdict| verdict.status == Status::Failed);
        failed.min_by_key(|verdict| !verdict.function.is_required() && !blocks_points(verdict))
    }
}
