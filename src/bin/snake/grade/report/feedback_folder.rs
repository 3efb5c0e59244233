//! The folder of feedback: a file for each submission, and a copy under each student's name.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::grade::class::Submission;
use crate::os::output::Output;

const BY_STUDENT: &str = "by-student";
/// File systems allow a name of 255 bytes.
const MAX_STEM_BYTES: usize = 120;

pub struct FeedbackFolder<'a> {
    path: &'a Path,
    /// The files so far, in lower case because some file systems ignore case.
    taken: HashSet<String>,
}

impl<'a> FeedbackFolder<'a> {
    pub fn create(path: &'a Path) -> Result<Self> {
        create_folder(path)?;
        Ok(Self { path, taken: HashSet::new() })
    }

    pub fn save(&mut self, submission: &Submission, text: &str) -> Result<()> {
        let mut files = vec![self.fresh_file("", &submission.name)];
        for student in &submission.students {
            create_folder(&self.path.join(BY_STUDENT))?;
            let name = format!("{} {}", student.name, student.id);
            files.push(self.fresh_file(BY_STUDENT, name.trim()));
        }
        let save = |file: &PathBuf| {
            Output::prepare(Some(file))?.despite_interrupt().save_bytes(text.as_bytes())
        };
        files.iter().try_for_each(save)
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
