//! The end of a grader's run: the rows that need a person, and the students who have none.

use std::collections::HashMap;

use snake::judge::count;

use super::row::Row;
use crate::view::escape::printable;
use crate::view::style::{BOLD, FAINT, paint};
use crate::view::wrap;

/// Each doubt once, with all whom it concerns. Those with no score come first.
pub fn text(rows: &[Row<'_>], absent: &[String], width: usize) -> String {
    let mut in_doubt = Vec::from_iter(rows.iter().filter(|row| !row.doubts.is_empty()));
    in_doubt.sort_by_key(|row| row.total.is_some());
    let (mut doubts, mut names) = (Vec::new(), HashMap::<&str, Vec<String>>::new());
    for row in &in_doubt {
        for doubt in &row.doubts {
            if !names.contains_key(doubt.as_str()) {
                doubts.push(doubt.as_str());
            }
            names.entry(doubt).or_default().push(name_of(row));
        }
    }
    let mut text = String::new();
    if !in_doubt.is_empty() {
        let verb = if in_doubt.len() == 1 { "needs" } else { "need" };
        text += &heading(&format!("{} {verb} a person", count(in_doubt.len(), "row")));
    }
    for doubt in doubts {
        text.extend(wrap(doubt, width).into_iter().map(|line| line + "\n"));
        text += &list(&names[doubt], width);
    }
    if !absent.is_empty() {
        let students = count(absent.len(), "student");
        text += &heading(&format!("No submission was found for {students} in the roster"));
        text += &list(absent, width);
    }
    text
}

/// Names repeat, so this has what `--student` takes too.
fn name_of(Row { submission, .. }: &Row<'_>) -> String {
    let label = submission.label();
    let id = submission.students.first().map_or("", |student| &student.id);
    let key = if id.is_empty() { &submission.name } else { id };
    if label == key { label } else { format!("{label} ({key})") }
}

fn heading(text: &str) -> String {
    format!("\n{}\n", paint(BOLD, text))
}

fn list(names: &[String], width: usize) -> String {
    let lines = wrap(&printable(&names.join("; ")), width - 2);
    lines.into_iter().map(|line| format!("  {}\n", paint(FAINT, line))).collect()
}
