//! The result for a whole project.

use super::course::{CourseEdition, Function, FunctionCase, Task, Unit};
use super::finding::Finding;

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
    /// How much of the function's points it earns, from 0 to 1.
    fn share(&self) -> f64 {
        match self.status {
            Status::Passed => 1.0,
            Status::Failed if self.is_nearly_right => 0.5,
            _ => 0.0,
        }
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
    /// What went unchecked.
    pub notes: Vec<String>,
    /// For each of the grader's own boards, how `main` failed on it, if it did.
    pub boards: Vec<Option<Finding>>,
}

impl Grade {
    /// How much of a task's points was earned, from 0 to 1.
    pub fn share(&self, task: Task) -> f64 {
        let in_task = || self.functions.iter().filter(|it| it.function.task() == task);
        let weight = |grade: &FunctionGrade| f64::from(grade.function.weight());
        let earned: f64 = in_task().map(|grade| weight(grade) * grade.share()).sum();
        // An empty sum is -0.
        earned.abs() / in_task().map(weight).sum::<f64>().max(1.0)
    }

    /// The failure of `functions` to mend first: the earliest of those that matter most.
    pub fn first_failure<'a>(&self, functions: &[&'a FunctionGrade]) -> Option<&'a FunctionGrade> {
        let rank = |failed: &&FunctionGrade| {
            let mut required = self.functions.iter().filter(|it| it.function.is_required());
            let costs_points = failed.function.is_required()
                || required.any(|it| it.status.is_blocked_by(failed.function));
            let is_test = failed.function.unit() == Unit::Tests;
            (is_test && failed.is_nearly_right, !costs_points, is_test, failed.is_nearly_right)
        };
        functions.iter().copied().filter(|it| it.status == Status::Failed).min_by_key(rank)
    }
}
