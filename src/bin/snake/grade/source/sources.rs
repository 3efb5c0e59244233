//! Reading a project's files on demand.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};

use super::archive::{BadSubmission, Kind};
use super::search::{Location, Search, Walk};
use super::tree::Tree;
use crate::os::bounded;

/// A project's largest source has about 40 kB.
const MAX_FILE_BYTES: u64 = 1 << 20;

/// A line of the student's source.
#[derive(Clone, Debug)]
pub struct Place {
    /// The file's path from the project's top.
    pub file: Arc<str>,
    /// Its path from the folder that was given, or from the top of its zip.
    pub shown: String,
    /// Counted from 1.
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
    /// The project's top in the tree.
    top: PathBuf,
    /// The file by which the project was found, such as `src/game.c`.
    pub game: String,
    /// The files that have been read, and those that a starter has supplied.
    files: Mutex<BTreeMap<String, KeptFile>>,
}

#[derive(Clone, Debug)]
struct KeptFile {
    bytes: Arc<[u8]>,
    /// Every [`Place`] in the file shares this, and there may be thousands.
    text: Arc<str>,
}

impl Sources {
    /// The project in `submission` that has a file with one of these `names`.
    pub fn find(submission: &Tree, names: [&str; 2]) -> Result<Self> {
        Self::at(&Search::nearest(submission, names)?)
    }

    pub fn at(Location { tree, top, file, .. }: &Location) -> Result<Self> {
        let game = with_slashes(file.strip_prefix(top)?);
        Ok(Self { tree: tree.clone(), top: top.clone(), game, files: Mutex::default() })
    }

    /// Whether the submission itself has a file at `path`.
    pub fn has(&self, path: &str) -> bool {
        let file = self.in_submission(path).and_then(|path| self.tree.get(path).ok()?);
        file.is_some_and(|file| file.kind == Kind::File)
    }

    /// The path of the file `name` beside the game's.
    pub fn beside_game(&self, name: &str) -> String {
        format!("{}{name}", folder_of(&self.game))
    }

    /// Makes `bytes` the file at `path`, in place of any that the submission has.
    pub fn supply(&self, path: String, bytes: Arc<[u8]>) {
        let file = KeptFile { text: String::from_utf8_lossy(&bytes).into(), bytes };
        self.files.lock().unwrap_or_else(PoisonError::into_inner).insert(path, file);
    }

    fn kept(&self, path: &str) -> Option<KeptFile> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner).get(path).cloned()
    }

    /// A source file, if it is there. It is kept, so that a [`Place`] can quote it.
    pub fn load(&self, path: &str) -> Result<Option<Arc<[u8]>>> {
        if let Some(file) = self.kept(path) {
            return Ok(Some(file.bytes));
        }
        let Some(bytes) = self.read(path, MAX_FILE_BYTES)? else { return Ok(None) };
        let bytes = Arc::from(bytes);
        self.supply(path.to_owned(), Arc::clone(&bytes));
        Ok(Some(bytes))
    }

    /// The text of a file, without keeping it. `None` if it is missing or cannot be read.
    pub fn peek(&self, path: &str) -> Option<String> {
        if let Some(file) = self.kept(path) {
            return Some(file.text.to_string());
        }
        let Ok(Some(bytes)) = self.read(path, MAX_FILE_BYTES) else { return None };
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The submission's own file at `path`, even if a starter has supplied another.
    pub fn read(&self, path: &str, max_bytes: u64) -> Result<Option<Vec<u8>>> {
        let Some(file) = self.in_submission(path) else { return Ok(None) };
        self.tree.read(file, |file| {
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
        let Some(path) = self.in_submission(folder) else { return Ok(Vec::new()) };
        let Some(start) = self.tree.get(path)? else { return Ok(Vec::new()) };
        let mut walk = Walk::new(&start);
        let mut found = Vec::new();
        while let Some(level) = walk.next_level() {
            for (path, file) in level {
                let path = folder.to_owned() + &with_slashes(&path);
                if file.kind == Kind::File && wanted(&path) {
                    found.push(path);
                }
            }
        }
        match walk.unreadable {
            Some(error) if found.is_empty() => Err(error),
            _ => Ok(found),
        }
    }

    /// A file's name in reports.
    pub fn shown(&self, path: &str) -> String {
        self.in_submission(path).map_or_else(|| path.to_owned(), |path| with_slashes(&path))
    }

    /// A line of a file that has been loaded.
    pub fn place(&self, path: &str, line: usize) -> Option<Place> {
        let source = self.kept(path)?.text;
        Some(Place { file: path.into(), shown: self.shown(path), line, source })
    }
}

fn with_slashes(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")
}

/// The part of `path` up to and including its last `/`.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |at| at + 1)]
}

/// `path` with each `.` and `..` resolved. `None` if it is absolute, or leads more than one
/// folder up.
pub fn plain_path(path: &str) -> Option<String> {
    if path.starts_with('/') {
        return None;
    }
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    match parts[..] {
        ["..", "..", ..] => None,
        [".."] => Some("../".to_owned()),
        _ => Some(parts.join("/")),
    }
}
