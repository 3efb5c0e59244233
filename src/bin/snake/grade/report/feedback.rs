//! What a grader hands back to a student. For boards that are not visible it says only how many
//! passed, because a finding can quote its board, and so can the program's prints.

use std::collections::HashSet;

use snake::judge::count;

use super::finding::in_full;
use super::row::of_students;
use super::student::every_failure;
use crate::grade::class::{Graded, Part, Points, Rubric, Submission, Work};
use crate::grade::course::Task;
use crate::grade::result::Grade;
use crate::view::escape::printable;

/// A file should not depend on the width of the grader's terminal.
pub const FILE_WIDTH: usize = 80;
const MAX_BOARDS_IN_FULL: usize = 3;
/// File systems allow a name of 255 bytes.
const MAX_STEM_BYTES: usize = 120;

/// The visible parts of the rubric, with every failure in them.
pub fn text(
    Graded { submission, grade, .. }: &Graded<'_>,
    rubric: &Rubric,
    width: usize,
) -> String {
    let visible = Vec::from_iter(rubric.parts.iter().filter(|part| part.is_visible()));
    let score: Points = visible.iter().map(|part| part.score(grade)).sum();
    let most: Points = visible.iter().map(|part| part.points).sum();
    let who = [of_students(submission, |student| &student.name), printable(&submission.name)];
    let mut text =
        String::from_iter(who.iter().filter(|it| !it.is_empty()).map(|it| format!("{it}\n")));
    text += &format!("{score} of {most} points");
    if visible.len() < rubric.parts.len() {
        text += ", not counting the parts that are hidden";
    }
    text += "\n\n";
    for part in &visible {
        text += &format!("{}: {} of {}\n", printable(&part.name), part.score(grade), part.points);
    }
    let is_shown =
        |task| visible.iter().any(|it| matches!(it.work, Work::Task(own) if own == task));
    let shown = Grade { functions: only(grade, is_shown).functions, ..grade.clone() };
    text += &format!("\n{}\n", every_failure(&shown, width).trim_matches('\n'));
    for part in visible.iter().filter(|part| !part.boards().is_empty() && !part.is_passed(grade)) {
        text += &format!("\n{}: {}", printable(&part.name), of_part(part, grade, width));
    }
    text
}

/// [`text`], for a file.
pub fn file(graded: &Graded<'_>, rubric: &Rubric) -> String {
    anstream::adapter::strip_str(&text(graded, rubric, FILE_WIDTH)).to_string()
}

/// How one part went, without what concerns the whole submission.
pub(super) fn of_part(part: &Part, grade: &Grade, width: usize) -> String {
    if let Work::Task(task) = part.work {
        return every_failure(&only(grade, |other| other == task), width);
    }
    let (all, missed) = (part.boards().len(), part.missed_boards(grade));
    let mut text = format!("{} of {} passed\n", all - missed.len(), count(all, "board"));
    let findings = missed.iter().filter_map(|&(name, finding)| Some((printable(name), finding?)));
    for (index, (name, finding)) in findings.filter(|_| part.is_visible()).enumerate() {
        text += &format!("\n{name} failed");
        if index < MAX_BOARDS_IN_FULL {
            text += &format!("\n{}", in_full(finding, width));
        }
    }
    text.trim_end().to_owned() + "\n"
}

/// A grade that has only the functions of the wanted tasks.
fn only(grade: &Grade, is_wanted: impl Fn(Task) -> bool) -> Grade {
    let verdicts = grade.functions.iter().filter(|verdict| is_wanted(verdict.function.task()));
    Grade { functions: verdicts.cloned().collect(), ..Grade::default() }
}

/// Gives each submission a file name that is unique, and safe in any folder and shell.
#[derive(Default)]
pub struct FileNames {
    /// The names so far, in lower case because some file systems ignore case.
    taken: HashSet<String>,
}

impl FileNames {
    pub fn next(&mut self, submission: &Submission) -> String {
        let mut stem = String::new();
        for character in submission.name.trim_start_matches(['.', '/']).chars() {
            let is_safe =
                character.is_alphanumeric() || !stem.is_empty() && "-.".contains(character);
            if stem.len() < MAX_STEM_BYTES {
                stem.push(if is_safe { character } else { '_' });
            }
        }
        let stem = if stem.is_empty() { "submission" } else { &stem };
        let (mut name, mut number) = (format!("{stem}.txt"), 1);
        while !self.taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}.txt");
        }
        name
    }
}
