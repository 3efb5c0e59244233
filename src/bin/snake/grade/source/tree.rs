//! A file or a folder, seen in the same way on disk and in a zip.
//!
//! A link inside a folder is never followed, because it could lead to another student's code.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, FileType};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::archive::{Archive, Kind, Opened};

/// Files that file managers create. They are ignored, as are names that start with a dot.
const IGNORED_NAMES: [&str; 3] = ["__MACOSX", "desktop.ini", "Thumbs.db"];

#[derive(Clone, Debug)]
pub struct Tree {
    /// As the user would type it. Inside a zip, that is the zip's path and then the entry's.
    pub path: PathBuf,
    pub kind: Kind,
    store: Store,
}

#[derive(Clone, Debug)]
enum Store {
    Disk,
    Zip(Arc<Archive>, PathBuf),
    /// A folder that we have put together.
    Gathered(Arc<Children>),
}

pub type Children = BTreeMap<OsString, Tree>;

impl Tree {
    /// Opens `path`, following it if it is a link. A broken link stays a link.
    pub fn open(path: &Path) -> Result<Self> {
        let metadata = path.metadata().or_else(|_| path.symlink_metadata());
        let metadata = metadata.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self::on_disk(path.to_owned(), metadata.file_type()))
    }

    /// A folder called `path` that holds `children`, wherever they are.
    pub fn gather(path: PathBuf, children: Children) -> Self {
        Self { path, kind: Kind::Folder, store: Store::Gathered(children.into()) }
    }

    fn on_disk(path: PathBuf, file_type: FileType) -> Self {
        let kind = if file_type.is_dir() {
            Kind::Folder
        } else if file_type.is_file() {
            Kind::File
        } else {
            Kind::Link
        };
        Self { path, kind, store: Store::Disk }
    }

    /// The target, if this is a link on disk. Anything else is returned as it is.
    pub fn followed(self) -> Self {
        let is_link = self.kind == Kind::Link && matches!(self.store, Store::Disk);
        if is_link { Self::open(&self.path).unwrap_or(self) } else { self }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_zip(&self) -> bool {
        self.kind == Kind::File
            && self.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"))
    }

    pub fn is_packed(&self) -> bool {
        self.kind == Kind::Folder || self.is_zip()
    }

    /// A zip as a folder, and anything else as it is.
    pub fn unzipped(&self, opened: &mut Opened) -> Result<Self> {
        if !self.is_zip() {
            return Ok(self.clone());
        }
        let archive = self.open_archive(opened).with_context(|| self.cannot_read())?;
        let store = Store::Zip(archive.into(), PathBuf::new());
        Ok(Self { path: self.path.clone(), kind: Kind::Folder, store })
    }

    fn open_archive(&self, opened: &mut Opened) -> Result<Archive> {
        match &self.store {
            Store::Zip(outer, path) => outer.open_inner(path, opened),
            _ => Archive::open(File::open(&self.path)?, opened),
        }
    }

    /// What a folder holds, without hidden files and those that file managers create.
    pub fn children(&self) -> Result<Children> {
        if self.kind != Kind::Folder {
            return Ok(Children::new());
        }
        let mut children = match &self.store {
            Store::Disk => self
                .children_on_disk()
                .with_context(|| format!("cannot read the folder {}", self.path.display()))?,
            Store::Zip(archive, folder) => self.children_in_zip(archive, folder),
            Store::Gathered(children) => Children::clone(children),
        };
        children.retain(|name, _| !is_ignored(name));
        Ok(children)
    }

    fn children_on_disk(&self) -> Result<Children> {
        let mut children = Children::new();
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            children.insert(entry.file_name(), Self::on_disk(entry.path(), entry.file_type()?));
        }
        Ok(children)
    }

    fn children_in_zip(&self, archive: &Archive, folder: &Path) -> Children {
        let paths = archive.below(folder).map(|(path, _)| path);
        let mut names = Vec::from_iter(paths.filter_map(|path| path.iter().next()));
        names.dedup();
        let mut children = Children::new();
        for name in names {
            if let Ok(Some(child)) = self.child(name) {
                children.insert(name.to_owned(), child);
            }
        }
        children
    }

    fn child(&self, name: &OsStr) -> Result<Option<Self>> {
        if self.kind != Kind::Folder {
            return Ok(None);
        }
        let path = self.path.join(name);
        match &self.store {
            Store::Disk => match path.symlink_metadata() {
                Ok(metadata) => Ok(Some(Self::on_disk(path, metadata.file_type()))),
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
                Err(error) => bail!("cannot read {}: {error}", path.display()),
            },
            Store::Zip(archive, folder) => {
                let inside = folder.join(name);
                let kind = match archive.below(&inside).next() {
                    None => return Ok(None),
                    Some((rest, kind)) if rest == Path::new("") => kind,
                    // A zip may list a folder's files and have no entry for the folder.
                    Some(_) => Kind::Folder,
                };
                Ok(Some(Self { path, kind, store: Store::Zip(Arc::clone(archive), inside) }))
            }
            Store::Gathered(children) => Ok(children.get(name).cloned()),
        }
    }

    /// What is at `path` below this folder, if anything is.
    pub fn get(&self, path: impl AsRef<Path>) -> Result<Option<Self>> {
        let mut found = self.clone();
        for name in path.as_ref() {
            let Some(child) = found.child(name)? else { return Ok(None) };
            found = child;
        }
        Ok(Some(found))
    }

    /// Passes the file at `path` to `read`, which must limit how much it reads. `None` if there is
    /// no such file.
    pub fn read<T>(
        &self,
        path: impl AsRef<Path>,
        read: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.get(path)? {
            Some(file) if file.kind == Kind::File => {
                let value = file.read_contents(read).with_context(|| file.cannot_read())?;
                Ok(Some(value))
            }
            _ => Ok(None),
        }
    }

    fn read_contents<T>(&self, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        match &self.store {
            Store::Zip(archive, inside) => archive.read(inside, read),
            _ => read(&mut File::open(&self.path)?),
        }
    }

    fn cannot_read(&self) -> String {
        format!("cannot read {}", self.path.display())
    }
}

fn is_ignored(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || IGNORED_NAMES.iter().any(|ignored| name == *ignored)
}
