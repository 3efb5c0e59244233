//! What a grader hands back to a student. For boards that are not visible it says only how many
//! passed, because a finding can quote its board, and so can the program's prints.

use snake::judge::count;

use super::failures::every_failure;
use super::finding::in_full;
use super::source::Page;
use crate::grade::bug::BugKind;
use crate::grade::class::{Graded, Outcome, Points, Rubric, RubricPart, Work};
use crate::grade::course::Task;
use crate::grade::result::Grade;
use crate::view::escape::printable;

/// A file should not depend on the width of the grader's terminal.
pub const FILE_WIDTH: usize = 80;
const MAX_BOARDS_IN_FULL: usize = 3;

/// Whom a text is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Student,
    /// A grader who has asked about one student, and sees the hidden parts too.
    Grader,
}

impl Reader {
    pub fn sees(self, part: &RubricPart) -> bool {
        self == Self::Grader || part.is_visible()
    }
}

/// The parts of the rubric that `reader` sees, with every failure in them. It goes below the
/// students' names.
pub fn text(
    Graded { submission, grade, outcome, .. }: &Graded<'_>,
    rubric: &Rubric,
    reader: Reader,
    width: usize,
) -> String {
    let seen = Vec::from_iter(rubric.parts.iter().filter(|part| reader.sees(part)));
    let earned: Points = seen.iter().map(|part| part.score(grade)).sum();
    let most: Points = seen.iter().map(|part| part.points).sum();
    let score = earned.saturating_sub(rubric.penalty(grade));
    let mut text = printable(&submission.name) + "\n";
    text.extend(
        submission.submitted_at.iter().map(|time| format!("handed in {}\n", printable(time))),
    );
    if submission.is_late() == Some(true) {
        text += "handed in late\n";
    }
    if *outcome != Outcome::Scored {
        return format!("{text}not graded\n\n{}\n", every_failure(grade, width).trim_matches('\n'));
    }
    text += &format!("{score} of {most} points");
    if seen.len() < rubric.parts.len() {
        text += ", not counting the parts that are hidden";
    }
    text += "\n\n";
    for part in &seen {
        let (name, hidden) =
            (printable(&part.name), if part.is_visible() { "" } else { " (hidden)" });
        text += &format!("{name}{hidden}: {} of {}\n", part.score(grade), part.points);
    }
    text += &penalties(grade, rubric);
    let is_shown = |task| seen.iter().any(|part| part.is_task(task));
    let shown = Grade { functions: only(grade, is_shown).functions, ..grade.clone() };
    text += &format!("\n{}\n", every_failure(&shown, width).trim_matches('\n'));
    for part in seen.iter().filter(|part| !part.boards().is_empty() && !part.is_passed(grade)) {
        text += &format!("\n{}: {}", printable(&part.name), of_part(part, grade, reader, width));
    }
    text
}

/// A line for each broken rule of the course's that costs points.
pub fn penalties(grade: &Grade, rubric: &Rubric) -> String {
    let line = |(kind, points): (BugKind, _)| format!("Penalty for {}: -{points}\n", kind.name());
    rubric.broken_rules(grade).into_iter().map(line).collect()
}

/// [`text`], for a file.
pub fn file(graded: &Graded<'_>, rubric: &Rubric) -> String {
    anstream::adapter::strip_str(&text(graded, rubric, Reader::Student, FILE_WIDTH)).to_string()
}

/// How one part went, without what concerns the whole submission.
pub(super) fn of_part(part: &RubricPart, grade: &Grade, reader: Reader, width: usize) -> String {
    if let Work::Task(task) = part.work {
        return every_failure(&only(grade, |other| other == task), width);
    }
    let (all, missed) = (part.boards().len(), part.missed_boards(grade));
    let mut text = format!("{} of {} passed\n", all - missed.len(), count(all, "board"));
    let findings = missed.iter().filter_map(|&(name, finding)| Some((printable(name), finding?)));
    for (index, (name, finding)) in findings.filter(|_| reader.sees(part)).enumerate() {
        text += &format!("\n{name} failed");
        if index < MAX_BOARDS_IN_FULL || reader == Reader::Grader {
            text += &format!("\n{}", in_full(finding, Page::of_width(width)));
        }
    }
    text.trim_end().to_owned() + "\n"
}

/// A grade that has only the functions of the wanted tasks.
fn only(grade: &Grade, is_wanted: impl Fn(Task) -> bool) -> Grade {
    let verdicts = grade.functions.iter().filter(|verdict| is_wanted(verdict.function.task()));
    Grade { functions: verdicts.cloned().collect(), ..Grade::default() }
}
