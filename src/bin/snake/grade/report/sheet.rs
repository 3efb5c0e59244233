//! The scores as a spreadsheet. No score that the file already has is lost: a run changes only the
//! rows that it has graded.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail};
use snake::judge::count;

use super::row::Row;
use crate::formats::csv::{self, Table};
use crate::grade::class::{Roster, Rubric, RubricPart, Student, Work};
use crate::os::output::{Output, Product, head_of, refusal};
use crate::view::message;

const FIRST_COLUMNS: [&str; 6] = ["folder", "name", "id", "email", "score", "max_score"];
const LAST_COLUMNS: [&str; 4] = ["remark", "submitted_at", "is_late", "penalty"];
const SCORE: usize = 4;

/// Whom each row is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Each {
    Submission,
    Student,
}

pub struct Sheet<'a> {
    path: &'a Path,
    output: Output,
    contents: Contents,
}

enum Contents {
    /// Our own columns, with the rows of earlier runs.
    Ours(Each, Table),
    Roster(Box<Roster>),
}

impl<'a> Sheet<'a> {
    pub fn ours(option: &str, path: &'a Path, each: Each, rubric: &Rubric) -> Result<Self> {
        let output = Output::prepare(Some(path))?.despite_interrupt();
        let headings = FIRST_COLUMNS.map(String::from).into_iter();
        let headings = headings.chain(rubric.parts.iter().map(heading));
        let headings = Vec::from_iter(headings.chain(LAST_COLUMNS.map(String::from)));
        let is_ours = output.existing().is_some_and(|file| Product::Csv.starts(&head_of(file)));
        let earlier = match output.existing().map(csv::read) {
            Some(Err(error)) if is_ours || Product::Csv.suits(path) => return Err(error),
            Some(Ok(table)) => table,
            _ => Table::new(),
        };
        let table = match &earlier[..] {
            [first, ..] if *first == headings => earlier,
            [first, _, ..] if first.len() > 1 => {
                bail!(refusal(option, path, "which has other columns, and may have scores"))
            }
            _ => vec![headings],
        };
        Ok(Self { path, output, contents: Contents::Ours(each, table) })
    }

    pub fn of_roster(option: &str, path: &'a Path, mut roster: Roster) -> Result<Self> {
        let output = Output::prepare(Some(path))?.despite_interrupt();
        let goes_on = |table: Table| table.is_empty() || roster.continue_from(table);
        if output.existing().is_some_and(|file| !csv::read(file).is_ok_and(goes_on)) {
            bail!(refusal(option, path, "which is not this roster with its scores filled in"));
        }
        Ok(Self { path, output, contents: Contents::Roster(Box::new(roster)) })
    }

    pub fn save(self, rows: &[Row<'_>], rubric: &Rubric) -> Result<()> {
        let path = self.path.display();
        let (bytes, news) = match self.contents {
            Contents::Ours(each, mut table) => {
                let kept = update(&mut table, lines(rows, rubric, each));
                let news = format!("{path} keeps {} of an earlier run", count(kept, "row"));
                (csv::to_bytes(&table)?, (kept > 0).then_some(news))
            }
            Contents::Roster(mut roster) => {
                let scored = rows.iter().filter_map(|row| Some((row.submission, row.total?)));
                let entered =
                    scored.map(|(submission, score)| roster.enter(submission, score)).sum();
                let (scores, column) = (count(entered, "score"), roster.column());
                let news = format!("entered {scores} under `{column}` in {path}");
                (csv::to_plain_bytes(roster.table())?, Some(news))
            }
        };
        let bytes = if self.output.is_file() { csv::for_excel(bytes) } else { bytes };
        self.output.save_bytes(&bytes)?;
        news.into_iter().for_each(message::note);
        Ok(())
    }
}

/// Puts each of the `new` lines in place of that student's in `table`, or else at the end. Returns
/// how many earlier lines stay.
fn update(table: &mut Table, new: Table) -> usize {
    let mut places = HashMap::new();
    for (place, line) in table.iter().enumerate().skip(1) {
        for identity in identities(line) {
            places.entry(identity).or_insert(place);
        }
    }
    let mut kept = table.len() - 1;
    for line in new {
        let place = identities(&line).find_map(|identity| places.get(&identity).copied());
        let Some(place) = place else {
            table.push(line);
            continue;
        };
        // A second submission of the same student gets a line of its own.
        for identity in identities(&table[place]) {
            if places.get(&identity) == Some(&place) {
                places.remove(&identity);
            }
        }
        if !line[SCORE].is_empty() || table[place][SCORE].is_empty() {
            table[place] = line;
            kept -= 1;
        }
    }
    kept
}

/// What a line is known by, the surest first. A new submission changes the folder, and a
/// spreadsheet may have changed the id `007`.
fn identities(line: &[String]) -> impl Iterator<Item = [String; 4]> + use<> {
    let [folder, name, id, email] = [0, 1, 2, 3].map(|column| line[column].clone());
    let number = id.trim_start_matches('0').to_owned();
    let is_known = !id.is_empty() || !email.is_empty();
    let by_student = is_known.then(|| [String::new(), String::new(), id, email.clone()]);
    [[folder, name, number, email]].into_iter().chain(by_student)
}

fn lines(rows: &[Row<'_>], rubric: &Rubric, each: Each) -> Table {
    let mut lines = Table::new();
    for row in rows {
        let students = &row.submission.students;
        if each == Each::Student && !students.is_empty() {
            lines.extend(students.chunks(1).map(|one| cells(row, one, rubric)));
        } else {
            lines.push(cells(row, students, rubric));
        }
    }
    lines
}

fn heading(part: &RubricPart) -> String {
    match part.work {
        Work::Task(task) => format!("task_{}", task.number()),
        Work::Boards { .. } => csv::harmless(&part.name),
    }
}

fn cells(row: &Row<'_>, students: &[Student], rubric: &Rubric) -> Vec<String> {
    let all = |field: fn(&Student) -> &str| Vec::from_iter(students.iter().map(field)).join(", ");
    let submission = row.submission;
    let who = [submission.name.clone(), all(|s| &s.name), all(|s| &s.id), all(|s| &s.email)];
    let points = [row.total, Some(rubric.total())].into_iter().chain(row.scores.iter().copied());
    let last = [
        row.remark(),
        submission.submitted_at.clone().unwrap_or_default(),
        or_empty(submission.is_late()),
        or_empty(row.total.and(Some(row.penalty))),
    ];
    let cells = who.into_iter().chain(points.map(or_empty)).chain(last);
    cells.map(|cell| csv::harmless(&cell)).collect()
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.as_ref().map(ToString::to_string).unwrap_or_default()
}
