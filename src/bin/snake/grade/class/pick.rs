//! Finding the submission that `--student` means.

use anyhow::{Result, bail};

use super::student::{Student, is_same_name, words};
use super::submission::Submission;
use crate::view::diagnostic::Diagnostic;

const MAX_NAMED: usize = 8;

/// How well a submission fits what was typed, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    None,
    /// As "Ann Lee" is in Joanna Leeds. This is only worth a suggestion.
    PartsOfWords,
    SomeWords,
    WholeName,
    /// It is the id, the email or the folder.
    Exact,
}

/// The one submission that fits `who` best.
pub fn pick(submissions: Vec<Submission>, who: &str) -> Result<Submission> {
    let all = submissions.len();
    let best = submissions.iter().map(|submission| fit(submission, who)).max();
    let mut found = submissions;
    found.retain(|submission| Some(fit(submission, who)) == best);
    let each = found.iter().take(MAX_NAMED).map(|one| format!("{} ({})", one.label(), one.name));
    let named = Vec::from_iter(each).join("; ");
    let nobody = Diagnostic::error(format!("none of the {all} submissions is by `{who}`"));
    match best {
        None | Some(Fit::None) => bail!(nobody),
        Some(Fit::PartsOfWords) => bail!(nobody.note(format!("these are similar: {named}"))),
        Some(_) if found.len() == 1 => Ok(found.remove(0)),
        Some(_) => {
            let error = Diagnostic::error(format!("`{who}` fits {} submissions", found.len()));
            bail!(error.note(named).help("give an id, an email or a folder"))
        }
    }
}

fn fit(submission: &Submission, who: &str) -> Fit {
    let wanted = who.trim().to_lowercase();
    let is_wanted = |text: &str| !text.is_empty() && text.to_lowercase() == wanted;
    let has_key = |student: &Student| is_wanted(&student.id) || is_wanted(&student.email);
    if is_wanted(&submission.name) || submission.students.iter().any(has_key) {
        return Fit::Exact;
    }
    let of_students = submission.students.iter().map(|student| fit_of_name(&student.name, who));
    of_students.max().unwrap_or_else(|| fit_of_name(&submission.name, who))
}

fn fit_of_name(name: &str, who: &str) -> Fit {
    let (own, wanted) = (words(name), words(who));
    if wanted.is_empty() {
        Fit::None
    } else if is_same_name(who, name) {
        Fit::WholeName
    } else if wanted.iter().all(|word| own.contains(word)) {
        Fit::SomeWords
    } else if wanted.iter().all(|word| own.concat().contains(word)) {
        Fit::PartsOfWords
    } else {
        Fit::None
    }
}
