//! The scores, for the grader's terminal.

use snake::judge::count;
use unicode_width::UnicodeWidthStr;

use super::row::Row;
use crate::grade::class::{Points, Rubric, RubricPart, Work};
use crate::view::escape::printable;
use crate::view::style::{BAD, BOLD, FAINT, paint};
use crate::view::{cut, wrap};

const WIDEST_NAME: usize = 40;
const WIDEST_HEADING: usize = 10;

pub fn text(rows: &[Row<'_>], rubric: &Rubric, width: usize) -> String {
    let headings = rubric.parts.iter().map(heading).chain(["score".to_owned()]);
    let most = rubric.parts.iter().map(|part| part.points).chain([rubric.total()]).map(Some);
    let mut cells = vec![
        Vec::from_iter(["submission".to_owned()].into_iter().chain(headings)),
        line("out of".to_owned(), most),
    ];
    let scores = |row: &Row<'_>| line(label(row), row.scores.iter().copied().chain([row.total]));
    cells.extend(rows.iter().map(scores));

    let widest = |column: usize| cells.iter().map(|line| line[column].width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..cells[0].len()).map(widest));
    let mut lines = cells.iter().map(|line| aligned(line, &widths));
    let styled = [BOLD, FAINT].into_iter().zip(lines.by_ref());
    let mut text = String::from_iter(styled.map(|(style, line)| paint(style, line) + "\n"));
    for (row, line) in rows.iter().zip(lines) {
        text += &format!("{line}{}\n", remark(row, line.width(), width));
    }
    text + &summary(rows, rubric)
}

fn heading(part: &RubricPart) -> String {
    match part.work {
        Work::Task(task) => task.number().to_string(),
        Work::Boards { .. } => cut(&printable(&part.name), WIDEST_HEADING),
    }
}

/// The students' names say more than the folder of an export does.
fn label(Row { submission, .. }: &Row<'_>) -> String {
    let label = printable(&submission.label());
    if submission.students.is_empty() { label } else { cut(&label, WIDEST_NAME) }
}

/// What follows a row's line of `length` columns. A long remark gets lines of its own.
fn remark(row: &Row<'_>, length: usize, width: usize) -> String {
    let late = (row.submission.is_late() == Some(true)).then(|| "late".to_owned());
    let penalty = (row.penalty > Points::default()).then(|| format!("penalty {}", row.penalty));
    let remark = if row.total.is_some() { row.obstacle.clone() } else { Some("not graded".into()) };
    match Vec::from_iter([late, penalty, remark].into_iter().flatten()).join("; ") {
        all if all.is_empty() => all,
        all if length + 2 + all.width() <= width => format!("  {}", paint(BAD, all)),
        all => {
            wrap(&all, width - 2).iter().map(|line| format!("\n  {}", paint(BAD, line))).collect()
        }
    }
}

fn line(label: String, points: impl Iterator<Item = Option<Points>>) -> Vec<String> {
    let cell = |points: Option<Points>| points.map_or("-".to_owned(), |points| points.to_string());
    [label].into_iter().chain(points.map(cell)).collect()
}

/// Aligns the first cell to the left, and the numbers to the right.
fn aligned(cells: &[String], widths: &[usize]) -> String {
    let pad = |(column, (cell, width)): (usize, (&String, &usize))| {
        let padding = " ".repeat(width - cell.width());
        if column == 0 { format!("{cell}{padding}") } else { format!("  {padding}{cell}") }
    };
    cells.iter().zip(widths).enumerate().map(pad).collect()
}

fn summary(rows: &[Row<'_>], rubric: &Rubric) -> String {
    if rows.len() < 2 {
        return String::new();
    }
    let mut totals = Vec::from_iter(rows.iter().filter_map(|row| row.total));
    let all = match rows.len() - totals.len() {
        0 => count(rows.len(), "submission"),
        _ => format!("{} of {} graded", totals.len(), count(rows.len(), "submission")),
    };
    if totals.is_empty() {
        return format!("\n{all}\n");
    }
    totals.sort();
    let mean =
        |some: &[Points]| some.iter().copied().sum::<Points>().times(1.0 / some.len() as f64);
    let middle = &totals[(totals.len() - 1) / 2..=totals.len() / 2];
    let full = totals.iter().filter(|&&total| total == rubric.total()).count();
    let (mean, median) = (mean(&totals), mean(middle));
    format!("\n{all}: mean {mean}, median {median}, {full} with full points\n")
}
