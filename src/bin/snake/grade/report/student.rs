//! The grade of one project as text: every function's state, and then one failure.

use super::next_step::{self, Request};
use super::source::Page;
use super::{failures, finding, states};
use crate::grade::class::{Graded, Rubric};
use crate::grade::finding::Finding;
use crate::grade::result::{FunctionGrade, Grade};
use crate::view::style::{BAD, GOOD, paint};
use crate::view::wrap;

/// A screen of 24 lines, less the prompt.
const SCREEN_LINES: usize = 23;
const MAX_PRINTED_LINES: usize = 16;

/// The report on a student's own project, or on `only` some of its functions. The error comes after
/// its evidence, so that it is still on the screen at the end.
pub fn text(
    Graded { submission, grade, .. }: &Graded<'_>,
    rubric: &Rubric,
    only: Option<&[&FunctionGrade]>,
    request: Request<'_>,
    width: usize,
) -> String {
    let folder = request.folder_of_files();
    let page = Page { width, folder: &folder };
    let all = Vec::from_iter(&grade.functions);
    let functions = only.unwrap_or(&all);
    let failed = grade.first_failure(functions);
    let own = failed.map_or(&[][..], |function| &function.findings);
    let findings = if grade.errors.is_empty() { own } else { &grade.errors };
    // How a function does on huge boards matters only once all else works.
    let has_size_notes = only.is_some() || rubric.score(grade) == rubric.total();
    let top = failures::students(submission, None)
        + &states::table(grade, functions, width)
        + &failures::notes(grade, functions, has_size_notes, width);

    let mut ending = match only {
        Some(_) => String::from("\n"),
        None if findings.is_empty() => failures::course_rules(grade, page) + "\n",
        None => format!("\n{}", failures::course_rules_in_brief(grade, page)),
    };
    if functions.len() > 1 {
        ending += &states::tally(functions, request.board, width);
    }
    if only.is_none() && grade.edition.is_some() {
        ending += &score(grade, rubric, width);
    }
    ending += &next_step::text(grade, functions, failed, request, width);

    let Some((first, others)) = findings.split_first() else {
        let named = only.filter(|_| request.has_only).unwrap_or_default();
        return top + &passing_prints(named, width) + &ending;
    };
    let room = SCREEN_LINES.saturating_sub(ending.lines().count());
    top + &finding::evidence(first, request.has_only, page)
        + "\n"
        + &error(first, others, room, page)
        + &ending
}

/// The `first` error, with the compiler's warnings and the `others` below it if `room` has that many
/// lines, and otherwise above.
fn error(first: &Finding, others: &[Finding], room: usize, page: Page<'_>) -> String {
    let error = finding::error(first, page);
    let rest = finding::warnings(first, page) + &failures::others(first, others, page);
    if error.lines().count() + rest.lines().count() <= room { error + &rest } else { rest + &error }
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
        Some(format!("\n{heading}\n{}", finding::prints(printed, MAX_PRINTED_LINES, width)))
    };
    functions.iter().filter_map(of_function).collect()
}
