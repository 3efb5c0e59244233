//! Turning the paths that a grader names into submissions: folders, zips and Gradescope's exports.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::roster::{self, Roster, Student};
use crate::grade::course::files::GAME_SOURCES;
use crate::grade::source::{NoProject, Sources, Tree};

pub struct Submission {
    /// The path that was given. For a folder in a zip, that is the zip's path and then the folder's.
    pub path: PathBuf,
    /// The end of the path: enough to tell it from the others.
    pub name: String,
    pub students: Vec<Student>,
    /// The export or class that holds it, and its folder there. With `None`, `path` is opened.
    within: Option<(Tree, PathBuf)>,
}

/// What was found, and what the grader should know about the rest.
#[derive(Default)]
pub struct Found {
    pub submissions: Vec<Submission>,
    pub warnings: Vec<String>,
}

impl Submission {
    /// The folder or zip at `path` as one submission, whatever it holds.
    pub fn at(path: &Path) -> Self {
        let name = path.display().to_string();
        Self { path: path.to_owned(), name, students: Vec::new(), within: None }
    }

    fn within(tree: &Tree, folder: PathBuf) -> Self {
        let whole = Self::at(&tree.path.join(&folder));
        Self { within: Some((tree.clone(), folder)), ..whole }
    }

    pub fn sources(&self) -> Result<Sources> {
        match &self.within {
            Some((tree, folder)) => project_in(tree, folder),
            None => project_in(&Tree::open(&self.path)?, Path::new("")),
        }
    }
}

impl Found {
    pub fn at(paths: &[PathBuf]) -> Result<Self> {
        let (mut found, is_alone) = (Self::default(), paths.len() == 1);
        for path in paths {
            fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
            let is_zip = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"));
            if path.is_dir() || is_zip && path.is_file() {
                found.add(path, is_alone)?;
            } else if is_alone || !path.ends_with(roster::FILE_NAME) {
                // A pattern such as `class/*` brings stray files along.
                let complaint = format!("{} is neither a folder nor a zip", path.display());
                ensure!(!is_alone, complaint);
                found.warnings.push(complaint + ", so it was left out");
            }
        }
        ensure!(!found.submissions.is_empty(), "there is no submission to grade");
        for file in paths.iter().filter(|path| path.ends_with(roster::FILE_NAME)) {
            found.take_students_from(file.parent().unwrap_or(file))?;
        }
        shorten_names(&mut found.submissions);
        Ok(found)
    }

    fn add(&mut self, path: &Path, is_alone: bool) -> Result<()> {
        match Tree::open(path).and_then(|tree| members(&tree, is_alone)) {
            Ok(Some(members)) if is_alone => self.submissions.extend(members),
            // A student could hand in a roster, to get rows under other people's names.
            Ok(Some(members)) => {
                let (path, file) = (path.display(), roster::FILE_NAME);
                self.warnings.push(format!("{path} has a {file}, so it was taken for an export"));
                self.submissions.extend(members);
            }
            Ok(None) => self.submissions.push(Submission::at(path)),
            Err(error) if is_alone => return Err(error),
            // It may be a student's own doing, which must not stop the others.
            Err(error) => {
                self.warnings.push(format!("{error:#}"));
                self.submissions.push(Submission::at(path));
            }
        }
        Ok(())
    }

    /// Names the students when a pattern such as `export/*` has listed an export's folders.
    fn take_students_from(&mut self, export: &Path) -> Result<()> {
        let roster = roster_in(&Tree::open(export)?, Path::new(""))?.unwrap_or_default();
        for submission in self.submissions.iter_mut().filter(|it| it.path.parent() == Some(export))
        {
            let name = submission.path.file_name().unwrap_or_default().to_string_lossy();
            submission.students = roster.get(&*name).cloned().unwrap_or_default();
        }
        Ok(())
    }
}

fn project_in(tree: &Tree, folder: &Path) -> Result<Sources> {
    Sources::find(tree, folder, GAME_SOURCES)
}

/// The roster in `folder`, if that is an export.
fn roster_in(tree: &Tree, folder: &Path) -> Result<Option<Roster>> {
    tree.read(&folder.join(roster::FILE_NAME), |file| roster::read(file))
}

/// None if `folder` cannot be read. That is reported when it is graded as one submission.
fn subfolders(tree: &Tree, folder: &Path) -> BTreeSet<OsString> {
    tree.list(folder).unwrap_or_default().folders
}

/// Whether `folder` is an export, or holds just that.
pub fn is_export(folder: &Path) -> bool {
    let has_roster = |top: &PathBuf| folder.join(top).join(roster::FILE_NAME).is_file();
    Tree::open(folder).is_ok_and(|tree| tops(&tree).iter().any(has_roster))
}

/// The top of `tree`, and then its subfolder if it has only one, as an unpacked zip does.
fn tops(tree: &Tree) -> Vec<PathBuf> {
    let children = subfolders(tree, Path::new(""));
    let only_child = children.first().filter(|_| children.len() == 1).map(PathBuf::from);
    [PathBuf::new()].into_iter().chain(only_child).collect()
}

/// The submissions in `tree`, or `None` if it is one itself. Among other paths, only an export is
/// taken apart: anything else with several projects is more likely one student's copies.
fn members(tree: &Tree, is_alone: bool) -> Result<Option<Vec<Submission>>> {
    for top in tops(tree) {
        if let Some(roster) = roster_in(tree, &top)? {
            return Ok(Some(listed(tree, &top, roster)));
        } else if is_alone && holds_several_projects(tree, &top) {
            return Ok(Some(listed(tree, &top, Roster::new())));
        }
    }
    Ok(None)
}

fn holds_several_projects(tree: &Tree, top: &Path) -> bool {
    let is_project = |sources: Sources| sources.top == Path::new("");
    let has_project = |name: &OsString| {
        !project_in(tree, &top.join(name)).is_err_and(|error| error.is::<NoProject>())
    };
    !project_in(tree, top).is_ok_and(is_project)
        && subfolders(tree, top).into_iter().filter(has_project).nth(1).is_some()
}

/// A submission for each subfolder. A student who is listed and has no folder still gets a row.
fn listed(tree: &Tree, top: &Path, mut roster: Roster) -> Vec<Submission> {
    let mut folders = subfolders(tree, top);
    let is_plain = |name: &OsString| Path::new(name).file_name() == Some(name);
    folders.extend(roster.keys().map(OsString::from).filter(is_plain));
    let submission = |name: OsString| Submission {
        students: roster.remove(&*name.to_string_lossy()).unwrap_or_default(),
        ..Submission::within(tree, top.join(name))
    };
    folders.into_iter().map(submission).collect()
}

/// Drops the folders that all the paths start with.
fn shorten_names(submissions: &mut [Submission]) {
    let mut shared = submissions.first().map(|first| first.path.clone()).unwrap_or_default();
    for Submission { path, .. } in submissions.iter() {
        while !path.parent().is_some_and(|folder| folder.starts_with(&shared)) && shared.pop() {}
    }
    for Submission { path, name, .. } in submissions {
        *name = path.strip_prefix(&shared).unwrap_or(path).display().to_string();
    }
}
