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

/// What file managers leave, besides names that start with a dot.
const LITTER: [&str; 3] = ["__MACOSX", "desktop.ini", "Thumbs.db"];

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
    /// What is at `path`, which may itself be a link. One that leads nowhere stays a link.
    pub fn open(path: &Path) -> Result<Self> {
        let about = path.metadata().or_else(|_| path.symlink_metadata());
        let about = about.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self::on_disk(path.to_owned(), about.file_type()))
    }

    /// A folder called `path` that holds `children`, wherever they are.
    pub fn gather(path: PathBuf, children: Children) -> Self {
        Self { path, kind: Kind::Folder, store: Store::Gathered(children.into()) }
    }

    fn on_disk(path: PathBuf, file_type: FileType) -> Self {
        let kind = match file_type.is_dir() {
            true => Kind::Folder,
            false if file_type.is_file() => Kind::File,
            false => Kind::Link,
        };
        Self { path, kind, store: Store::Disk }
    }

    /// What a link on disk leads to, or else this itself.
    pub fn followed(self) -> Self {
        let is_link = self.kind == Kind::Link && matches!(self.store, Store::Disk);
        is_link.then(|| Self::open(&self.path).ok()).flatten().unwrap_or(self)
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_zip(&self) -> bool {
        self.kind == Kind::File
            && self.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"))
    }

    /// A zip as a folder, and anything else as it is.
    pub fn unzipped(&self, opened: &mut Opened) -> Result<Self> {
        let archive = match &self.store {
            _ if !self.is_zip() => return Ok(self.clone()),
            Store::Zip(outer, path) => outer.open_inner(path, opened),
            _ => {
                File::open(&self.path).map_err(Into::into).and_then(|it| Archive::open(it, opened))
            }
        };
        let archive = archive.with_context(|| format!("cannot read {}", self.path.display()))?;
        let store = Store::Zip(archive.into(), PathBuf::new());
        Ok(Self { path: self.path.clone(), kind: Kind::Folder, store })
    }

    /// What a folder holds, without what belongs to tools.
    pub fn children(&self) -> Result<Children> {
        let mut children = match &self.store {
            _ if self.kind != Kind::Folder => Children::new(),
            Store::Disk => self
                .children_on_disk()
                .with_context(|| format!("cannot read the folder {}", self.path.display()))?,
            Store::Zip(archive, folder) => {
                let mut names =
                    Vec::from_iter(archive.below(folder).flat_map(|it| it.0.iter().next()));
                names.dedup();
                let child = |name: &OsStr| Some((name.into(), self.child(name).ok()??));
                names.into_iter().filter_map(child).collect()
            }
            Store::Gathered(children) => Children::clone(children),
        };
        children.retain(|name, _| {
            !name.as_encoded_bytes().starts_with(b".") && !LITTER.iter().any(|it| name == it)
        });
        Ok(children)
    }

    fn children_on_disk(&self) -> Result<Children> {
        let child = |entry: fs::DirEntry| {
            Ok((entry.file_name(), Self::on_disk(entry.path(), entry.file_type()?)))
        };
        fs::read_dir(&self.path)?.map(|entry| child(entry?)).collect()
    }

    fn child(&self, name: &OsStr) -> Result<Option<Self>> {
        let path = self.path.join(name);
        Ok(match &self.store {
            _ if self.kind != Kind::Folder => None,
            Store::Disk => match path.symlink_metadata() {
                Ok(about) => Some(Self::on_disk(path, about.file_type())),
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                Err(error) => bail!("cannot read {}: {error}", path.display()),
            },
            Store::Zip(archive, folder) => {
                let inside = folder.join(name);
                // A folder need not have an entry of its own.
                let first = archive.below(&inside).next();
                let kind = first
                    .map(|(rest, kind)| if rest == Path::new("") { kind } else { Kind::Folder });
                kind.map(|kind| Self { path, kind, store: Store::Zip(Arc::clone(archive), inside) })
            }
            Store::Gathered(children) => children.get(name).cloned(),
        })
    }

    /// What is at `path` below this folder, if anything is.
    pub fn get(&self, path: impl AsRef<Path>) -> Result<Option<Self>> {
        let step = |found: Option<Self>, name| found.map_or(Ok(None), |it| it.child(name));
        path.as_ref().iter().try_fold(Some(self.clone()), step)
    }

    /// Lends the file at `path` to `read`, which must bound how much it takes. `None` if there is no
    /// such file.
    pub fn read<T>(
        &self,
        path: impl AsRef<Path>,
        read: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(file) = self.get(path)?.filter(|it| it.kind == Kind::File) else {
            return Ok(None);
        };
        let result = match &file.store {
            Store::Zip(archive, inside) => archive.read(inside, read),
            _ => File::open(&file.path).map_err(Into::into).and_then(|mut it| read(&mut it)),
        };
        result.map(Some).with_context(|| format!("cannot read {}", file.path.display()))
    }
}
