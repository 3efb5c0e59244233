//! The result for a whole project.

use super::course::{CourseEdition, Function, FunctionCase, Task, Unit};
use super::finding::{Finding, FindingKind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is right on every case that could be run.
    Passed,
    /// It has a bug of its own.
    Failed,
    /// It fails, or cannot be tried, only because of these.
    Blocked(Vec<Blocker>),
    /// It is missing, or as the starter left it.
    NotWritten,
}

/// A function or a file that keeps another function from passing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocker {
    /// `None` for a file.
    pub function: Option<Function>,
    pub name: String,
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

    fn blockers(&self) -> &[Blocker] {
        if let Self::Blocked(blockers) = self { blockers } else { &[] }
    }

    pub fn is_blocked_by(&self, function: Function) -> bool {
        self.blockers().iter().any(|blocker| blocker.function == Some(function))
    }

    pub fn blocker_names(&self) -> Vec<&str> {
        self.blockers().iter().map(|blocker| &*blocker.name).collect()
    }
}

/// The judgement on one function.
#[derive(Clone, Debug)]
pub struct FunctionGrade {
    pub function: Function,
    /// Its name in the student's source.
    pub name: String,
    /// The number of its step in the course's text, such as 5.1.
    pub step: String,
    pub status: Status,
    /// Whether it failed only in ways that leave every result right, such as a leak.
    pub is_nearly_right: bool,
    /// Its part of the task's points, against the task's other functions. 0 means optional.
    pub weight: f64,
    /// How much of its points it earns, from 0 to 1.
    pub share: f64,
    /// How it failed: the gravest first, each on the smallest input that shows it.
    pub findings: Vec<Finding>,
    /// What is worth knowing and costs nothing.
    pub notes: Vec<String>,
    /// Says that it was too slow to be checked on some huge board.
    pub size_note: Option<String>,
    /// If it passed: the first input on which it printed something, in words, and what it printed.
    pub prints: Option<(String, String)>,
    /// The case to debug. It ends with the first call that fails, or else with the first call.
    pub case: Option<FunctionCase>,
}

impl FunctionGrade {
    pub fn is_required(&self) -> bool {
        self.weight > 0.0
    }
}

/// The judgement on a project.
#[derive(Clone, Debug, Default)]
pub struct Grade {
    /// `None` if the project could not be graded at all.
    pub edition: Option<CourseEdition>,
    /// The edition's functions, in order.
    pub functions: Vec<FunctionGrade>,
    /// The findings that lie in no function.
    pub errors: Vec<Finding>,
    /// What the course's own build would refuse or break. These cost no points.
    pub course_errors: Vec<Finding>,
    /// The course's other rules that the project breaks.
    pub warnings: Vec<Finding>,
    /// If it does not compile: the headers that the student had changed and a starter replaced.
    pub replaced_headers: Vec<String>,
    /// What went unchecked.
    pub notes: Vec<String>,
    /// For each of the grader's own boards, how `main` failed on it, if it did.
    pub boards: Vec<Option<Finding>>,
}

impl Grade {
    /// How much of a task's points was earned, from 0 to 1.
    pub fn share(&self, task: Task) -> f64 {
        let in_task = || self.functions.iter().filter(|it| it.function.task() == task);
        let earned: f64 = in_task().map(|it| it.weight * it.share).sum();
        if earned > 0.0 { earned / in_task().map(|it| it.weight).sum::<f64>() } else { 0.0 }
    }

    /// Each finding of a function, and then each that lies in none.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.functions.iter().flat_map(|it| &it.findings).chain(&self.errors)
    }

    pub fn compiles(&self) -> bool {
        self.findings().all(|finding| finding.kind != FindingKind::Compile)
    }

    /// The failure of `functions` to mend first: the earliest of those that matter most.
    pub fn first_failure<'a>(&self, functions: &[&'a FunctionGrade]) -> Option<&'a FunctionGrade> {
        let rank = |failed: &&FunctionGrade| {
            let mut required = self.functions.iter().filter(|it| it.is_required());
            let costs_points =
                failed.is_required() || required.any(|it| it.status.is_blocked_by(failed.function));
            let is_test = failed.function.unit() == Unit::Tests;
            (is_test && failed.is_nearly_right, !costs_points, is_test, failed.is_nearly_right)
        };
        functions.iter().copied().filter(|it| it.status == Status::Failed).min_by_key(rank)
    }
}
