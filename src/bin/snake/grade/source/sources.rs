//! Finding a project in a submission, and reading those of its files that are asked for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Error, Result, bail, ensure};

use super::archive::BadSubmission;
use super::tree::Tree;
use crate::os::bounded;

/// How many folders deep a project, or a file within one, is looked for.
const MAX_DEPTH: usize = 4;
/// A project's largest source has about 40 kB.
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("there is no game.c or state.c")]
pub struct NoProject;

/// A line of the student's source.
#[derive(Clone, Debug)]
pub struct Place {
    /// The file's path from the project's top.
    pub file: Arc<str>,
    /// Its path from the folder that was given.
    pub shown: String,
    /// From 1.
    pub line: usize,
    /// The whole file, to quote from.
    pub source: Arc<str>,
}

impl Place {
    pub fn text(&self) -> &str {
        self.source.lines().nth(self.line.wrapping_sub(1)).unwrap_or_default()
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        (self.line, &self.file) == (other.line, &other.file)
    }
}

/// A project's files. Each is named by its path from the project's top, with `/` between the parts.
/// Such a path may start with one `../`, as long as it stays inside the submission.
#[derive(Debug)]
pub struct Sources {
    tree: Tree,
    /// The submission's folder in the tree, and the project's top from there.
    submission: PathBuf,
    pub top: PathBuf,
    /// The file by which the project was found, such as `src/game.c`.
    pub game: String,
    /// The files that have been read, and those that a starter has supplied.
    files: Mutex<BTreeMap<String, Arc<[u8]>>>,
}

impl Sources {
    /// The project that is nearest below `submission` and has a file with one of these `names`, at
    /// its top or in its `src`.
    pub fn find(tree: &Tree, submission: &Path, names: [&str; 2]) -> Result<Self> {
        let mut search = Search::new(tree, submission);
        let mut found = Vec::new();
        while let Some(files) = search.next_level() {
            let is_game = |path: &&PathBuf| names.iter().any(|name| path.ends_with(name));
            for path in files.iter().filter(is_game) {
                let lacks_header = !files.contains(&path.with_extension("h"));
                let top = top_of(path).to_owned();
                found.push(((top.iter().count(), lacks_header), top, path.clone()));
            }
            // A `src` of a folder on this level is on the next, so that one is searched too.
            if found.iter().any(|((depth, _), ..)| depth + 1 < search.depth) {
                break;
            }
        }
        let is_second_name = |path: &Path| path.ends_with(names[1]);
        found.sort_by_key(|(rank, top, path)| {
            (*rank, top.clone(), is_second_name(path), path.parent() == Some(top))
        });
        let Some((rank, top, path)) = found.first().cloned() else {
            return Err(search.unreadable.unwrap_or(NoProject.into()));
        };
        if let Some((_, other, _)) = found.iter().find(|it| it.0 == rank && it.1 != top) {
            let [one, other] = [&top, other].map(|top| tree.shown(&submission.join(top)));
            bail!(BadSubmission(format!(
                "there is a project in {one} and one in {other}; say which"
            )));
        }
        let (game, submission) = (with_slashes(path.strip_prefix(&top)?), submission.to_owned());
        Ok(Self { tree: tree.clone(), submission, top, game, files: Mutex::default() })
    }

    /// The path of the file `name` beside the game's.
    pub fn beside_game(&self, name: &str) -> String {
        format!("{}{name}", folder_of(&self.game))
    }

    /// Makes `bytes` the file at `path`, in place of any that the submission has.
    pub fn supply(&self, path: String, bytes: Arc<[u8]>) {
        self.files.lock().unwrap_or_else(PoisonError::into_inner).insert(path, bytes);
    }

    fn kept(&self, path: &str) -> Option<Arc<[u8]>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner).get(path).cloned()
    }

    /// A source file, if it is there. It is kept, so that a [`Place`] can quote it.
    pub fn load(&self, path: &str) -> Result<Option<Arc<[u8]>>> {
        if let Some(bytes) = self.kept(path) {
            return Ok(Some(bytes));
        }
        let bytes = self.read(path, MAX_FILE_BYTES)?.map(Arc::<[u8]>::from);
        bytes.iter().for_each(|bytes| self.supply(path.to_owned(), Arc::clone(bytes)));
        Ok(bytes)
    }

    /// The text of a file that is only looked at. `None` if it is missing or cannot be read.
    pub fn peek(&self, path: &str) -> Option<String> {
        let bytes =
            self.kept(path).or_else(|| Some(self.read(path, MAX_FILE_BYTES).ok()??.into()))?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The submission's own file at `path`, whatever a starter has supplied.
    pub fn read(&self, path: &str, max_bytes: u64) -> Result<Option<Vec<u8>>> {
        let Some(file) = self.in_submission(path) else { return Ok(None) };
        self.tree.read(&self.submission.join(file), |file| {
            let (bytes, is_cut) = bounded::read(file, max_bytes)?;
            let too_large = format!(
                "it is larger than {} MiB, which no source of this project is",
                max_bytes >> 20
            );
            ensure!(!is_cut, BadSubmission(too_large));
            Ok(bytes)
        })
    }

    fn in_submission(&self, path: &str) -> Option<PathBuf> {
        let path = plain_path(path)?;
        match path.strip_prefix("../") {
            Some(rest) => Some(self.top.parent()?.join(rest)),
            None => Some(self.top.join(path)),
        }
    }

    /// The files below `folder` that are `wanted`, the nearest first. `folder` ends in `/` unless
    /// it is the top. It is an error if there are none and a folder could not be read.
    pub fn search(&self, folder: &str, wanted: impl Fn(&str) -> bool) -> Result<Vec<String>> {
        let Some(start) = self.in_submission(folder) else { return Ok(Vec::new()) };
        let start = self.submission.join(start);
        let mut search = Search::new(&self.tree, &start);
        let files = std::iter::from_fn(|| search.next_level()).flatten();
        let paths = files.map(|path| folder.to_owned() + &with_slashes(&path));
        let found = Vec::from_iter(paths.filter(|path| wanted(path)));
        search.unreadable.filter(|_| found.is_empty()).map_or(Ok(found), Err)
    }

    /// A file's name in reports.
    pub fn shown(&self, path: &str) -> String {
        self.in_submission(path).map_or_else(|| path.to_owned(), |path| with_slashes(&path))
    }

    /// A line of a file that has been loaded.
    pub fn place(&self, path: &str, line: usize) -> Option<Place> {
        let source = String::from_utf8_lossy(&self.kept(path)?).into();
        Some(Place { file: path.into(), shown: self.shown(path), line, source })
    }
}

/// A walk through the folders below a start, one level at a time.
struct Search<'a> {
    tree: &'a Tree,
    start: &'a Path,
    folders: Vec<PathBuf>,
    /// How many levels have been listed.
    depth: usize,
    /// The first folder that could not be read, which may have held what is looked for.
    unreadable: Option<Error>,
}

impl<'a> Search<'a> {
    fn new(tree: &'a Tree, start: &'a Path) -> Self {
        Self { tree, start, folders: vec![PathBuf::new()], depth: 0, unreadable: None }
    }

    /// The next level's files, by their paths from the start.
    fn next_level(&mut self) -> Option<Vec<PathBuf>> {
        if self.folders.is_empty() || self.depth > MAX_DEPTH + 1 {
            return None;
        }
        self.depth += 1;
        let mut files = Vec::new();
        for folder in std::mem::take(&mut self.folders) {
            match self.tree.list(&self.start.join(&folder)) {
                Ok(listing) => {
                    files.extend(listing.files.iter().map(|name| folder.join(name)));
                    self.folders.extend(listing.folders.iter().map(|name| folder.join(name)));
                }
                Err(error) => self.unreadable = self.unreadable.take().or(Some(error)),
            }
        }
        Some(files)
    }
}

fn top_of(game_file: &Path) -> &Path {
    let folder = game_file.parent().unwrap_or(Path::new(""));
    folder.parent().filter(|_| folder.ends_with("src")).unwrap_or(folder)
}

fn with_slashes(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")
}

/// The part of `path` up to and with its last `/`.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |at| at + 1)]
}

/// `path` with each `.` and `..` resolved. `None` if it is absolute, or leads more than one
/// folder up.
pub fn plain_path(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !["", "."].contains(part)) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    let plain = parts.join("/") + if parts == [".."] { "/" } else { "" };
    (!path.starts_with('/') && parts.get(1) != Some(&"..")).then_some(plain)
}
