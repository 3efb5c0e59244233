//! The grade of one project as text: every function's state, and then the failures.

use std::fmt::Write;
use std::path::Path;

use super::finding::in_full;
use crate::grade::class::{Graded, Rubric};
use crate::grade::course::Function;
use crate::grade::finding::Finding;
use crate::grade::result::{FunctionGrade, Grade, Status};
use crate::view::comparison::labelled;
use crate::view::escape::{printable, shell_word};
use crate::view::style::{BAD, DOUBTFUL, FAINT, GOOD, paint};
use crate::view::wrap;

/// The report on a student's own project, or on `only` one of its functions.
pub fn text(
    Graded { submission, grade, .. }: &Graded<'_>,
    rubric: &Rubric,
    only: Option<&FunctionGrade>,
    width: usize,
) -> String {
    let text = match only {
        Some(function) => one_function(grade, function, width),
        None => first_failure(grade, rubric, width),
    };
    let failed = only.or(grade.first_failure());
    text + &failed.map(|it| next_steps(it, &submission.path, only.is_some())).unwrap_or_default()
}

/// The table, the first failure, what went unchecked, and the score.
fn first_failure(grade: &Grade, rubric: &Rubric, width: usize) -> String {
    let mut text = table(&grade.functions, width);
    let first = grade.first_failure().map_or(&[][..], |function| &function.findings);
    text += &findings(if grade.errors.is_empty() { first } else { &grade.errors }, width);
    text += &(paragraph(all_notes(grade), width) + &course_rules(grade, width));
    let score = format!("{} of {} points", rubric.score(grade), rubric.total());
    let score = paint(if rubric.is_passed(grade) { GOOD } else { BAD }, score);
    let edition = grade.edition.map(|edition| format!(" (edition: {})", edition.title()));
    let line = format!("{score}, by our own weights{}", edition.unwrap_or_default());
    format!("{text}\n{}\n", wrap(&line, width).join("\n"))
}

/// The table, and every failure.
pub fn every_failure(grade: &Grade, width: usize) -> String {
    let failures = grade.functions.iter().map(|function| findings(&function.findings, width));
    table(&grade.functions, width)
        + &findings(&grade.errors, width)
        + &String::from_iter(failures)
        + &paragraph(all_notes(grade), width)
        + &course_rules(grade, width)
}

/// What the course would reject, whatever the functions do.
fn course_rules(grade: &Grade, width: usize) -> String {
    let mut text = String::new();
    if !grade.course_errors.is_empty() {
        let heading = "The course's own build would reject this project:";
        text = format!(
            "\n{}\n{}",
            paint(BAD, wrap(heading, width).join("\n")),
            findings(&grade.course_errors, width)
        );
    }
    text.extend(grade.warnings.iter().map(|warning| format!("\n{}", in_full(warning, width))));
    text
}

/// One function's state, and all its findings in full.
fn one_function(grade: &Grade, function: &FunctionGrade, width: usize) -> String {
    let mut text = table(std::slice::from_ref(function), width);
    for finding in grade.errors.iter().chain(&function.findings) {
        let _ = write!(text, "\n{}", in_full(finding, width));
    }
    text + &paragraph(function.notes.iter().chain(&grade.notes), width)
}

fn all_notes(grade: &Grade) -> impl Iterator<Item = &String> {
    grade.functions.iter().flat_map(|function| &function.notes).chain(&grade.notes)
}

/// The commands that look closer at a function. `folder` is as it was typed.
fn next_steps(function: &FunctionGrade, folder: &Path, is_alone: bool) -> String {
    let folder = match folder.as_os_str().as_encoded_bytes() {
        b"." => String::new(),
        // A name that starts with a dash would be read as a flag.
        [b'-', ..] => shell_word(Path::new(".").join(folder).as_os_str()) + " ",
        _ => shell_word(folder.as_os_str()) + " ",
    };
    let only = (!is_alone).then_some(("Rerun only this:", "--only"));
    let debug = function.case.is_some().then_some(("Open it in gdb: ", "--debug"));
    let line = |(label, flag)| format!("{label} snake grade {folder}{flag} {}\n", function.name);
    only.into_iter().chain(debug).map(line).collect()
}

/// The first in full, and a line for each of the others.
fn findings(findings: &[Finding], width: usize) -> String {
    let Some((first, others)) = findings.split_first() else {
        return String::new();
    };
    let line = |other: &Finding| {
        let place = other.place.as_ref().map(|place| format!(" ({}:{})", place.shown, place.line));
        labelled(
            "also:",
            &printable(&format!("{}{}", other.message, place.unwrap_or_default())),
            width,
        )
    };
    format!("\n{}{}", in_full(first, width), String::from_iter(others.iter().take(2).map(line)))
}

fn paragraph<'a>(notes: impl Iterator<Item = &'a String>, width: usize) -> String {
    let text = String::from_iter(notes.map(|note| labelled("note:", &printable(note), width)));
    if text.is_empty() { text } else { format!("\n{text}") }
}

/// A line for each function, except that the helpers, and the tests, mostly share one.
fn table(functions: &[FunctionGrade], width: usize) -> String {
    let is_same_family = |one: &_, next: &_| family(one).is_some() && family(one) == family(next);
    let rows = Vec::from_iter(functions.chunk_by(is_same_family).flat_map(rows_of_family));
    let column = rows.iter().map(|(_, name)| name.len()).max().unwrap_or(0) + 2;
    let line = |(grade, name): (&FunctionGrade, String)| {
        let (style, mut state) = match &grade.status {
            Status::Passed => (GOOD, "passed".to_owned()),
            Status::Failed => (BAD, "failed".to_owned()),
            Status::NotWritten => (FAINT, "not written".to_owned()),
            blocked => (DOUBTFUL, format!("blocked by {}", blocked.blocker_names().join(", "))),
        };
        if !grade.function.is_required() && grade.status != Status::Passed {
            state += " (optional)";
        } else if grade.is_nearly_right {
            state += " (half points)";
        }
        let lines = wrap(&printable(&state), width.saturating_sub(5 + column).max(12));
        let lines = Vec::from_iter(lines.into_iter().map(|line| paint(style, line)));
        let indent = format!("\n{:1$}", "", 5 + column);
        format!("{:5}{name:column$}{}\n", grade.step, lines.join(&indent))
    };
    rows.into_iter().map(line).collect()
}

fn family(grade: &FunctionGrade) -> Option<&'static str> {
    match grade.function {
        Function::Helper(_) => Some("helpers"),
        Function::Test(_) => Some("tests"),
        _ => None,
    }
}

/// One row for the functions in the commonest state, and one for each of the others. Up to three
/// that failed are always named.
fn rows_of_family(members: &[FunctionGrade]) -> Vec<(&FunctionGrade, String)> {
    let is_alike = |one: &FunctionGrade, other: &FunctionGrade| {
        (&one.status, one.is_nearly_right) == (&other.status, other.is_nearly_right)
    };
    let alike = |one: &FunctionGrade| members.iter().filter(|it| is_alike(it, one)).count();
    let can_share =
        |one: &&FunctionGrade| alike(one) > if one.status == Status::Failed { 3 } else { 1 };
    let commonest = members.iter().filter(can_share).max_by_key(|one| alike(one));
    let apart = members.iter().filter(|one| commonest.is_none_or(|it| !is_alike(it, one)));
    let shared = commonest.and_then(|one| {
        let which = if alike(one) == members.len() { "all" } else { "the other" };
        Some((one, format!("{which} {} {}", alike(one), family(one)?)))
    });
    apart.map(|one| (one, one.name.clone())).chain(shared).collect()
}
