//! The parts that the student's screen and the grader's feedback have in common.

use super::finding::{headline, in_full};
use super::source::Page;
use super::states::table;
use crate::grade::class::{Student, Submission};
use crate::grade::finding::Finding;
use crate::grade::result::{FunctionGrade, Grade};
use crate::view::comparison::labelled;
use crate::view::escape::printable;
use crate::view::style::{BAD, paint};
use crate::view::wrap;

const MAX_OTHERS: usize = 2;

/// The table, and every failure.
pub fn every_failure(grade: &Grade, width: usize) -> String {
    let page = Page::of_width(width);
    let functions = Vec::from_iter(&grade.functions);
    let failures = functions.iter().map(|function| findings(&function.findings, page));
    table(grade, &functions, width)
        + &findings(&grade.errors, page)
        + &String::from_iter(failures)
        + &notes(grade, &functions, true, width)
        + &course_rules(grade, page)
}

/// A line for each student, with all that is known of them. If the text is for one `addressee`, it
/// has only the names of the others.
pub fn students(submission: &Submission, addressee: Option<&Student>) -> String {
    let line = |student: &Student| {
        let facts = [&*student.name, &student.id, &student.email];
        let is_partner = addressee.is_some_and(|addressee| addressee != student);
        let facts = if is_partner { &facts[..1] } else { &facts };
        let known = facts.iter().copied().filter(|fact| !fact.is_empty());
        printable(&Vec::from_iter(known).join(", ")) + "\n"
    };
    submission.students.iter().map(line).collect()
}

/// What the course would reject, whatever the functions do.
pub fn course_rules(grade: &Grade, page: Page<'_>) -> String {
    let mut text = String::new();
    if !grade.course_errors.is_empty() {
        text = format!("\n{}{}", rejection(page), findings(&grade.course_errors, page));
    }
    text.extend(grade.warnings.iter().map(|warning| format!("\n{}", in_full(warning, page))));
    text
}

/// The same, with a line for each.
pub fn course_rules_in_brief(grade: &Grade, page: Page<'_>) -> String {
    let rejected =
        grade.course_errors.first().map(|error| rejection(page) + &headline(error, page));
    let warnings = grade.warnings.iter().map(|warning| headline(warning, page));
    rejected.into_iter().chain(warnings).collect()
}

fn rejection(page: Page<'_>) -> String {
    paint(BAD, wrap("The course's own build would reject this project:", page.width).join("\n"))
        + "\n"
}

/// The first in full, and a line for each of the others.
fn findings(findings: &[Finding], page: Page<'_>) -> String {
    let Some((first, rest)) = findings.split_first() else {
        return String::new();
    };
    format!("\n{}{}", in_full(first, page), others(first, rest, page))
}

/// A line for each of the first few `findings` that say more than the `first` one has.
pub fn others(first: &Finding, findings: &[Finding], page: Page<'_>) -> String {
    let line = |finding: &Finding| {
        let line =
            finding.place.as_ref().map(|place| format!(" ({}:{})", page.path(place), place.line));
        let sentence = format!("{}{}", finding.message, line.unwrap_or_default());
        labelled("also:", &printable(&sentence), page.width)
    };
    let is_new = |other: &&Finding| !first.notes.iter().any(|note| note.ends_with(&other.message));
    findings.iter().filter(is_new).take(MAX_OTHERS).map(line).collect()
}

pub fn notes(
    grade: &Grade,
    functions: &[&FunctionGrade],
    has_size_notes: bool,
    width: usize,
) -> String {
    let of_functions = functions.iter().flat_map(|function| {
        let size_note = if has_size_notes { function.size_note() } else { None };
        function.notes.iter().cloned().chain(size_note)
    });
    let replaced = Vec::from_iter(grade.replaced_headers.iter().map(|name| {
        format!(
            "your {name} differs from the course's, and was replaced by the course's for this build"
        )
    }));
    let notes = of_functions
        .chain(replaced)
        .chain(grade.notes.iter().cloned())
        .map(|note| labelled("note:", &printable(&note), width));
    let text = String::from_iter(notes);
    if text.is_empty() { text } else { format!("\n{text}") }
}
