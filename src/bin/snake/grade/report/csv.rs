//! The scores as a spreadsheet.

use anyhow::Result;

use super::row::{Row, of_students};
use crate::formats::csv;
use crate::grade::class::{Part, Rubric, Work};

pub fn bytes(rows: &[Row<'_>], rubric: &Rubric) -> Result<Vec<u8>> {
    let headings = ["folder", "name", "id", "email", "score", "max_score"].map(String::from);
    let parts = rubric.parts.iter().map(heading);
    let headings = headings.into_iter().chain(parts).chain(["remark".to_owned()]).collect();
    csv::to_bytes([headings].into_iter().chain(rows.iter().map(|row| cells(row, rubric))))
}

fn heading(part: &Part) -> String {
    match part.work {
        Work::Task(task) => format!("task_{}", task.number()),
        Work::Boards { .. } => part.name.clone(),
    }
}

fn cells(row: &Row<'_>, rubric: &Rubric) -> Vec<String> {
    let who = [
        row.submission.name.clone(),
        of_students(row.submission, |student| &student.name),
        of_students(row.submission, |student| &student.id),
        of_students(row.submission, |student| &student.email),
    ];
    let points = [row.total(), rubric.total()].into_iter().chain(row.scores.iter().copied());
    let points = points.map(|points| points.to_string());
    who.into_iter().chain(points).chain([row.remark.clone()]).collect()
}
