//! The folder of feedback: a file for each submission, and a copy under each student's name.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::grade::class::Submission;
use crate::grade::course::files::game_paths;
use crate::grade::source::Tree;
use crate::os::output::{Output, Plan, Product, is_report, real_path};
use crate::view::diagnostic::Diagnostic;

const OPTION: &str = "--feedback";
const BY_STUDENT: &str = "by-student";
/// File systems allow a name of 255 bytes.
const MAX_STEM_BYTES: usize = 120;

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
