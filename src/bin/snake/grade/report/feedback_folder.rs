//! The folder of feedback: a file for each submission, and a copy under each student's name.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::grade::class::Submission;
use crate::grade::source::NoProject;
use crate::os::output::{Output, Plan, Product, head_of, real_path};
use crate::view::diagnostic::Diagnostic;

const OPTION: &str = "--feedback";
const BY_STUDENT: &str = "by-student";
/// File systems allow a name of 255 bytes.
const MAX_STEM_BYTES: usize = 120;

/// Refuses a `folder` that is someone's work, as when the name is missing in `--feedback class/*`.
/// `graded` are the paths to grade, and `ours` the rubric and the reports.
pub fn ensure_fit_for_feedback(folder: &Path, graded: &[PathBuf], ours: &[&Path]) -> Result<()> {
    let real = real_path(folder);
    let graded = Vec::from_iter(graded.iter().map(|path| real_path(path)));
    let is_above_the_class = graded.iter().any(|path| *path != real && path.starts_with(&real));
    if !folder.exists() || is_above_the_class {
        return Ok(());
    }
    let is_in_a_submission = graded.iter().any(|path| real.starts_with(path));
    let is_beside_them =
        graded.len() > 1 && graded.iter().all(|path| path.parent() == real.parent());
    let is_among_them = is_in_a_submission || is_beside_them;
    let project = Submission::at(folder)?.sources();
    let has_project = !project.is_err_and(|error| error.is::<NoProject>());
    if !folder.is_dir() || has_project || is_among_them && is_someone_elses(folder, ours)? {
        let title =
            format!("{OPTION} would write into {}, which is someone's work", folder.display());
        bail!(
            Diagnostic::error(title).help(format!("put a new folder's name right after {OPTION}"))
        );
    }
    Ok(())
}

/// Whether `folder` has files, and no sign that it was made for our reports.
fn is_someone_elses(folder: &Path, ours: &[&Path]) -> Result<bool> {
    let ours = Vec::from_iter(ours.iter().map(|path| real_path(path)));
    let mut has_files = false;
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if ours.contains(&real_path(&path)) || Product::Feedback.starts(&head_of(&path)) {
            return Ok(false);
        }
        has_files = true;
    }
    Ok(has_files)
}

pub struct FeedbackFolder {
    path: PathBuf,
    /// The files so far, in lower case because some file systems ignore case.
    taken: HashSet<String>,
    /// The files of each submission, by its path.
    files: HashMap<PathBuf, Vec<PathBuf>>,
}

impl FeedbackFolder {
    /// Names the files of all the `submissions`, and adds them to `plan`. Nothing is written.
    pub fn plan(path: &Path, submissions: &[Submission], plan: &mut Plan) -> Result<Self> {
        let mut folder = Self { path: path.into(), taken: HashSet::new(), files: HashMap::new() };
        for submission in submissions {
            let mut files = vec![folder.fresh_file("", &submission.name)];
            for student in &submission.students {
                let name = format!("{} {}", student.name, student.id);
                files.push(folder.fresh_file(BY_STUDENT, name.trim()));
            }
            for file in &files {
                plan.writes(OPTION, file, Product::Feedback)?;
            }
            folder.files.entry(submission.tree.path.clone()).or_default().extend(files);
        }
        Ok(folder)
    }

    pub fn create(&self) -> Result<()> {
        create_folder(&self.path)
    }

    pub fn save(&self, submission: &Submission, text: &str) -> Result<()> {
        if !submission.students.is_empty() {
            create_folder(&self.path.join(BY_STUDENT))?;
        }
        for file in self.files.get(&submission.tree.path).into_iter().flatten() {
            Output::prepare(Some(file))?.despite_interrupt().save_bytes(text.as_bytes())?;
        }
        Ok(())
    }

    /// A path whose last part is like `name`, unique, and safe in any shell.
    fn fresh_file(&mut self, subfolder: &str, name: &str) -> PathBuf {
        let mut stem = String::new();
        for character in name.trim_start_matches(['.', '/']).chars() {
            let is_safe =
                character.is_alphanumeric() || !stem.is_empty() && "-.".contains(character);
            if stem.len() < MAX_STEM_BYTES {
                stem.push(if is_safe { character } else { '_' });
            }
        }
        let stem = if stem.is_empty() { "submission" } else { &stem };
        let (mut name, mut number) = (format!("{stem}.txt"), 1);
        while !self.taken.insert(format!("{subfolder}/{}", name.to_lowercase())) {
            number += 1;
            name = format!("{stem}-{number}.txt");
        }
        self.path.join(subfolder).join(name)
    }
}

fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}
