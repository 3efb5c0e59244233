//! Finding a project's C files in a folder, and holding them in memory.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::grade::course::files::{self, GAME_SOURCES, Unit};
use crate::os::bounded;

/// How deep, and through how many names, a project is looked for.
const MAX_DEPTH: usize = 4;
const MAX_ENTRIES: usize = 20_000;
/// A project has about ten files, of 40 kB at most.
const MAX_FILES: usize = 200;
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

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        (self.line, &self.file) == (other.line, &other.file)
    }
}

/// A project's `.c` and `.h` files.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// By their paths from the project's top, with `/` between the parts.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// The project's top, from the folder that was given. Reports start each path with it.
    pub top: PathBuf,
}

impl Sources {
    /// The project in `folder` or in a folder below it.
    pub fn read(folder: &Path) -> Result<Self> {
        Self::in_folder(folder, &GAME_SOURCES)
    }

    /// Like [`read`](Self::read), for a project that is known by a file with one of these `names`.
    pub fn in_folder(folder: &Path, names: &[&str]) -> Result<Self> {
        fs::read_dir(folder)
            .with_context(|| format!("cannot read the folder {}", folder.display()))?;
        let read = |path: &Path| read_source(File::open(folder.join(path))?);
        Self::choose(folder, &c_files(folder), names, read)
    }

    /// The project among the files of an archive's `folder`. `read` should use [`read_source`].
    pub fn among<'a>(
        folder: &Path,
        paths: impl Iterator<Item = &'a Path>,
        read: impl Fn(&Path) -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let is_near = |path: &&Path| path.iter().count() <= MAX_DEPTH + 1;
        let paths = paths.filter(is_near).filter(|path| is_c(path) && !path.iter().any(is_hidden));
        let mut paths = Vec::from_iter(paths.take(MAX_ENTRIES).map(Path::to_owned));
        paths.sort_by_key(|path| path.iter().count());
        Self::choose(folder, &paths, &GAME_SOURCES, read)
    }

    fn choose(
        folder: &Path,
        paths: &[PathBuf],
        names: &[&str],
        read: impl Fn(&Path) -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let is_game = |path: &&PathBuf| names.iter().any(|name| path.ends_with(name));
        let mut tops = Vec::from_iter(paths.iter().filter(is_game).map(|path| top_of(path)));
        tops.sort_by_key(|top| (top.components().count(), *top));
        tops.dedup();
        let top = match tops[..] {
            [] => bail!(NoProject),
            [one, other, ..] if one.components().count() == other.components().count() => {
                let [one, other] = [one, other].map(|top| folder.join(top));
                bail!(
                    "there is a project in {} and one in {}; say which",
                    one.display(),
                    other.display()
                )
            }
            [top, ..] => top,
        };
        let mut files = BTreeMap::new();
        for (path, inside) in paths
            .iter()
            .filter_map(|path| Some((path, path.strip_prefix(top).ok()?)))
            .take(MAX_FILES)
        {
            let bytes = read(path);
            let bytes =
                bytes.with_context(|| format!("cannot read {}", folder.join(path).display()))?;
            let parts = Vec::from_iter(inside.iter().map(|part| part.to_string_lossy()));
            files.insert(parts.join("/"), bytes.into());
        }
        Ok(Self { files, top: top.to_owned() })
    }

    /// The path of `game.c` or `state.c`. Of several, that is the one with its header beside it.
    pub fn game_file(&self) -> Option<&str> {
        let found =
            files::game_paths().filter_map(|path| Some(&**self.files.get_key_value(&path)?.0));
        found.min_by_key(|path| !self.files.contains_key(&path.replace(".c", ".h")))
    }

    /// The path of one of the files that students edit, if it is there.
    pub fn path_of(&self, unit: Unit) -> Option<String> {
        match unit {
            Unit::Game => self.game_file().map(String::from),
            Unit::Main => self.beside_game(files::MAIN),
            Unit::Tests => self.beside_game(files::CUSTOM_TESTS),
        }
    }

    /// The path of the file `name` beside the game's, if it is there.
    pub fn beside_game(&self, name: &str) -> Option<String> {
        let folder = if self.game_file()?.starts_with("src/") { "src/" } else { "" };
        Some(format!("{folder}{name}")).filter(|path| self.files.contains_key(path))
    }

    pub fn text(&self, path: &str) -> Option<String> {
        Some(String::from_utf8_lossy(self.files.get(path)?).into_owned())
    }

    /// A file's name in reports.
    pub fn shown(&self, path: &str) -> String {
        let parts = self.top.iter().map(|part| part.to_string_lossy().into_owned() + "/");
        parts.chain([path.to_owned()]).collect()
    }

    /// A line of the file with this `path`.
    pub fn place(&self, path: &str, line: usize) -> Option<Place> {
        let source = self.text(path)?.into();
        Some(Place { file: path.into(), shown: self.shown(path), line, source })
    }
}

/// The whole of a source file, unless it is too large to be one.
pub fn read_source(file: impl Read) -> Result<Vec<u8>> {
    let (bytes, is_cut) = bounded::read(file, MAX_FILE_BYTES)?;
    ensure!(!is_cut, "it is larger than 1 MiB, which no source of this project is");
    Ok(bytes)
}

/// Whether a file or folder with this `name` belongs to a tool, and not to its owner's work.
pub fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

fn is_c(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == "c" || end == "h")
}

fn top_of(game_file: &Path) -> &Path {
    let folder = game_file.parent().unwrap_or(Path::new(""));
    folder.parent().filter(|_| folder.ends_with("src")).unwrap_or(folder)
}

/// The C files below `folder`, the nearest first. Links are not followed: one in a submission
/// could lead to another's code.
fn c_files(folder: &Path) -> Vec<PathBuf> {
    let (mut files, mut pending, mut seen) = (Vec::new(), VecDeque::from([PathBuf::new()]), 0);
    while let Some(inside) = pending.pop_front() {
        let entries = fs::read_dir(folder.join(&inside)).into_iter().flatten().flatten();
        let mut entries = Vec::from_iter(entries.take(MAX_ENTRIES - seen));
        entries.sort_by_key(fs::DirEntry::file_name);
        seen += entries.len();
        for entry in entries {
            let (name, Ok(kind)) = (entry.file_name(), entry.file_type()) else { continue };
            let path = inside.join(&name);
            if is_hidden(&name) {
                continue;
            } else if kind.is_dir() && path.components().count() <= MAX_DEPTH {
                pending.push_back(path);
            } else if kind.is_file() && is_c(&path) {
                files.push(path);
            }
        }
    }
    files
}
