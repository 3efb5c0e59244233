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
}

/// A file that has the name of a game's source, and so may mark the project.
struct Candidate {
    file: PathBuf,
    top: PathBuf,
    lacks_header: bool,
}

impl Candidate {
    /// `level` is all the files that are as deep as `file`.
    fn new(file: &Path, level: &[(PathBuf, Tree)]) -> Self {
        let header = file.with_extension("h");
        let lacks_header = level.iter().all(|(path, _)| *path != header);
        Self { file: file.to_owned(), top: top_of(file).to_owned(), lacks_header }
    }

    fn depth(&self) -> usize {
        self.top.iter().count()
    }

    /// The candidate with the lowest rank is the project.
    fn rank(&self) -> (usize, bool) {
        (self.depth(), self.lacks_header)
    }
}

/// The project that is nearest below `submission` and has a file with one of these `names`, at its
/// top or in its `src`. Zips are opened only if the folders have no project.
pub fn locate(submission: &Tree, names: [&str; 2], opened: &mut Opened) -> Result<Location> {
    let tree = submission.unzipped(opened)?;
    let mut walk = Walk::new(&tree);
    let mut candidates = Vec::new();
    let mut all_files = Vec::new();
    while let Some(level) = walk.next_level() {
        for (path, file) in &level {
            if file.kind == Kind::File && names.iter().any(|name| path.ends_with(name)) {
                candidates.push(Candidate::new(path, &level));
            }
        }
        all_files.extend(level);
        // An equally near project may have its game in `src`, so search one level further.
        if candidates.iter().any(|candidate| candidate.depth() + 1 < walk.depth) {
            break;
        }
    }
    // Within one project, prefer the first of `names`, and then a file in `src`.
    candidates.sort_by_key(|candidate| {
        let has_second_name = candidate.file.ends_with(names[1]);
        let is_outside_src = candidate.file.parent() == Some(&candidate.top);
        (candidate.rank(), candidate.top.clone(), has_second_name, is_outside_src)
    });
    let mut candidates = candidates.into_iter();
    let Some(best) = candidates.next() else {
        if tree.kind != Kind::Folder {
            all_files.push((tree.path.clone(), tree));
        }
        return locate_in_zips(&all_files, names, opened, walk.unreadable);
    };
    let tied = candidates.find(|other| other.rank() == best.rank() && other.top != best.top);
    if let Some(other) = tied {
        bail!(two_projects(&tree.path.join(best.top), &tree.path.join(other.top)));
    }
    Ok(Location { tree, top: best.top, file: best.file })
}

/// The one project in the zips among `files`. `unreadable` is the error from a folder that could
/// not be read. It is returned if no zip has a project, because that folder may have had one.
fn locate_in_zips(
    files: &[(PathBuf, Tree)],
    names: [&str; 2],
    opened: &mut Opened,
    mut unreadable: Option<Error>,
) -> Result<Location> {
    let mut no_project = NoProject::default();
    let mut project: Option<Location> = None;
    for (path, file) in files {
        if !file.is_zip() {
            let name = path.file_name().unwrap_or_default().display();
            let link = if file.kind == Kind::Link { " (a link)" } else { "" };
            no_project.found.push(format!("{name}{link}"));
            continue;
        }
        match locate(file, names, opened) {
            Ok(location) => {
                if let Some(first) = &project {
                    bail!(two_projects(&first.tree.path, &location.tree.path));
                }
                project = Some(location);
            }
            Err(error) => match error.downcast::<NoProject>() {
                Ok(in_zip) => no_project.found.extend(in_zip.found),
                Err(error) => unreadable = unreadable.or(Some(error)),
            },
        }
    }
    match (project, unreadable) {
        (Some(project), _) => Ok(project),
        (None, Some(error)) => Err(error),
        (None, None) => Err(no_project.into()),
    }
}

fn two_projects(one: &Path, other: &Path) -> BadSubmission {
    BadSubmission(format!(
        "there is a project in {} and one in {}; say which",
        one.display(),
        other.display()
    ))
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
