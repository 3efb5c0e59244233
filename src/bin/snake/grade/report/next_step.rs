//! The last lines of a student's report, which say what to do next.

use std::path::Path;

use crate::grade::finding::FindingKind;
use crate::grade::result::{FunctionGrade, Grade, Status};
use crate::view::comparison::labelled;
use crate::view::escape::shell_word;

/// What follows the report on `functions`, of which `failed` was shown. `is_partial` is for `--only`,
/// and `folder` is as it was typed.
pub fn text(
    grade: &Grade,
    functions: &[&FunctionGrade],
    is_partial: bool,
    failed: Option<&FunctionGrade>,
    folder: &Path,
    width: usize,
) -> String {
    let command = |flag: &str, name: &str| format!("snake grade {}{flag} {name}", argument(folder));
    let next = |step: &str| labelled("Next:", step, width);
    let is_compile_error =
        |it: &FunctionGrade| it.findings.iter().any(|it| it.kind == FindingKind::Compile);
    if !grade.errors.is_empty() || failed.is_some_and(is_compile_error) {
        return next("mend this error, and run this again");
    }
    let blocker = |unwritten_only: bool| {
        let mut blocked = functions.iter().filter(|it| it.is_required() || functions.len() == 1);
        blocked.find_map(|blocked| {
            let blockers =
                grade.functions.iter().filter(|it| blocked.status.is_blocked_by(it.function));
            let mut blockers =
                blockers.filter(|it| !unwritten_only || it.status == Status::NotWritten);
            Some((blockers.next()?, blocked))
        })
    };
    let write_blocker = blocker(true).map(|(it, blocked)| {
        next(&format!("write {} (task {}), which {} needs", it.name, it.step, blocked.name))
    });
    // Only the real program has a failure with no line, and the debugger would not run that.
    if failed.is_some_and(|failed| failed.findings.iter().any(|first| first.place.is_none())) {
        return next("build your program with `make`, and try it on a board of that size");
    }
    if let Some(failed) = failed {
        let only = format!("Rerun only this: {}\n", command("--only", &failed.name));
        let debug = format!("Step through it: {}\n", command("--debug", &failed.name));
        // A small fault must not hide that something is missing.
        let write = write_blocker.filter(|_| failed.is_nearly_right()).unwrap_or_default();
        return if functions.len() == 1 { debug } else { only + &debug + &write };
    }
    let is_due = |it: &&&FunctionGrade| {
        it.status == Status::NotWritten
            && (grade.share(it.function.task()) < 1.0 || functions.len() == 1)
    };
    if let Some(step) = write_blocker {
        step
    } else if let Some((it, _)) = blocker(false) {
        next(&format!("mend {}; `{}` shows how it fails", it.name, command("--only", &it.name)))
    } else if let Some(it) = functions.iter().find(is_due) {
        next(&format!("write {} (task {}), and run this again", it.name, it.step))
    } else if is_partial {
        next(&format!(
            "run `{}` for the whole project",
            format!("snake grade {}", argument(folder)).trim_end()
        ))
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

/// `folder` and a space, unless it is the default.
fn argument(folder: &Path) -> String {
    match folder.as_os_str().as_encoded_bytes() {
        b"." => String::new(),
        // A name that starts with a dash would be read as a flag.
        [b'-', ..] => shell_word(Path::new(".").join(folder).as_os_str()) + " ",
        _ => shell_word(folder.as_os_str()) + " ",
    }
}
