//! JUnit XML: a suite for each submission, and a case for each part of the rubric.

use quick_junit::TestSuite;

use super::row::Row;
use crate::formats::junit::{self, NotPassed};
use crate::grade::class::{Graded, Outcome, Rubric, RubricPart, Work};
use crate::grade::result::{FunctionGrade, Grade, Status};
use crate::view::escape::printable;

pub fn suite(graded: &Graded<'_>, rubric: &Rubric) -> TestSuite {
    let Graded { submission, grade, outcome, .. } = graded;
    let (remark, is_error) = (Row::of(graded, rubric).remark(), *outcome == Outcome::Trouble);
    let test = |part: &RubricPart| {
        let message = &match outcome {
            Outcome::Scored => format!("{} of {} points", part.score(grade), part.points),
            _ => "not graded".to_owned(),
        };
        let details = &reasons(part, grade, &remark);
        let cause = NotPassed { is_error, label: None, message, details };
        junit::test(&submission.name, &part.name, None, (!part.is_passed(grade)).then_some(cause))
    };
    let broken = rubric.broken_rules(grade).into_iter().map(|(kind, points)| {
        let message = &format!("a penalty of {points} points");
        let cause = NotPassed { is_error: false, label: None, message, details: "" };
        junit::test(&submission.name, kind.name(), None, Some(cause))
    });
    junit::suite(&submission.name, rubric.parts.iter().map(test).chain(broken))
}

/// A line for each thing that went wrong.
fn reasons(part: &RubricPart, grade: &Grade, remark: &str) -> String {
    let mut lines = vec![remark.to_owned()];
    match part.work {
        Work::Task(task) => {
            let functions = grade.functions.iter().filter(|graded| graded.function.task() == task);
            lines.extend(functions.map(reason));
        }
        Work::Boards { .. } if part.is_visible() => {
            lines
                .extend(part.missed_boards(grade).iter().map(|(name, _)| format!("{name} failed")));
        }
        Work::Boards { .. } => {}
    }
    lines.iter().filter(|line| !line.is_empty()).map(|line| printable(line) + "\n").collect()
}

fn reason(FunctionGrade { name, status, findings, .. }: &FunctionGrade) -> String {
    match status {
        Status::Passed | Status::Unchecked(_) | Status::OwnDesign => String::new(),
        Status::Failed => findings.first().map(|first| first.message.clone()).unwrap_or_default(),
        Status::Blocked(_) => format!("{name} is blocked by {}", status.blocker_names().join(", ")),
        Status::NotWritten => format!("{name} is not written"),
    }
}
