//! The result for a whole project.

use super::bug::BugKind;
use super::course::{CourseEdition, Function, FunctionCase, Task, Unit};
use super::finding::Finding;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It is right on every case.
    Passed,
    /// It is right on every case that could be run, but the board with this description took too
    /// much time or memory. That can depend on the machine, so it costs no points.
    Unchecked(String),
    /// It is optional, and has a contract of the student's own. Only its callers count.
    OwnDesign,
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
            Self::Unchecked(_) => "unchecked",
            Self::OwnDesign => "own-design",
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
    /// The kinds of its bugs if they all leave every result right, as a leak does. Otherwise none.
    pub mild_bugs: Vec<BugKind>,
    /// What it is worth, relative to the task's other functions. 0 means optional.
    pub weight: f64,
    /// How much of its points it earns, from 0 to 1.
    pub share: f64,
    /// How it failed: the most serious first, each on the smallest input that shows it.
    pub findings: Vec<Finding>,
    /// Remarks that cost no points.
    pub notes: Vec<String>,
    /// If it passed: the first input on which it printed something, in words, and what it printed.
    pub prints: Option<(String, String)>,
    /// The case to debug. It ends with the first call that fails, or else with the first call.
    pub case: Option<FunctionCase>,
}

impl FunctionGrade {
    pub fn is_required(&self) -> bool {
        self.weight > 0.0
    }

    pub fn is_nearly_right(&self) -> bool {
        !self.mild_bugs.is_empty()
    }

    /// A design of the student's own is no bug, unless a rubric gives points for the starter's.
    pub fn settle_own_design(&mut self) {
        if !self.is_required() {
            self.findings.clear();
        } else if self.findings.is_empty() {
            self.status = Status::NotWritten;
        } else {
            self.status = Status::Failed;
            self.notes.clear();
        }
    }

    /// What went unchecked, in a sentence.
    pub fn size_note(&self) -> Option<String> {
        let Status::Unchecked(board) = &self.status else { return None };
        let name = if self.function == Function::Main { "the program" } else { &self.name };
        Some(format!("{name} was not checked on {board}, which takes too much time or memory"))
    }
}

/// The judgement on a project.
#[derive(Clone, Debug, Default)]
pub struct Grade {
    /// `None` if the project could not be graded at all.
    pub edition: Option<CourseEdition>,
    /// The edition's functions, in order.
    pub functions: Vec<FunctionGrade>,
    /// The findings that belong to no function.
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
        let mut earned = 0.0;
        let mut total = 0.0;
        for graded in &self.functions {
            if graded.function.task() == task {
                earned += graded.weight * graded.share;
                total += graded.weight;
            }
        }
        if earned > 0.0 { earned / total } else { 0.0 }
    }

    /// The functions' findings, and then those that belong to no function.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.functions.iter().flat_map(|graded| &graded.findings).chain(&self.errors)
    }

    /// The first required function that is not fully checked.
    pub fn first_unchecked(&self) -> Option<&FunctionGrade> {
        let mut required = self.functions.iter().filter(|graded| graded.is_required());
        required.find(|graded| matches!(graded.status, Status::Unchecked(_)))
    }

    pub fn compiles(&self) -> bool {
        self.findings().all(|finding| finding.kind != BugKind::Compile)
    }

    /// The failure of `functions` to mend first: the earliest of those that matter most.
    pub fn first_failure<'a>(&self, functions: &[&'a FunctionGrade]) -> Option<&'a FunctionGrade> {
        let failed = functions.iter().copied().filter(|graded| graded.status == Status::Failed);
        failed.min_by_key(|failed| {
            let is_test = failed.function.unit() == Unit::Tests;
            let is_nearly_right_test = is_test && failed.is_nearly_right();
            // `false` sorts first.
            (is_nearly_right_test, !self.costs_points(failed), is_test, failed.is_nearly_right())
        })
    }

    /// Whether `failed` is required, or blocks a function that is.
    pub fn costs_points(&self, failed: &FunctionGrade) -> bool {
        let mut required = self.functions.iter().filter(|other| other.is_required());
        failed.is_required() || required.any(|other| other.status.is_blocked_by(failed.function))
    }
}
