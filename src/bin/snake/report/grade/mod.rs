//! The grade of one project: every task's state, and then the first failure in full.

mod finding;

use std::fmt::Write;
use std::path::Path;

use serde_json::{Value, json};
use snake::judge::functions::{Finding, Function, Grade, Status, Verdict};

use crate::view::comparison::labelled;
use crate::view::escape::{printable, shell_word};
use crate::view::style::{BAD, DOUBTFUL, FAINT, GOOD, paint};
use crate::view::wrap;
pub use finding::{in_full, json as finding_json};

/// The table, the first failure, what went unchecked, and the score.
pub fn text(grade: &Grade, width: usize) -> String {
    let mut text = table(&grade.functions, width);
    let first = grade.first_failure().map_or(&[][..], |verdict| &verdict.findings);
    text += &findings(if grade.errors.is_empty() { first } else { &grade.errors }, width);
    let notes = grade.functions.iter().flat_map(|verdict| &verdict.notes).chain(&grade.notes);
    text += &paragraph(notes, width);
    let score = format!("{} of {} points", grade.score(), Grade::MAX_SCORE);
    let edition = grade.edition.map(|term| format!(" (edition: {})", term.title()));
    text + &format!(
        "\n{}{}\n",
        paint(if grade.is_pass() { GOOD } else { BAD }, score),
        edition.unwrap_or_default()
    )
}

/// The table, and every failure.
pub fn every_failure(grade: &Grade, width: usize) -> String {
    let failures = grade.functions.iter().map(|verdict| findings(&verdict.findings, width));
    let notes = grade.functions.iter().flat_map(|verdict| &verdict.notes).chain(&grade.notes);
    table(&grade.functions, width)
        + &findings(&grade.errors, width)
        + &String::from_iter(failures)
        + &paragraph(notes, width)
}

/// One function's state, and all its findings in full.
pub fn one(grade: &Grade, verdict: &Verdict, width: usize) -> String {
    let mut text = table(std::slice::from_ref(verdict), width);
    for finding in grade.errors.iter().chain(&verdict.findings) {
        let _ = write!(text, "\n{}", in_full(finding, width));
    }
    text + &paragraph(verdict.notes.iter().chain(&grade.notes), width)
}

/// The commands that lead on from a failure. `folder` is as it was typed, if it was.
pub fn next_steps(verdict: &Verdict, folder: Option<&Path>, is_alone: bool) -> String {
    // A folder's name that starts with a dash would be read as a flag.
    let folder = folder.map(|path| {
        if path.to_string_lossy().starts_with('-') {
            Path::new(".").join(path)
        } else {
            path.into()
        }
    });
    let folder = folder.map(|path| shell_word(path.as_os_str()) + " ").unwrap_or_default();
    let steps = [("Alone: ", "--only", !is_alone), ("In gdb:", "--debug", verdict.case.is_some())];
    let line = |(label, flag, _)| format!("{label} snake grade {folder}{flag} {}\n", verdict.name);
    steps.into_iter().filter(|step| step.2).map(line).collect()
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

/// A line for each function, except that helpers, and tests, share one for each state.
fn table(verdicts: &[Verdict], width: usize) -> String {
    let family = |verdict: &Verdict| match verdict.function {
        Function::Helper(_) => Some("helpers"),
        Function::Test(_) => Some("tests"),
        _ => None,
    };
    let mut rows = Vec::new();
    for group in verdicts.chunk_by(|one, next| family(one).is_some() && family(one) == family(next))
    {
        let like =
            |verdict: &Verdict| group.iter().filter(|other| other.status == verdict.status).count();
        let usual = group
            .iter()
            .filter(|verdict| like(verdict) > if verdict.status == Status::Failed { 3 } else { 1 })
            .max_by_key(|verdict| like(verdict));
        let apart =
            group.iter().filter(|verdict| usual.is_none_or(|usual| usual.status != verdict.status));
        rows.extend(apart.map(|verdict| (verdict, verdict.name.clone())));
        if let Some((usual, family)) = usual.and_then(|usual| Some((usual, family(usual)?))) {
            let which = if like(usual) == group.len() { "all" } else { "the other" };
            rows.push((usual, format!("{which} {} {family}", like(usual))));
        }
    }
    let column = rows.iter().map(|(_, name)| name.len()).max().unwrap_or(0) + 2;
    let line = |(verdict, name): (&Verdict, String)| {
        let (style, state) = match &verdict.status {
            Status::Passed => (GOOD, "passed".to_owned()),
            Status::Failed => (BAD, "failed".to_owned()),
            Status::Blocked(causes) => {
                (DOUBTFUL, printable(&format!("blocked by {}", causes.join(", "))))
            }
            Status::NotWritten => (FAINT, "not written".to_owned()),
        };
        let is_free = !verdict.function.is_required() && verdict.status != Status::Passed;
        let state = if is_free { state + " (optional)" } else { state };
        let lines = wrap(&state, width.saturating_sub(5 + column).max(12))
            .into_iter()
            .map(|line| paint(style, line));
        format!(
            "{:5}{name:column$}{}\n",
            verdict.task,
            Vec::from_iter(lines).join(&format!("\n{:1$}", "", 5 + column))
        )
    };
    rows.into_iter().map(line).collect()
}

/// One entry of `submissions`.
pub fn json(grade: &Grade, folder: &str) -> Value {
    let findings = |findings: &[Finding]| Vec::from_iter(findings.iter().map(finding::json));
    let function = |verdict: &Verdict| {
        json!({
            "name": verdict.name,
            "task": verdict.task,
            "required": verdict.function.is_required(),
            "status": verdict.status.name(),
            "blocked_by": if let Status::Blocked(causes) = &verdict.status { &causes[..] } else { &[] },
            "findings": findings(&verdict.findings),
            "notes": verdict.notes,
        })
    };
    json!({
        "folder": folder,
        "edition": grade.edition.map(|term| term.name()),
        "score": grade.score(),
        "max_score": Grade::MAX_SCORE,
        "functions": Vec::from_iter(grade.functions.iter().map(function)),
        "findings": findings(&grade.errors),
        "notes": grade.notes,
    })
}
