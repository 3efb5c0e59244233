//! Finding the project in a submission, through its folders and zips.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail};

use super::archive::{BadSubmission, Kind, Opened};
use super::tree::Tree;

/// How many folders deep a project, or a file within one, is looked for.
const MAX_DEPTH: usize = 4;
const MAX_NAMED: usize = 3;

/// A submission has no project.
#[derive(Debug, Default, thiserror::Error)]
pub struct NoProject {
    /// The names of the files that it has.
    found: Vec<String>,
}

impl NoProject {
    pub const LACK: &str = "there is no game.c or state.c";

    /// What was there instead, with the likeliest to be the student's work first.
    pub fn instead(&self) -> String {
        let mut names = Vec::from_iter(self.found.iter().map(String::as_str));
        names.sort_by_cached_key(|name| {
            let name = name.to_lowercase();
            let is_near = name.starts_with("game") || name.starts_with("state");
            (!is_near || name.ends_with(".h"), !name.ends_with(".c"))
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
    /// The project's top, and the file by which it was found, both from there.
    pub top: PathBuf,
    pub file: PathBuf,
}

/// The project that is nearest below `submission` and has a file with one of these `names`, at its
/// top or in its `src`. Zips are opened only if the folders have none.
pub fn locate(submission: &Tree, names: [&str; 2], opened: &mut Opened) -> Result<Location> {
    let tree = submission.unzipped(opened)?;
    let (mut walk, mut found, mut others) = (Walk::new(&tree), Vec::new(), Vec::new());
    while let Some(files) = walk.next_level() {
        let is_game = |(path, file): &&(PathBuf, Tree)| {
            file.kind == Kind::File && names.iter().any(|name| path.ends_with(name))
        };
        for (path, _) in files.iter().filter(is_game) {
            let lacks_header = files.iter().all(|(other, _)| *other != path.with_extension("h"));
            let top = top_of(path).to_owned();
            found.push(((top.iter().count(), lacks_header), top, path.clone()));
        }
        others.extend(files);
        // A `src` of a folder on this level is on the next, so that one is searched too.
        if found.iter().any(|((depth, _), ..)| depth + 1 < walk.depth) {
            break;
        }
    }
    let is_second_name = |path: &Path| path.ends_with(names[1]);
    found.sort_by_key(|(rank, top, path)| {
        (*rank, top.clone(), is_second_name(path), path.parent() == Some(top))
    });
    let Some((rank, top, file)) = found.first().cloned() else {
        others.extend((tree.kind != Kind::Folder).then(|| (tree.path.clone(), tree.clone())));
        return locate_in_zips(&others, names, opened, walk.unreadable);
    };
    if let Some((_, other, _)) = found.iter().find(|it| it.0 == rank && it.1 != top) {
        bail!(two_projects(&tree.path.join(&top), &tree.path.join(other)));
    }
    Ok(Location { tree, top, file })
}

/// `unreadable` is about something that may have held the project.
fn locate_in_zips(
    files: &[(PathBuf, Tree)],
    names: [&str; 2],
    opened: &mut Opened,
    mut unreadable: Option<Error>,
) -> Result<Location> {
    let (mut lack, mut only) = (NoProject::default(), None::<Location>);
    for (path, file) in files {
        if !file.is_zip() {
            let link = if file.kind == Kind::Link { " (a link)" } else { "" };
            lack.found.push(format!("{}{link}", path.file_name().unwrap_or_default().display()));
            continue;
        }
        match (locate(file, names, opened).map_err(Error::downcast::<NoProject>), &only) {
            (Ok(next), Some(first)) => bail!(two_projects(&first.tree.path, &next.tree.path)),
            (Ok(first), None) => only = Some(first),
            (Err(Ok(inner)), _) => lack.found.extend(inner.found),
            (Err(Err(error)), _) => unreadable = unreadable.or(Some(error)),
        }
    }
    only.ok_or_else(|| unreadable.unwrap_or(lack.into()))
}

fn two_projects(one: &Path, other: &Path) -> BadSubmission {
    let (one, other) = (one.display(), other.display());
    BadSubmission(format!("there is a project in {one} and one in {other}; say which"))
}

fn top_of(game_file: &Path) -> &Path {
    let folder = game_file.parent().unwrap_or(Path::new(""));
    folder.parent().filter(|_| folder.ends_with("src")).unwrap_or(folder)
}

/// A walk through the folders below a start, one level at a time.
pub struct Walk {
    folders: Vec<(PathBuf, Tree)>,
    /// How many levels have been listed.
    depth: usize,
    /// About the first folder that could not be read.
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
        let mut level = Vec::new();
        for (path, folder) in &self.folders {
            match folder.children() {
                Ok(all) => level.extend(all.into_iter().map(|(name, it)| (path.join(name), it))),
                Err(error) => self.unreadable = self.unreadable.take().or(Some(error)),
            }
        }
        let (folders, files) = level.into_iter().partition(|(_, it)| it.kind == Kind::Folder);
        self.folders = folders;
        Some(files)
    }
}
