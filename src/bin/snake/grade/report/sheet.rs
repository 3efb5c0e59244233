//! The scores as a spreadsheet. No score that the file already has is lost: a run changes only the
//! rows that it has graded.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Result, bail};
use snake::judge::count;

use super::row::Row;
use crate::formats::csv::{self, Table};
use crate::grade::class::{Roster, Rubric, RubricPart, Student, Submission, Work};
use crate::os::output::{Output, Product, head_of, refusal};
use crate::view::diagnostic::Diagnostic;
use crate::view::message;

const FIRST_COLUMNS: [&str; 6] = ["folder", "name", "id", "email", "score", "max_score"];
const LAST_COLUMNS: [&str; 4] = ["remark", "submitted_at", "is_late", "penalty"];
const FOLDER: usize = 0;
const NAME: usize = 1;
const SCORE: usize = 4;
const MAX_NEWS: usize = 10;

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
        if let Some(file) = output.existing() {
            let earlier = csv::read(file)?;
            if !earlier.is_empty()
                && let Err(why) = roster.continue_from(earlier, file.metadata()?.modified()?)
            {
                bail!(refusal(option, path, &why));
            }
        }
        Ok(Self { path, output, contents: Contents::Roster(Box::new(roster)) })
    }

    /// Refuses `class/ann/proj1` alone after `class/*/proj1`: it would be named `proj1`, as would
    /// anyone's.
    pub fn ensure_named_as_before(&self, submissions: &[Submission]) -> Result<()> {
        let (Contents::Ours(_, table), [one]) = (&self.contents, submissions) else {
            return Ok(());
        };
        let is_longer_name = |name: &&String| **name != one.name && one.tree.path.ends_with(name);
        if let Some(name) = table[1..].iter().map(|line| &line[FOLDER]).find(is_longer_name) {
            let title = format!("{} knows this submission as {name}", self.path.display());
            bail!(Diagnostic::error(title).help("name the class as before, and add --student"));
        }
        Ok(())
    }

    /// Refuses another section's `lee`. With no id, a name stands for a student in one class only.
    pub fn ensure_no_namesakes(&self, submissions: &[Submission]) -> Result<()> {
        let Contents::Ours(_, table) = &self.contents else {
            return Ok(());
        };
        let before = BTreeSet::from_iter(table[1..].iter().map(|line| line[FOLDER].clone()));
        let without_id = submissions.iter().filter(|one| one.students.is_empty());
        let now = BTreeSet::from_iter(without_id.map(|one| csv::harmless(&one.name)));
        if let Some(shared) = before.intersection(&now).next()
            && let Some(gone) = before.difference(&now).next()
            && let Some(new) = now.difference(&before).next()
        {
            let path = self.path.display();
            let title = format!("{path} has a row for {shared}, who may be someone else");
            let error = Diagnostic::error(title)
                .note(format!("it may be of another class: it has {gone}, and not {new}"))
                .help("name a new file; if it is the same class, regrade each with --student");
            bail!(error);
        }
        Ok(())
    }

    pub fn save(self, rows: &[Row<'_>], rubric: &Rubric) -> Result<()> {
        let path = self.path.display();
        let (bytes, news) = match self.contents {
            Contents::Ours(each, mut table) => {
                let news = update(&mut table, lines(rows, rubric, each));
                (csv::to_bytes(&table)?, news)
            }
            Contents::Roster(mut roster) => {
                let scored = rows.iter().filter_map(|row| Some((row.submission, row.total?)));
                let entered =
                    scored.map(|(submission, score)| roster.enter(submission, score)).sum();
                let (scores, column) = (count(entered, "new score"), roster.column());
                let mut news = format!("has {scores} under `{column}`");
                if roster.scored() > entered {
                    news += &format!(", and {} from before", roster.scored() - entered);
                }
                (csv::to_plain_bytes(roster.table())?, vec![news])
            }
        };
        let bytes = if self.output.is_file() { csv::for_excel(bytes) } else { bytes };
        self.output.save_bytes(&bytes)?;
        news.iter().for_each(|news| message::note(format!("{path} {news}")));
        Ok(())
    }
}

/// Puts each of the `new` lines in place of that student's in `table`, or else at the end. Returns
/// what became of the earlier scores.
fn update(table: &mut Table, new: Table) -> Vec<String> {
    let mut places = HashMap::new();
    for (place, line) in table.iter().enumerate().skip(1) {
        for identity in identities(line) {
            places.entry(identity).or_insert(place);
        }
    }
    let (mut kept, mut news) = (table.len() - 1, Vec::new());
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
        kept -= 1;
        let who = if line[NAME].is_empty() { &line[FOLDER] } else { &line[NAME] };
        let (old, new) = (&table[place][SCORE], &line[SCORE]);
        if !old.is_empty() && new.is_empty() {
            news.push(format!("keeps the earlier {old} for {who}, which was not graded"));
            continue;
        } else if !old.is_empty() && old != new {
            news.push(format!("now has {new} for {who}, where it had {old}"));
        }
        table[place] = line;
    }
    if news.len() > MAX_NEWS {
        news = vec![format!(
            "has {} that this run scored otherwise, or not at all",
            count(news.len(), "row")
        )];
    }
    if kept > 0 {
        news.push(format!("keeps {} of an earlier run", count(kept, "row")));
    }
    news
}

/// What a line is known by, the surest first. A new submission changes the folder and may change
/// the partners' order, a student may have got an id, and a spreadsheet may have changed `007`.
fn identities(line: &[String]) -> impl Iterator<Item = [String; 4]> + use<> {
    let [folder, name, id, email] = [0, 1, 2, 3].map(|column| line[column].clone());
    let number = id.trim_start_matches('0').to_owned();
    let (ids, emails) = (sorted(&id), sorted(&email));
    let by_student =
        [ids, String::new()].map(|ids| [String::new(), String::new(), ids, emails.clone()]);
    let by_student = by_student.into_iter().filter(|fields| !fields.concat().is_empty());
    [[folder, name, number, email]].into_iter().chain(by_student)
}

/// The partners' ids or emails in one order.
fn sorted(cell: &str) -> String {
    let mut each = Vec::from_iter(cell.split(',').map(str::trim));
    each.sort_unstable();
    each.retain(|one| !one.is_empty());
    each.join(",")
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
