//! The folder of feedback: a file for each student, named so that the site's bulk upload takes it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use super::failures::students;
use crate::grade::class::{DownloadName, Graded, Outcome, Site, Student, Submission};
use crate::grade::course::files::game_paths;
use crate::grade::source::Tree;
use crate::os::output::{Output, Plan, Product, is_report, real_path};
use crate::view::diagnostic::Diagnostic;

const OPTION: &str = "--feedback";
/// File systems allow a name of 255 bytes.
const MAX_PART_BYTES: usize = 100;

/// Refuses a `folder` that is someone's work, as when the name is missing in `--feedback class/*`.
/// `graded` are the paths to grade, which `plan` knows too.
pub fn ensure_fit_for_feedback(folder: &Path, graded: &[PathBuf], plan: &Plan) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    let real = real_path(folder);
    if graded.iter().all(|path| real_path(path) == real) {
        bail!("{OPTION} needs a folder of its own, such as {}", folder.join("feedback").display());
    }
    let is_project = game_paths().any(|path| folder.join(path).exists());
    let is_among_them =
        plan.collection_with(folder).is_some() || plan.is_beside_submissions(folder);
    if !folder.is_dir() || is_project || is_among_them && has_only_other_files(folder)? {
        let title =
            format!("{OPTION} would write into {}, which is someone's work", folder.display());
        bail!(
            Diagnostic::error(title).help(format!("put a new folder's name right after {OPTION}"))
        );
    }
    Ok(())
}

/// Whether `folder` has files, and no report of ours among them.
fn has_only_other_files(folder: &Path) -> Result<bool> {
    let files = Tree::open(folder)?.children()?;
    Ok(!files.is_empty() && !files.values().any(|file| is_report(&file.path)))
}

pub struct FeedbackFolder {
    path: PathBuf,
    /// Our reports on Canvas uploads that are not in this run, by [`canvas_student`].
    earlier: HashMap<String, Vec<PathBuf>>,
}

impl FeedbackFolder {
    /// Adds the files of all the `submissions` to `plan`. Nothing is written.
    pub fn plan(path: &Path, submissions: &[Submission], plan: &mut Plan) -> Result<Self> {
        // In lower case, because some file systems ignore case.
        let mut owners = HashMap::new();
        for submission in submissions {
            for (name, _) in files_of(submission) {
                if let Some(other) = owners.insert(name.to_lowercase(), &submission.name) {
                    let title = format!(
                        "{other} and {} would share the feedback file {name}",
                        submission.name
                    );
                    bail!(
                        Diagnostic::error(title)
                            .help("grade one of them in a run of its own, into another folder")
                    );
                }
                plan.writes(OPTION, &path.join(name), Product::Feedback)?;
            }
        }
        let mut earlier = HashMap::<String, Vec<PathBuf>>::new();
        if path.is_dir() {
            for entry in fs::read_dir(path)? {
                let file = entry?.path();
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                if let Some(student) = canvas_student(&name)
                    && !owners.contains_key(&name.to_lowercase())
                    && is_report(&file)
                {
                    earlier.entry(student.to_owned()).or_default().push(file.clone());
                }
            }
        }
        Ok(Self { path: path.into(), earlier })
    }

    pub fn create(&self) -> Result<()> {
        let folder = &self.path;
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))
    }

    pub fn save(&self, graded: &Graded<'_>, text: &str) -> Result<()> {
        for (name, student) in files_of(graded.submission) {
            let output = Output::prepare(Some(&self.path.join(&name)))?.despite_interrupt();
            let outdated = canvas_student(&name).and_then(|student| self.earlier.get(student));
            // An earlier score stays, and so does its feedback.
            let has_earlier = output.existing().is_some() || outdated.is_some();
            if graded.outcome != Outcome::Scored && has_earlier {
                continue;
            }
            output.save_bytes((students(graded.submission, student) + text).as_bytes())?;
            for file in outdated.into_iter().flatten().filter(|file| file.exists()) {
                fs::remove_file(file)
                    .with_context(|| format!("cannot remove the outdated {}", file.display()))?;
            }
        }
        Ok(())
    }
}

/// The part of a feedback file's `name` for Canvas that stays the same after a new upload.
fn canvas_student(name: &str) -> Option<&str> {
    let (student, upload) = name.strip_suffix("_feedback.txt")?.rsplit_once('_')?;
    let (_, id) = student.split_once('_')?;
    [id, upload].iter().all(|number| number.parse::<u64>().is_ok()).then_some(student)
}

/// The name of each file, and whom it is for. No name depends on who else is in the class.
fn files_of(submission: &Submission) -> Vec<(String, Option<&Student>)> {
    if submission.students.is_empty() {
        return vec![(format!("{}.txt", safe(&submission.name)), None)];
    }
    let file = |student| (format!("{}.txt", stem(submission, student)), Some(student));
    submission.students.iter().map(file).collect()
}

fn stem(submission: &Submission, Student { name, id, email }: &Student) -> String {
    // Both sites split a name at `_`, and take the first number for the student's.
    let (plain_name, number) = (safe(&name.replace('_', " ")), safe(id));
    match submission.download_name {
        Some(DownloadName { site: Site::Canvas, upload, .. }) => {
            let name =
                if name.is_empty() { "anon".to_owned() } else { plain_name.replace(' ', "") };
            format!("{name}_{number}_{upload}_feedback")
        }
        Some(DownloadName { site: Site::Moodle, .. }) => {
            format!("{plain_name}_{number}_assignfeedback_file_feedback")
        }
        _ => {
            let key = if id.is_empty() { email } else { id };
            let key = if key.is_empty() { &submission.name } else { key };
            if name.is_empty() { safe(key) } else { format!("{plain_name}_{}", safe(key)) }
        }
    }
}

/// `text` as part of a file's name on any system. Different texts stay different.
fn safe(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.nfc() {
        let is_kept = letter.is_alphanumeric() || !safe.is_empty() && " _-.@".contains(letter);
        if is_kept {
            safe.push(letter);
        } else {
            safe.extend(letter.to_string().bytes().map(|byte| format!("%{byte:02X}")));
        }
    }
    if safe.len() > MAX_PART_BYTES {
        while safe.len() > MAX_PART_BYTES {
            safe.pop();
        }
        safe.extend(Sha256::digest(text)[..4].iter().map(|byte| format!("%{byte:02X}")));
    }
    safe
}
