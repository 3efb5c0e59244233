//! One submission, and who made it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::sites::gradescope::Record;
use super::sites::{DownloadName, Site};
use super::student::Student;
use crate::grade::source::Tree;

pub struct Submission {
    pub tree: Tree,
    /// The end of its path: enough to tell it from the others.
    pub name: String,
    /// Which of the named paths it comes from.
    pub(super) position: usize,
    pub students: Vec<Student>,
    /// When it was handed in, where the download says.
    pub submitted_at: Option<String>,
    /// The name that a site gave to its latest file.
    pub download_name: Option<DownloadName>,
    /// What a person should check, as far as is known before grading.
    pub doubts: Vec<String>,
}

impl Submission {
    pub(super) fn new(tree: Tree, record: Option<Record>) -> Self {
        let Record { students, submitted_at } = record.unwrap_or_default();
        let name = tree.path.display().to_string();
        let (position, doubts) = (0, Vec::new());
        Self { tree, name, position, students, submitted_at, download_name: None, doubts }
    }

    /// What is at `path`, as one submission whatever it holds.
    pub fn at(path: &Path) -> Result<Self> {
        Ok(Self::new(Tree::open(path)?, None))
    }

    pub fn site(&self) -> Option<Site> {
        self.download_name.as_ref().map(|name| name.site)
    }

    pub fn is_late(&self) -> Option<bool> {
        self.download_name.as_ref()?.is_late
    }

    /// Its students' names, or else their ids, or else its own name.
    pub fn label(&self) -> String {
        let known = self.students.iter().filter_map(|student| {
            [student.name.trim(), &student.id].into_iter().find(|text| !text.is_empty())
        });
        let label = Vec::from_iter(known).join(", ");
        if label.is_empty() { self.name.clone() } else { label }
    }
}

/// Names each submission by its path, without the folders that all the paths start with.
pub(super) fn shorten_names(submissions: &mut [Submission]) {
    let mut shared = submissions.first().map_or(PathBuf::new(), |first| first.tree.path.clone());
    for Submission { tree, .. } in submissions.iter() {
        while !tree.path.parent().is_some_and(|above| above.starts_with(&shared)) && shared.pop() {}
    }
    for Submission { tree, name, .. } in submissions {
        *name = tree.path.strip_prefix(&shared).unwrap_or(&tree.path).display().to_string();
    }
}
