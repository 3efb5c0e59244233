//! One submission, and who made it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::sites::gradescope::Record;
use super::sites::{DownloadName, Site, read_names};
use super::student::Student;
use crate::grade::source::{Children, Kind, Tree};
use crate::view::diagnostic::Diagnostic;

pub struct Submission {
    pub tree: Tree,
    /// The end of its path: enough to tell it from the others.
    pub name: String,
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
        Self { tree, name, students, submitted_at, download_name: None, doubts: Vec::new() }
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

    /// A student's `uploads`, under the names that the student gave them. There is at least one.
    fn of_uploads(mut uploads: Vec<(DownloadName, Tree)>) -> Self {
        uploads.sort_by_key(|(name, _)| Reverse(name.upload));
        let (latest, first) = uploads[0].clone();
        let is_one_attempt =
            uploads.iter().all(|(name, _)| name.submitted_at == latest.submitted_at);
        let tree = match uploads.len() {
            1 if first.kind == Kind::Folder => first,
            1 => gather(first.path, &latest, uploads),
            _ => gather(first.path.with_file_name(&latest.prefix), &latest, uploads),
        };
        let record = Record {
            students: vec![latest.student.clone()],
            // Any attempt may be the one that is graded.
            submitted_at: latest.submitted_at.clone().filter(|_| is_one_attempt),
        };
        let doubt = |other: &Student| format!("its name can also be read with the id {}", other.id);
        let doubts = latest.or_else.iter().map(doubt).collect();
        Self { doubts, download_name: Some(latest), ..Self::new(tree, Some(record)) }
    }
}

/// A folder of the `uploads`, which are in order from the `latest`. An earlier attempt, and a file
/// whose name a later one has, go into a folder below.
fn gather(path: PathBuf, latest: &DownloadName, uploads: Vec<(DownloadName, Tree)>) -> Tree {
    let (mut top, mut earlier) = (Children::new(), BTreeMap::<u64, Children>::new());
    for (DownloadName { own_name, upload, submitted_at, .. }, tree) in uploads {
        let own_name = own_name.into();
        if submitted_at == latest.submitted_at && !top.contains_key(&own_name) {
            top.insert(own_name, tree);
        } else {
            earlier.entry(upload).or_default().insert(own_name, tree);
        }
    }
    for (upload, children) in earlier {
        let name = format!("upload_{upload}");
        top.insert(name.clone().into(), Tree::gather(path.join(name), children));
    }
    Tree::gather(path, top)
}

/// The `entries` of one folder. If a site has named them, those of each student are joined.
pub(super) fn joined(entries: Vec<Submission>) -> Result<Vec<Submission>> {
    let names = Vec::from_iter(entries.iter().map(|entry| entry.tree.name()));
    let is_listed = entries.iter().any(|entry| !entry.students.is_empty());
    let Some(readings) = read_names(&names).filter(|_| !is_listed) else { return Ok(entries) };
    let (mut students, mut strays) = (Vec::new(), Vec::new());
    let mut places = HashMap::new();
    for (entry, reading) in entries.into_iter().zip(readings) {
        let Some(name) = reading else {
            strays.push(entry);
            continue;
        };
        let place = *places.entry(name.prefix.clone()).or_insert(students.len());
        if place == students.len() {
            students.push(Vec::new());
        }
        students[place].push((name, entry.tree));
    }
    let to_join = students.iter().find(|uploads| uploads.len() > 1);
    if let (Some(stray), Some(uploads)) = (strays.first(), to_join) {
        let (stray, site) = (stray.tree.path.display(), uploads[0].0.site.name());
        bail!(
            Diagnostic::error(format!(
                "{site} did not name {stray}, as it did the files beside it"
            ))
            .note("a student's files are joined only if the whole download is the site's")
            .help("move it to another folder; if it is a submission, name it there too")
        );
    }
    Ok(students.into_iter().map(Submission::of_uploads).chain(strays).collect())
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
