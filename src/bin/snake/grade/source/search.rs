//! Finding the project in a submission, through its folders and zips.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail};

use super::archive::{BadSubmission, Kind, Opened};
use super::tree::Tree;

/// How many folders deep a project, or a file within one, is looked for.
const MAX_DEPTH: usize = 4;
const MAX_NAMED: usize = 3;
const OTHER_ARCHIVES: [&str; 7] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz"];

/// A submission has no project.
#[derive(Debug, Default, thiserror::Error)]
pub struct NoProject {
    /// The names of the files that it has.
    found: Vec<String>,
}

impl NoProject {
    pub const LACK: &str = "there is no game.c or state.c";

    /// Lists the files that were there instead, starting with those most like the game's source.
    pub fn instead(&self) -> String {
        let mut names = Vec::from_iter(self.found.iter().map(String::as_str));
        names.sort_by_cached_key(|name| {
            let name = name.to_lowercase();
            let is_similar = name.starts_with("game") || name.starts_with("state");
            let may_be_the_game = is_similar && !name.ends_with(".h");
            // `false` sorts first.
            (!may_be_the_game, !name.ends_with(".c"))
        });
        match names.len() {
            0 => "found no files".to_owned(),
            1..=MAX_NAMED => format!("found {}", names.join(", ")),
            all => format!("found {} and {} more", names[..MAX_NAMED].join(", "), all - MAX_NAMED),
        }
    }
}

impl fmt::Display for NoProject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", Self::LACK, self.instead())
    }
}

/// Where a project lies.
pub struct Location {
    /// The submission's folder, or the zip in it that has the project.
    pub tree: Tree,
    /// The project's top folder, relative to `tree`.
    pub top: PathBuf,
    /// The file by which the project was found, relative to `tree`.
    pub file: PathBuf,
    /// The path of `tree` in the submission. It is empty unless that is a zip inside.
    pub zip: PathBuf,
    lacks_header: bool,
}

impl Location {
    fn depth(&self) -> usize {
        self.top.iter().count()
    }

    /// The lowest rank is the nearest.
    fn rank(&self) -> (bool, usize, bool) {
        (!self.zip.as_os_str().is_empty(), self.depth(), self.lacks_header)
    }

    fn path(&self) -> PathBuf {
        self.tree.path.join(&self.top).components().collect()
    }
}

/// A search for the files with one of two names, each of which marks a project.
#[derive(Default)]
pub struct Search<'a> {
    names: [&'a str; 2],
    /// Whether to go on below the nearest project, and into the zips beside it.
    wants_all: bool,
    opened: Opened,
    /// The nearest first. It is never empty in a search that has succeeded.
    pub found: Vec<Location>,
    /// Why a folder or a zip could not be read. It may have had a project.
    pub unreadable: Option<Error>,
    /// The files and folders that may have a project too, and that the search does not open.
    pub unopened: Vec<PathBuf>,
    other_files: Vec<String>,
}

impl<'a> Search<'a> {
    /// The project that is nearest below `submission`. It is an error if two are equally near.
    pub fn nearest(submission: &Tree, names: [&'a str; 2]) -> Result<Location> {
        let mut found = Self { names, ..Self::default() }.run(submission)?.found;
        let best = found.remove(0);
        let is_tied =
            |other: &&Location| other.rank() == best.rank() && other.path() != best.path();
        if let Some(other) = found.iter().find(is_tied) {
            let (one, other) = (best.path(), other.path());
            bail!(BadSubmission(format!(
                "there is a project in {} and one in {}; name one of them",
                one.display(),
                other.display()
            )));
        }
        Ok(best)
    }

    pub fn all(submission: &Tree, names: [&'a str; 2]) -> Result<Self> {
        Self { names, wants_all: true, ..Self::default() }.run(submission)
    }

    fn run(mut self, submission: &Tree) -> Result<Self> {
        self.look_in(submission, Path::new(""))?;
        if self.found.is_empty() {
            return Err(self.unreadable.unwrap_or(NoProject { found: self.other_files }.into()));
        }
        // Within one project, prefer the first of the names, and then a file in `src`.
        self.found.sort_by_cached_key(|found| {
            let has_second_name = found.file.ends_with(self.names[1]);
            let is_outside_src = found.file.parent() == Some(&found.top);
            (found.rank(), found.path(), has_second_name, is_outside_src)
        });
        Ok(self)
    }

    /// `zip` is the path of `tree` in the submission.
    fn look_in(&mut self, tree: &Tree, zip: &Path) -> Result<()> {
        let tree = tree.unzipped(&mut self.opened)?;
        let mut walk = Walk::new(&tree);
        let (mut found, mut files) = (Vec::new(), Vec::new());
        while let Some(level) = walk.next_level() {
            for (path, file) in &level {
                if file.kind == Kind::File && self.names.iter().any(|name| path.ends_with(name)) {
                    let lacks_header = !matches!(tree.get(path.with_extension("h")), Ok(Some(_)));
                    let (tree, top, file) = (tree.clone(), top_of(path).to_owned(), path.clone());
                    found.push(Location { tree, top, file, zip: zip.to_owned(), lacks_header });
                }
            }
            files.extend(level);
            // An equally near project may have its game in `src`, so search one level further.
            if !self.wants_all && found.iter().any(|found| found.depth() + 1 < walk.depth) {
                break;
            }
        }
        self.unreadable = self.unreadable.take().or(walk.unreadable);
        self.unopened.extend(walk.folders.iter().map(|(too_deep, _)| zip.join(too_deep)));
        if tree.kind != Kind::Folder {
            files.push((tree.path.clone(), tree));
        }
        if self.wants_all || found.is_empty() {
            files.iter().for_each(|(path, file)| self.look_at(file, &zip.join(path)));
        }
        self.found.extend(found);
        Ok(())
    }

    fn look_at(&mut self, file: &Tree, path: &Path) {
        if !file.is_zip() {
            let name = path.file_name().unwrap_or_default().display();
            let link = if file.kind == Kind::Link { " (a link)" } else { "" };
            self.other_files.push(format!("{name}{link}"));
            if self.may_be_a_copy(path) {
                self.unopened.push(path.to_owned());
            }
        } else if let Err(error) = self.look_in(file, path) {
            self.unreadable.get_or_insert(error);
        }
    }

    /// Whether `file` is an archive that is no zip, or is named like `game (1).c`.
    fn may_be_a_copy(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let lower_case = name.to_lowercase();
        let Some((stem, extension)) = lower_case.rsplit_once('.') else { return false };
        let is_like =
            |wanted: &&str| name != *wanted && stem.contains(wanted.trim_end_matches(".c"));
        OTHER_ARCHIVES.contains(&extension) || extension == "c" && self.names.iter().any(is_like)
    }
}

fn top_of(game_file: &Path) -> &Path {
    let folder = game_file.parent().unwrap_or(Path::new(""));
    match folder.parent() {
        Some(parent) if folder.ends_with("src") => parent,
        _ => folder,
    }
}

/// A walk through the folders below a start, one level at a time.
pub struct Walk {
    folders: Vec<(PathBuf, Tree)>,
    /// How many levels have been listed.
    depth: usize,
    /// The error from the first folder that could not be read.
    pub unreadable: Option<Error>,
}

impl Walk {
    pub fn new(start: &Tree) -> Self {
        Self { folders: vec![(PathBuf::new(), start.clone())], depth: 0, unreadable: None }
    }

    /// The next level's files and links, with their paths from the start.
    pub fn next_level(&mut self) -> Option<Vec<(PathBuf, Tree)>> {
        if self.folders.is_empty() || self.depth > MAX_DEPTH + 1 {
            return None;
        }
        self.depth += 1;
        let mut files = Vec::new();
        for (path, folder) in std::mem::take(&mut self.folders) {
            let children = match folder.children() {
                Ok(children) => children,
                Err(error) => {
                    self.unreadable.get_or_insert(error);
                    continue;
                }
            };
            for (name, child) in children {
                if child.kind == Kind::Folder {
                    self.folders.push((path.join(name), child));
                } else {
                    files.push((path.join(name), child));
                }
            }
        }
        Some(files)
    }
}
