//! The scores as a spreadsheet.

use anyhow::Result;
use csv::{QuoteStyle, WriterBuilder};

use super::{Row, of_students};
use crate::runner::class::{Part, Rubric, Work};
use crate::view::escape::printable;

pub fn bytes(rows: &[Row<'_>], rubric: &Rubric) -> Result<Vec<u8>> {
    // Some spreadsheets split at `;`, so even text with no comma is quoted.
    let mut writer = WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(vec![]);
    let headings = ["folder", "name", "id", "email", "score", "max_score"].map(String::from);
    let parts = rubric.parts.iter().map(heading);
    writer.write_record(headings.into_iter().chain(parts).chain(["remark".to_owned()]))?;
    for row in rows {
        let who = [
            text(&row.submission.name),
            text(&of_students(row.submission, |student| &student.name)),
            text(&of_students(row.submission, |student| &student.id)),
            text(&of_students(row.submission, |student| &student.email)),
        ];
        let points = [row.total(), rubric.total()].into_iter().chain(row.scores.iter().copied());
        let points = points.map(|points| points.to_string());
        writer.write_record(who.into_iter().chain(points).chain([text(&row.remark)]))?;
    }
    Ok(writer.into_inner()?)
}

fn heading(part: &Part) -> String {
    match part.work {
        Work::Task(task) => format!("task_{}", task.number()),
        Work::Boards { .. } => text(&part.name),
    }
}

/// A cell that no spreadsheet takes for a formula.
fn text(cell: &str) -> String {
    const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guard = if cell.trim_start().starts_with(FORMULA_STARTS) { "'" } else { "" };
    format!("{guard}{}", printable(cell))
}
