//! One submission's `results.json`, with a test for each part of the rubric.

use serde_json::{Value, json};
use snake::judge::functions::Grade;

use super::{FILE_WIDTH, feedback, unstyled};
use crate::report::grade::every_failure;
use crate::runner::class::{Part, Rubric};

/// It gives no cause, since students read it and a cause could name a hidden board.
pub fn unfinished() -> Value {
    let output = "The autograder stopped before it had finished, so this score says nothing about \
                  your work. Submit again, and tell the staff if it stays so.";
    json!({ "score": 0, "output": output, "output_format": "text", "tests": [] })
}

pub fn results(grade: &Grade, rubric: &Rubric) -> Value {
    let test = |part: &Part| {
        json!({
            "name": part.name,
            "score": part.score(grade),
            "max_score": part.points,
            "status": if part.is_passed(grade) { "passed" } else { "failed" },
            "visibility": part.visibility.name(),
            "output": unstyled(&feedback::of_part(part, grade, FILE_WIDTH)),
        })
    };
    let whole =
        Grade { errors: grade.errors.clone(), notes: grade.notes.clone(), ..Grade::default() };
    json!({
        "score": rubric.score(grade),
        "output": unstyled(&every_failure(&whole, FILE_WIDTH)).trim(),
        // The default for the first of these is HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": Vec::from_iter(rubric.parts.iter().map(test)),
    })
}
