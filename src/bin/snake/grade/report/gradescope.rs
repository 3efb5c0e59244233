//! One submission's `results.json`, with a test for each part of the rubric.

use serde_json::Value;

use super::failures::every_failure;
use super::feedback::{self, FILE_WIDTH, Reader};
use crate::formats::gradescope::{self, Test};
use crate::grade::class::{Rubric, RubricPart};
use crate::grade::result::Grade;

/// It gives no cause, since students read it and a cause could name a hidden board.
pub fn unfinished() -> Value {
    let output = "The autograder stopped before it had finished, so this score says nothing about \
                  your work. Submit again, and tell the staff if it stays so.";
    gradescope::without_tests(output)
}

pub fn results(grade: &Grade, rubric: &Rubric) -> Value {
    let test = |part: &RubricPart| Test {
        name: part.name.clone(),
        score: part.score(grade),
        max_score: part.points,
        passed: part.is_passed(grade),
        visibility: Some(part.visibility.name()),
        output: feedback::of_part(part, grade, Reader::Student, FILE_WIDTH),
    };
    let tests = Vec::from_iter(rubric.parts.iter().map(test));
    let whole = Grade { functions: Vec::new(), ..grade.clone() };
    let output = feedback::penalties(grade, rubric) + &every_failure(&whole, FILE_WIDTH);
    gradescope::results(rubric.score(grade), &output, &tests)
}
