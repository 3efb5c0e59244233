//! The scores as a spreadsheet.

use anyhow::Result;

use super::row::Row;
use crate::formats::csv;
use crate::grade::class::{Rubric, RubricPart, Student, Work};

/// Whom each row is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Each {
    Submission,
    Student,
}

pub fn bytes(rows: &[Row<'_>], rubric: &Rubric, each: Each) -> Result<Vec<u8>> {
    let first = ["folder", "name", "id", "email", "score", "max_score"].map(String::from);
    let last = ["remark", "submitted_at", "is_late", "penalty"].map(String::from);
    let mut lines =
        vec![first.into_iter().chain(rubric.parts.iter().map(heading)).chain(last).collect()];
    for row in rows {
        let students = &row.submission.students;
        if each == Each::Student && !students.is_empty() {
            lines.extend(students.chunks(1).map(|one| cells(row, one, rubric)));
        } else {
            lines.push(cells(row, students, rubric));
        }
    }
    csv::to_bytes(lines)
}

fn heading(part: &RubricPart) -> String {
    match part.work {
        Work::Task(task) => format!("task_{}", task.number()),
        Work::Boards { .. } => part.name.clone(),
    }
}

fn cells(row: &Row<'_>, students: &[Student], rubric: &Rubric) -> Vec<String> {
    let all = |field: fn(&Student) -> &str| Vec::from_iter(students.iter().map(field)).join(", ");
    let submission = row.submission;
    let who = [submission.name.clone(), all(|it| &it.name), all(|it| &it.id), all(|it| &it.email)];
    let points = [row.total, rubric.total()].into_iter().chain(row.scores.iter().copied());
    let last = [
        row.remark.clone(),
        submission.submitted_at.clone().unwrap_or_default(),
        submission.is_late.map(|it| it.to_string()).unwrap_or_default(),
        row.penalty.to_string(),
    ];
    who.into_iter().chain(points.map(|points| points.to_string())).chain(last).collect()
}
