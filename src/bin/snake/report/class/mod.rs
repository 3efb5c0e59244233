//! The results of a class. Each report keeps at most a few lines of a submission, so that memory
//! stays flat however many there are.

pub mod csv;
pub mod feedback;
pub mod gradescope;
pub mod json;
pub mod junit;
mod mistakes;
pub mod table;

use snake::judge::functions::{Grade, Kind};

use crate::runner::class::{Graded, Points, Rubric, Student, Submission};
use crate::view::escape::printable;
pub use mistakes::Mistakes;

/// Files have no width of their own, and should not depend on the grader's terminal.
const FILE_WIDTH: usize = 80;

/// One submission's line in the table and the CSV.
pub struct Row<'a> {
    submission: &'a Submission,
    /// For each part of the rubric.
    scores: Vec<Points>,
    /// Why its functions could not all be tried.
    remark: String,
}

impl<'a> Row<'a> {
    pub fn of(graded: &Graded<'a>, rubric: &Rubric) -> Self {
        let scores = rubric.parts.iter().map(|part| part.score(&graded.grade)).collect();
        Self { submission: graded.submission, scores, remark: remark(&graded.grade) }
    }

    fn total(&self) -> Points {
        self.scores.iter().copied().sum()
    }
}

fn remark(grade: &Grade) -> String {
    let mut findings = grade.functions.iter().flat_map(|it| &it.findings).chain(&grade.errors);
    match grade.errors.first() {
        Some(error) if grade.edition.is_none() => printable(&error.message),
        _ if findings.any(|finding| finding.kind == Kind::Compile) => "does not compile".to_owned(),
        _ => String::new(),
    }
}

/// One field of each of a submission's students.
fn of_students(submission: &Submission, field: fn(&Student) -> &str) -> String {
    printable(&Vec::from_iter(submission.students.iter().map(field)).join(", "))
}

fn unstyled(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
