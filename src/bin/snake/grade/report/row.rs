//! What the table and the CSV keep of a submission.

use crate::grade::class::{Graded, Points, Rubric, Submission};
use crate::grade::result::Grade;
use crate::view::escape::printable;

/// One submission's line in the table and the CSV. If it was not graded, it has no scores.
pub struct Row<'a> {
    pub submission: &'a Submission,
    /// The score for each part of the rubric.
    pub scores: Vec<Option<Points>>,
    pub penalty: Points,
    pub total: Option<Points>,
    /// Why its functions could not all be tried.
    pub obstacle: Option<String>,
    pub doubts: Vec<String>,
}

impl<'a> Row<'a> {
    pub fn of(graded: &Graded<'a>, rubric: &Rubric) -> Self {
        let Graded { submission, grade, doubts, .. } = graded;
        let total = graded.score(rubric);
        Self {
            submission,
            scores: rubric.parts.iter().map(|part| total.and(Some(part.score(grade)))).collect(),
            penalty: rubric.penalty(grade),
            total,
            obstacle: obstacle(grade),
            doubts: doubts.iter().map(|doubt| printable(doubt)).collect(),
        }
    }

    /// All that there is to say of it.
    pub fn remark(&self) -> String {
        Vec::from_iter(self.obstacle.iter().chain(&self.doubts).map(String::as_str)).join("; ")
    }
}

fn obstacle(grade: &Grade) -> Option<String> {
    // With no edition nothing was built, and a doubt says why.
    grade.edition?;
    if !grade.replaced_headers.is_empty() {
        let headers = printable(&grade.replaced_headers.join(", "));
        Some(format!("does not compile; the starter replaced its changed {headers}"))
    } else if !grade.compiles() {
        Some("does not compile".to_owned())
    } else if !grade.course_errors.is_empty() {
        Some("fails the course's build".to_owned())
    } else {
        grade.first_unchecked().map(|_| "not checked on huge boards".to_owned())
    }
}
