//! The last lines of a student's report, which say what to do next.

use std::path::Path;

use crate::grade::bug::{BugKind, Symptom};
use crate::grade::result::{FunctionGrade, Grade, Status};
use crate::view::comparison::labelled;
use crate::view::escape::shell_word;

/// What the student has typed.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub folder: &'a Path,
    pub board: Option<&'a Path>,
    pub has_only: bool,
}

impl Request<'_> {
    /// What to put before a file's name, so that it can be opened from where the student is.
    pub fn folder_of_files(self) -> String {
        if self.folder == Path::new(".") {
            String::new()
        } else {
            self.folder.join("").display().to_string()
        }
    }

    /// The command for the whole project.
    fn whole(self) -> String {
        if self.folder == Path::new(".") {
            "snake grade".to_owned()
        } else {
            format!("snake grade {}", argument(self.folder))
        }
    }

    /// The command for one function, on the same board.
    fn with(self, flag: &str, name: &str) -> String {
        let board = self.board.map(|board| format!(" --board {}", argument(board)));
        format!("{}{} {flag} {name}", self.whole(), board.unwrap_or_default())
    }
}

/// What follows the report on `functions`, of which `failed` was shown.
pub fn text(
    grade: &Grade,
    functions: &[&FunctionGrade],
    failed: Option<&FunctionGrade>,
    request: Request<'_>,
    width: usize,
) -> String {
    let next = |step: &str| labelled("Next:", step, width);
    let first = failed.and_then(|failed| failed.findings.first());
    if !grade.errors.is_empty() || first.is_some_and(|first| first.kind == BugKind::Compile) {
        return next("mend this error, and run this again");
    }
    let call = first.and_then(|first| first.call.as_ref());
    // The debugger would not run the real program.
    if call.is_some_and(|call| matches!(call.symptom, Symptom::Program { .. })) {
        return next("build your program with `make`, and try it on a board of that size");
    }
    let write_blocker = blocker(grade, functions, true).map(|(blocker, blocked)| {
        next(&format!(
            "write {} (task {}), which {} needs",
            blocker.name, blocker.step, blocked.name
        ))
    });
    if let Some(failed) = failed {
        let mut text = String::new();
        if !request.has_only || functions.len() > 1 {
            let has_story = call.is_some_and(|call| !call.story.is_empty());
            let label = if has_story { "See every step" } else { "Rerun only this" };
            text += &format!("{label}: {}\n", request.with("--only", &failed.name));
        }
        text += &format!("Open it in a debugger: {}\n", request.with("--debug", &failed.name));
        // A small fault must not hide that something is missing.
        text.extend(write_blocker.filter(|_| failed.is_nearly_right()));
        return text;
    }
    let is_due = |graded: &&&FunctionGrade| {
        graded.status == Status::NotWritten
            && (grade.share(graded.function.task()) < 1.0 || functions.len() == 1)
    };
    if let Some(step) = write_blocker {
        step
    } else if let Some((blocker, _)) = blocker(grade, functions, false) {
        let command = request.with("--only", &blocker.name);
        next(&format!("mend {}; `{command}` shows how it fails", blocker.name))
    } else if let Some(due) = functions.iter().find(is_due) {
        next(&format!("write {} (task {}), and run this again", due.name, due.step))
    } else if request.board.is_some() {
        next(&format!("run `{}`, which tries many more boards", request.whole()))
    } else if request.has_only {
        next(&format!("run `{}` for the whole project", request.whole()))
    } else if !grade.course_errors.is_empty() {
        next("mend what the course's build would reject")
    } else if grade.first_unchecked().is_some() {
        next(
            "make it faster or leaner, so that it can be checked on boards as large as the course's",
        )
    } else if !grade.notes.is_empty() {
        next("run the course's own tests, as the note above says that not all was checked")
    } else {
        next("run the course's own tests, and hand it in")
    }
}

/// The first function that blocks one of `functions`, and the one that it blocks.
fn blocker<'a>(
    grade: &'a Grade,
    functions: &[&'a FunctionGrade],
    must_be_unwritten: bool,
) -> Option<(&'a FunctionGrade, &'a FunctionGrade)> {
    let mut matter = functions.iter().filter(|graded| graded.is_required() || functions.len() == 1);
    matter.find_map(|&blocked| {
        let blocks = |other: &&FunctionGrade| {
            blocked.status.is_blocked_by(other.function)
                && (!must_be_unwritten || other.status == Status::NotWritten)
        };
        Some((grade.functions.iter().find(blocks)?, blocked))
    })
}

fn argument(path: &Path) -> String {
    match path.as_os_str().as_encoded_bytes() {
        // A name that starts with a dash would be read as a flag.
        [b'-', ..] => shell_word(Path::new(".").join(path).as_os_str()),
        _ => shell_word(path.as_os_str()),
    }
}
