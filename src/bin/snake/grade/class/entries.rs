//! Turning the paths that are named into submissions.
//!
//! A folder or a zip is a class if it is a site's download, or if two of its entries hold a project.
//! Each entry of a class is a submission, even if it holds nothing to grade. Among several paths,
//! only a download is taken apart: anything else with two projects is one student's copies.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::sites::gradescope::{self, Metadata};
use super::sites::{MOODLE_MARK, Site, download_name, read_names};
use super::submission::{Submission, shorten_names};
use super::uploads::joined;
use crate::grade::course::files::{GAME_SOURCES, game_paths};
use crate::grade::source::{Children, Kind, NoProject, Opened, Sources, Tree};
use crate::os::output::{is_report, real_path};

/// How many folders and zips may be wrapped round a class.
const MAX_WRAPPERS: usize = 6;

/// Who is asking, as far as the options tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asker {
    Anyone,
    Grader,
    /// One who has named a copy, and no student.
    GraderOfOne,
}

pub struct Found {
    pub submissions: Vec<Submission>,
    /// Whether the only path was a class, or there were several.
    pub is_class: bool,
    /// What a grader should know.
    pub warnings: Vec<String>,
}

impl Found {
    /// `ours` are a grader's files of this run, such as its reports, which may lie among the entries.
    pub fn at(paths: &[PathBuf], ours: &[&Path], asker: Asker) -> Result<Self> {
        let mut finder = Finder {
            ours: ours.iter().flat_map(|path| path.canonicalize()).collect(),
            is_alone: paths.len() == 1,
            asker,
            exports: BTreeMap::new(),
            warnings: Vec::new(),
        };
        let (mut submissions, mut is_class) = (Vec::new(), !finder.is_alone);
        // The paths that are one submission each, or part of one, by the folder that they lie in.
        let mut loose = BTreeMap::<PathBuf, Vec<Submission>>::new();
        for (position, path) in paths.iter().enumerate() {
            let named = Submission { position, ..finder.named(Tree::open(path)?) };
            if !finder.is_alone && finder.is_ours(&named.tree) {
                continue;
            }
            match finder.members(&named) {
                Ok(Some(members)) => {
                    is_class = true;
                    let members = joined(members)?.into_iter();
                    submissions.extend(members.map(|member| Submission { position, ..member }));
                }
                Err(error) if finder.is_alone => return Err(error),
                // An error may be a student's own doing. Their row will tell of it.
                _ => loose.entry(path.with_file_name("")).or_default().push(named),
            }
        }
        for entries in loose.into_values() {
            submissions.extend(joined(entries)?);
        }
        ensure!(!submissions.is_empty(), "there is no submission to grade");
        submissions.sort_by_key(|submission| submission.position);
        shorten_names(&mut submissions);
        Ok(Self { submissions, is_class, warnings: finder.warnings })
    }
}

/// Whether `path` lies in an export of Gradescope's or a download of Moodle's. Canvas's names are
/// not proof, because a student's own folder may look like one.
pub fn is_in_download(path: &Path) -> bool {
    real_path(path).ancestors().any(|folder| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        name.contains(MOODLE_MARK) || folder.with_file_name(gradescope::FILE_NAME).is_file()
    })
}

struct Finder {
    ours: Vec<PathBuf>,
    is_alone: bool,
    asker: Asker,
    /// The metadata of each folder that a named path lies in.
    exports: BTreeMap<PathBuf, Metadata>,
    warnings: Vec<String>,
}

impl Finder {
    /// Whether `tree` is a file of this run, or a report of an earlier one.
    fn is_ours(&mut self, tree: &Tree) -> bool {
        if tree.path.canonicalize().is_ok_and(|path| self.ours.contains(&path)) {
            return true;
        }
        let is_earlier = download_name(&tree.path).is_none() && has_only_reports(tree);
        if is_earlier {
            self.warnings.push(format!("left out {}, an earlier report", tree.path.display()));
        }
        is_earlier
    }

    /// A path that was named. It may be a folder of an export, which knows whose it is.
    fn named(&mut self, tree: Tree) -> Submission {
        let path = std::path::absolute(&tree.path).unwrap_or_default();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let metadata = self.exports.entry(path.with_file_name("")).or_insert_with_key(|folder| {
            let Ok(folder) = Tree::open(folder) else { return Metadata::new() };
            let warn = |error| self.warnings.push(format!("{error:#}"));
            metadata_in(&folder).map_err(warn).ok().flatten().unwrap_or_default()
        });
        Submission::new(tree, metadata.get(&*name).cloned())
    }

    /// The entries of what was named, or `None` if it is one itself.
    fn members(&mut self, named: &Submission) -> Result<Option<Vec<Submission>>> {
        let Submission { tree, students, .. } = named;
        let site = download_name(&tree.path).map(|name| name.site);
        // A grader's own name for a download may happen to look like one of Canvas's.
        let may_be_misnamed = self.is_alone && site == Some(Site::Canvas) && tree.is_packed();
        if !students.is_empty() || site.is_some() && !may_be_misnamed {
            return Ok(None);
        } else if tree.name() == gradescope::FILE_NAME && !self.is_alone {
            // A pattern such as `export/*` lists the folders that there are.
            let export = Tree::open(&Path::new(".").join(&tree.path).with_file_name(""))?;
            let shown = tree.path.parent().unwrap_or(&tree.path);
            let all = listed(shown, Children::new(), metadata_in(&export)?.unwrap_or_default());
            return Ok(Some(all.into_iter().filter(|entry| !entry.tree.path.exists()).collect()));
        }
        ensure!(tree.is_packed(), "{} is neither a folder nor a zip", tree.path.display());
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
            let earlier_warnings = self.warnings.len();
            children.retain(|_, child| !self.is_ours(child));
            let is_download = read_names(&Vec::from_iter(children.values().map(Tree::name)));
            let metadata = metadata_in(&folder)?;
            let game = game_paths().find(|path| matches!(folder.get(path), Ok(Some(_))));
            if metadata.is_some()
                || is_download.is_some()
                || self.is_class(&folder, game.as_deref(), &children)
            {
                return Ok(Some(listed(&folder.path, children, metadata.unwrap_or_default())));
            }
            // Nothing is left out of one submission.
            self.warnings.truncate(earlier_warnings);
            if game.is_some() {
                break;
            } else if children.len() != 1 {
                self.warn_of_lone_project(&folder, &children);
                break;
            }
            folder = children.into_values().next().unwrap_or(folder);
        }
        Ok(None)
    }

    /// Whether a `folder` that no site has made is a class. `game` is the source at its own top.
    fn is_class(&mut self, folder: &Tree, game: Option<&str>, children: &Children) -> bool {
        let has_header =
            |game| matches!(folder.get(Path::new(game).with_extension("h")), Ok(Some(_)));
        // A student may keep old copies inside a project. A grader's class must never become one row.
        let is_one = match self.asker {
            Asker::Anyone => game.is_some_and(has_header),
            Asker::Grader => false,
            Asker::GraderOfOne => true,
        };
        if !self.is_alone || is_one || !has_two_projects(children) {
            return false;
        }
        if let Some(game) = game {
            self.warnings.push(format!(
                "{} was taken for a class, though it has a {game} of its own; if it is one \
                 submission, add --copy {game}",
                folder.path.display()
            ));
        }
        true
    }

    fn warn_of_lone_project(&mut self, folder: &Tree, children: &Children) {
        let packed = children.values().filter(|child| child.is_packed());
        if self.is_alone && self.asker != Asker::GraderOfOne && packed.count() > 1 {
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
fn listed(folder: &Path, mut children: Children, mut metadata: Metadata) -> Vec<Submission> {
    children.remove(OsStr::new(gradescope::FILE_NAME));
    for name in metadata.keys().filter(|&name| Path::new(name).file_name() == Some(name.as_ref())) {
        let absent = || Tree::gather(folder.join(name), Children::new());
        children.entry(name.into()).or_insert_with(absent);
    }
    let submission = |tree: Tree| {
        let record = metadata.remove(&tree.name());
        Submission::new(tree, record)
    };
    children.into_values().map(submission).collect()
}

/// The metadata in `folder`, if that is Gradescope's export.
fn metadata_in(folder: &Tree) -> Result<Option<Metadata>> {
    folder.read(gradescope::FILE_NAME, |file| gradescope::read(file))
}

/// Whether `tree` is a report of ours, or a folder with nothing else.
fn has_only_reports(tree: &Tree) -> bool {
    let is_one = |file: &Tree| file.kind == Kind::File && is_report(&file.path);
    let children = tree.children().unwrap_or_default();
    is_one(tree) || !children.is_empty() && children.values().all(is_one)
}

fn has_two_projects(children: &Children) -> bool {
    // A zip beside the folder that it was unpacked to is no second project, and nor is `src`.
    let is_apart = |child: &&Tree| {
        let stem = child.path.file_stem().unwrap_or_default();
        !(child.is_zip() && children.contains_key(stem)) && child.name() != "src"
    };
    let has_project = |child: &&Tree| {
        !Sources::find(child, GAME_SOURCES).is_err_and(|error| error.is::<NoProject>())
    };
    children.values().filter(is_apart).filter(has_project).nth(1).is_some()
}
