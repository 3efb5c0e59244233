//! What the table and the CSV keep of a submission.

use crate::grade::class::{Graded, Points, Rubric, Student, Submission};
use crate::grade::finding::FindingKind;
use crate::grade::result::Grade;
use crate::view::escape::printable;

/// One submission's line in the table and the CSV.
pub struct Row<'a> {
    pub submission: &'a Submission,
    /// The score for each part of the rubric.
    pub scores: Vec<Points>,
    /// Why its functions could not all be tried.
    pub remark: String,
}

impl<'a> Row<'a> {
    pub fn of(graded: &Graded<'a>, rubric: &Rubric) -> Self {
        let scores = rubric.parts.iter().map(|part| part.score(&graded.grade)).collect();
        Self { submission: graded.submission, scores, remark: remark(&graded.grade) }
    }

    pub fn total(&self) -> Points {
        self.scores.iter().copied().sum()
    }
}

pub fn remark(grade: &Grade) -> String {
    let mut findings = grade.functions.iter().flat_map(|it| &it.findings).chain(&grade.errors);
    match grade.errors.first() {
        Some(error) if grade.edition.is_none() => printable(&error.message),
        _ if findings.any(|finding| finding.kind == FindingKind::Compile) => {
            "does not compile".to_owned()
        }
        _ if !grade.course_errors.is_empty() => "fails the course's build".to_owned(),
        _ => String::new(),
    }
}

/// One field of each of a submission's students.
pub fn of_students(submission: &Submission, field: fn(&Student) -> &str) -> String {
    printable(&Vec::from_iter(submission.students.iter().map(field)).join(", "))
}
