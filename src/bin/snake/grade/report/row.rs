//! What the table and the CSV keep of a submission.

use crate::grade::class::{Graded, Points, Rubric, Submission};
use crate::grade::result::Grade;
use crate::view::escape::printable;

/// One submission's line in the table and the CSV.
pub struct Row<'a> {
    pub submission: &'a Submission,
    /// The score for each part of the rubric.
    pub scores: Vec<Points>,
    pub penalty: Points,
    pub total: Points,
    /// Why its functions could not all be tried.
    pub remark: String,
}

impl<'a> Row<'a> {
    pub fn of(Graded { submission, grade, .. }: &Graded<'a>, rubric: &Rubric) -> Self {
        let scores = rubric.parts.iter().map(|part| part.score(grade)).collect();
        let (penalty, total) = (rubric.penalty(grade), rubric.score(grade));
        Self { submission, scores, penalty, total, remark: remark(grade) }
    }
}

pub fn remark(grade: &Grade) -> String {
    match grade.errors.first() {
        Some(error) if grade.edition.is_none() => printable(&error.message),
        _ if !grade.replaced_headers.is_empty() => {
            let headers = printable(&grade.replaced_headers.join(", "));
            format!("does not compile; the starter replaced its changed {headers}")
        }
        _ if !grade.compiles() => "does not compile".to_owned(),
        _ if !grade.course_errors.is_empty() => "fails the course's build".to_owned(),
        _ if grade.first_unchecked().is_some() => "not checked on huge boards".to_owned(),
        _ => String::new(),
    }
}
