//! JUnit XML: a suite for each submission, and a case for each part of the rubric.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use snake::judge::functions::{Grade, Status, Verdict};

use super::remark;
use crate::runner::class::{Graded, Part, Rubric, Work};
use crate::view::escape::printable;

pub fn suite(Graded { submission, grade, trouble }: &Graded<'_>, rubric: &Rubric) -> TestSuite {
    let name = printable(&submission.name);
    let mut suite = TestSuite::new(&name);
    for part in &rubric.parts {
        let mut status = TestCaseStatus::success();
        if !part.is_passed(grade) {
            let kind =
                if trouble.is_some() { NonSuccessKind::Error } else { NonSuccessKind::Failure };
            status = TestCaseStatus::non_success(kind);
            status.set_message(format!("{} of {} points", part.score(grade), part.points));
            status.set_description(reasons(part, grade));
        }
        let mut case = TestCase::new(printable(&part.name), status);
        case.set_classname(&name);
        suite.add_test_case(case);
    }
    suite
}

/// A line for each thing that went wrong.
fn reasons(part: &Part, grade: &Grade) -> String {
    let mut lines = vec![remark(grade)];
    match part.work {
        Work::Task(task) => {
            let verdicts = grade.functions.iter().filter(|it| it.function.task() == task);
            lines.extend(verdicts.map(reason));
        }
        Work::Boards { .. } if part.is_visible() => {
            lines
                .extend(part.missed_boards(grade).iter().map(|(name, _)| format!("{name} failed")));
        }
        Work::Boards { .. } => {}
    }
    lines.iter().filter(|line| !line.is_empty()).map(|line| printable(line) + "\n").collect()
}

fn reason(Verdict { name, status, findings, .. }: &Verdict) -> String {
    match status {
        Status::Passed => String::new(),
        Status::Failed => findings.first().map(|it| it.message.clone()).unwrap_or_default(),
        Status::Blocked(causes) => format!("{name} is blocked by {}", causes.join(", ")),
        Status::NotWritten => format!("{name} is not written"),
    }
}
