//! The grade of one project as text: every function's state, and then the failures.

use super::finding::{for_screen, in_full, prints};
use super::states::table;
use super::{feedback, next_step};
use crate::grade::class::{Graded, Rubric};
use crate::grade::finding::Finding;
use crate::grade::result::{FunctionGrade, Grade};
use crate::view::comparison::labelled;
use crate::view::escape::printable;
use crate::view::style::{BAD, GOOD, paint};
use crate::view::wrap;

/// A screen of 24 lines, less the prompt.
const SCREEN_LINES: usize = 23;
const MAX_OTHERS: usize = 2;
const MAX_PRINTED_LINES: usize = 16;

/// The report on a student's own project, or on `only` some of its functions. One error comes last,
/// so that it is still on the screen at the end.
pub fn text(
    Graded { submission, grade, .. }: &Graded<'_>,
    rubric: &Rubric,
    only: Option<&[&FunctionGrade]>,
    width: usize,
) -> String {
    let all = Vec::from_iter(&grade.functions);
    let functions = only.unwrap_or(&all);
    let failed = grade.first_failure(functions);
    let own = failed.map_or(&[][..], |function| &function.findings);
    let findings = if grade.errors.is_empty() { own } else { &grade.errors };
    // How a function does on huge boards matters only once all else works.
    let has_size_notes = only.is_some() || rubric.score(grade) == rubric.total();
    let mut text = feedback::students(submission)
        + &table(functions, width)
        + &notes(grade, functions, has_size_notes, width);

    let mut ending = match only {
        Some(_) => String::from("\n"),
        None => course_rules(grade, findings.is_empty(), width) + &score(grade, rubric, width),
    };
    ending +=
        &next_step::text(grade, functions, only.is_some(), failed, &submission.tree.path, width);
    let Some((first, mut others)) = findings.split_first() else {
        return text + &only.map(|it| passing_prints(it, width)).unwrap_or_default() + &ending;
    };
    if functions.len() == 1 {
        let in_full = std::mem::take(&mut others).iter().rev().map(|it| for_screen(it, width));
        text.extend(in_full.flat_map(<[String; 2]>::from));
    }
    let (evidence, error) = for_screen(first, width);
    let room = (SCREEN_LINES + 1).saturating_sub(ending.lines().count());
    text + &evidence + &fitted(&error, &in_brief("also:", others, width), room) + &ending
}

/// `error` and then `others`, in `room` lines. The others go first, and then what has no words.
fn fitted(error: &str, others: &str, room: usize) -> String {
    let without = |filler: &str| {
        let says_more = |line: &&str| {
            line.is_empty()
                || anstream::adapter::strip_str(line)
                    .to_string()
                    .contains(|it| !filler.contains(it))
        };
        String::from_iter(error.lines().filter(says_more).map(|line| format!("{line}\n")))
    };
    let mut forms = [format!("{error}{others}"), error.to_owned(), without(" |")].into_iter();
    forms.find(|form| form.lines().count() <= room).unwrap_or_else(|| without(" |."))
}

fn score(grade: &Grade, rubric: &Rubric, width: usize) -> String {
    let score = format!("{} of {} points", rubric.score(grade), rubric.total());
    let score = paint(if rubric.is_passed(grade) { GOOD } else { BAD }, score);
    let edition = grade.edition.map(|edition| format!(" (edition: {})", edition.title()));
    let is_in_doubt = grade.first_unchecked().is_some() && rubric.score(grade) == rubric.total();
    let doubt = if is_in_doubt { " so far" } else { "" };
    let line = format!("{score}{doubt}, by our own weights{}", edition.unwrap_or_default());
    wrap(&line, width).join("\n") + "\n"
}

fn passing_prints(functions: &[&FunctionGrade], width: usize) -> String {
    let of_function = |function: &&FunctionGrade| {
        let (input, printed) = function.prints.as_ref()?;
        let heading = wrap(&format!("{} passed. Tried {input},", function.name), width).join("\n");
        Some(format!("\n{heading}\n{}", prints(printed, MAX_PRINTED_LINES, width)))
    };
    functions.iter().filter_map(of_function).collect()
}

/// The table, and every failure.
pub fn every_failure(grade: &Grade, width: usize) -> String {
    let functions = Vec::from_iter(&grade.functions);
    let failures = functions.iter().map(|function| findings(&function.findings, width));
    table(&functions, width)
        + &findings(&grade.errors, width)
        + &String::from_iter(failures)
        + &notes(grade, &functions, true, width)
        + course_rules(grade, true, width).strip_suffix("\n").unwrap_or_default()
}

/// What the course would reject, whatever the functions do.
fn course_rules(grade: &Grade, is_in_full: bool, width: usize) -> String {
    let heading = wrap("The course's own build would reject this project:", width).join("\n");
    let heading = paint(BAD, heading) + "\n";
    let (errors, warnings) = (&grade.course_errors, &grade.warnings);
    if !is_in_full {
        let rejected = in_brief("error:", &errors[..errors.len().min(1)], width);
        let heading = if errors.is_empty() { String::new() } else { heading };
        return format!("\n{heading}{rejected}{}", in_brief("warning:", warnings, width));
    }
    let mut text = String::new();
    if !errors.is_empty() {
        text = format!("\n{heading}{}", findings(errors, width));
    }
    text.extend(warnings.iter().map(|warning| format!("\n{}", in_full(warning, width))));
    text + "\n"
}

/// The first in full, and a line for each of the others.
fn findings(findings: &[Finding], width: usize) -> String {
    let Some((first, others)) = findings.split_first() else {
        return String::new();
    };
    format!("\n{}{}", in_full(first, width), in_brief("also:", others, width))
}

fn in_brief(label: &str, findings: &[Finding], width: usize) -> String {
    let line = |finding: &Finding| {
        let place =
            finding.place.as_ref().map(|place| format!(" ({}:{})", place.shown, place.line));
        labelled(
            label,
            &printable(&format!("{}{}", finding.message, place.unwrap_or_default())),
            width,
        )
    };
    findings.iter().take(MAX_OTHERS).map(line).collect()
}

fn notes(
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
