//! Turning the paths that are named into submissions.
//!
//! A folder or a zip is a class if it is a download from Gradescope, Canvas or Moodle, or if it is
//! no project itself and two of its entries hold one. Each entry of a class is a submission, even
//! if it holds nothing to grade. Among several paths, only a download is taken apart: anything else
//! with two projects is more likely one student's copies.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::download_names::{DownloadName, MOODLE_MARK};
use super::roster::{self, Roster};
use super::submission::{Submission, joined, shorten_names};
use crate::grade::course::files::{GAME_SOURCES, game_paths};
use crate::grade::source::{Children, Kind, NoProject, Opened, Sources, Tree};
use crate::os::output::real_path;

/// How many folders and zips may be wrapped round a class.
const MAX_WRAPPERS: usize = 6;

pub struct Found {
    pub submissions: Vec<Submission>,
    /// Whether the only path was a class, or there were several.
    pub is_class: bool,
    /// What a grader should know.
    pub warnings: Vec<String>,
}

impl Found {
    /// `ours` are the files of this run, such as its reports, which may lie among the entries.
    pub fn at(paths: &[PathBuf], ours: &[&Path]) -> Result<Self> {
        let ours = Vec::from_iter(ours.iter().flat_map(|path| path.canonicalize()));
        let is_alone = paths.len() == 1;
        let mut finder = Finder { ours, is_alone, rosters: BTreeMap::new(), warnings: Vec::new() };
        let (mut entries, mut is_class) = (Vec::new(), !is_alone);
        for path in paths {
            let submission = finder.named(Tree::open(path)?);
            match finder.members(&submission) {
                Ok(Some(members)) => {
                    is_class = true;
                    entries.extend(members);
                }
                Err(error) if is_alone => return Err(error),
                // An error may be a student's own doing. Their row will tell of it.
                _ => entries.push(submission),
            }
        }
        entries.retain(|it| !is_class || !finder.is_ours(&it.tree));
        ensure!(!entries.is_empty(), "there is no submission to grade");
        let mut submissions = joined(entries);
        shorten_names(&mut submissions);
        Ok(Self { submissions, is_class, warnings: finder.warnings })
    }
}

/// Whether `path` lies in an export of Gradescope's or a download of Moodle's. Canvas's names are
/// not proof, because a student's own folder may look like one.
pub fn is_in_download(path: &Path) -> bool {
    real_path(path).ancestors().any(|folder| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        name.contains(MOODLE_MARK) || folder.with_file_name(roster::FILE_NAME).is_file()
    })
}

struct Finder {
    ours: Vec<PathBuf>,
    is_alone: bool,
    /// The roster of each folder that a named path lies in.
    rosters: BTreeMap<PathBuf, Roster>,
    warnings: Vec<String>,
}

impl Finder {
    fn is_ours(&self, tree: &Tree) -> bool {
        tree.path.canonicalize().is_ok_and(|path| self.ours.contains(&path))
    }

    /// A path that was named. It may be a folder of an export, which knows whose it is.
    fn named(&mut self, tree: Tree) -> Submission {
        let path = std::path::absolute(&tree.path).unwrap_or_default();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let roster = self.rosters.entry(path.with_file_name("")).or_insert_with_key(|folder| {
            let roster = Tree::open(folder).ok().map(|it| roster_in(&it)).transpose();
            let warn = |error| self.warnings.push(format!("{error:#}"));
            roster.map_err(warn).ok().flatten().flatten().unwrap_or_default()
        });
        Submission::new(tree, &name, roster.get(&*name).cloned())
    }

    /// The submissions in what was named, or `None` if it is one itself.
    fn members(&mut self, named: &Submission) -> Result<Option<Vec<Submission>>> {
        let Submission { tree, students, is_late, .. } = named;
        // A grader's own name for a download may happen to look like one of Canvas's.
        let may_be_misnamed = self.is_alone && is_late.is_some() && is_packed(tree);
        if !students.is_empty() && !may_be_misnamed {
            return Ok(None);
        } else if tree.name() == roster::FILE_NAME && !self.is_alone {
            // A pattern such as `export/*` lists the folders that there are.
            let export = Tree::open(&Path::new(".").join(&tree.path).with_file_name(""))?;
            let shown = tree.path.parent().unwrap_or(&tree.path);
            let all = listed(shown, Children::new(), roster_in(&export)?.unwrap_or_default());
            return Ok(Some(all.into_iter().filter(|it| !it.tree.path.exists()).collect()));
        }
        ensure!(is_packed(tree), "{} is neither a folder nor a zip", tree.path.display());
        let members = self.class_in(tree)?;
        // A student could hand in a download, to get rows under other people's names.
        if members.is_some() && !self.is_alone {
            self.warnings.push(format!("{} was taken for a class's download", tree.path.display()));
        }
        Ok(members)
    }

    fn class_in(&mut self, tree: &Tree) -> Result<Option<Vec<Submission>>> {
        let (mut folder, mut opened) = (tree.clone(), Opened::default());
        for _ in 0..=MAX_WRAPPERS {
            folder = folder.unzipped(&mut opened)?;
            // A folder that cannot be read is reported when it is graded.
            let mut children = folder.children().unwrap_or_default();
            // The links in a class are the grader's own, if the grader named nothing else.
            for child in children.values_mut().filter(|_| self.is_alone) {
                *child = child.clone().followed();
            }
            children.retain(|_, child| !self.is_ours(child));
            let named = children.values().filter(|it| DownloadName::parse(&it.name()).is_some());
            let is_download = 2 * named.count() > children.len();
            if let Some(roster) = roster_in(&folder)?.or(is_download.then(Roster::new)) {
                return Ok(Some(listed(&folder.path, children, roster)));
            } else if is_project(&folder) {
                break;
            } else if self.is_alone && has_two_projects(&children) {
                return Ok(Some(listed(&folder.path, children, Roster::new())));
            } else if children.len() != 1 {
                self.warn_of_lone_project(&folder, &children);
                break;
            }
            folder = children.into_values().next().unwrap_or(folder);
        }
        Ok(None)
    }

    fn warn_of_lone_project(&mut self, folder: &Tree, children: &Children) {
        let packed = children.values().filter(|it| is_packed(it));
        if self.is_alone && packed.count() > 1 {
            let (folder, each) = (folder.path.display(), folder.path.join("*"));
            self.warnings.push(format!(
                "{folder} does not hold two projects, so it is one submission; {} would give each \
                 entry a row",
                each.display()
            ));
        }
    }
}

/// A submission for each child. A student who is listed and has no folder still gets a row.
fn listed(folder: &Path, mut children: Children, mut roster: Roster) -> Vec<Submission> {
    children.remove(OsStr::new(roster::FILE_NAME));
    for name in roster.keys().filter(|&name| Path::new(name).file_name() == Some(name.as_ref())) {
        let absent = || Tree::gather(folder.join(name), Children::new());
        children.entry(name.into()).or_insert_with(absent);
    }
    let submission = |tree: Tree| {
        let name = tree.name();
        Submission::new(tree, &name, roster.remove(&name))
    };
    children.into_values().map(submission).collect()
}

/// The roster in `folder`, if that is Gradescope's export.
fn roster_in(folder: &Tree) -> Result<Option<Roster>> {
    folder.read(roster::FILE_NAME, |file| roster::read(file))
}

fn is_packed(tree: &Tree) -> bool {
    tree.kind == Kind::Folder || tree.is_zip()
}

fn is_project(folder: &Tree) -> bool {
    game_paths().any(|path| matches!(folder.get(path), Ok(Some(_))))
}

fn has_two_projects(children: &Children) -> bool {
    // A zip beside the folder that it was unpacked to is no second project.
    let is_unpacked = |it: &Tree| {
        it.is_zip() && it.path.file_stem().is_some_and(|stem| children.contains_key(stem))
    };
    let has_project =
        |it: &Tree| !Sources::find(it, GAME_SOURCES).is_err_and(|error| error.is::<NoProject>());
    children.values().filter(|it| !is_unpacked(it) && has_project(it)).nth(1).is_some()
}
