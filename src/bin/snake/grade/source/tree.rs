//! A folder or a zip, seen in the same way. Paths start from its top.
//!
//! Links below the top are never followed, because one could lead to another student's code.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::archive::Archive;

#[derive(Clone, Debug)]
pub struct Tree {
    pub path: PathBuf,
    archive: Option<Arc<Archive>>,
}

/// The names in a folder, without those that belong to tools.
#[derive(Default)]
pub struct Listing {
    pub files: BTreeSet<OsString>,
    pub folders: BTreeSet<OsString>,
}

impl Tree {
    pub fn open(path: &Path) -> Result<Self> {
        let archive = path.is_file().then(|| Archive::open(path).map(Arc::new)).transpose();
        let archive = archive.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path: path.to_owned(), archive })
    }

    /// A folder that is missing is empty.
    pub fn list(&self, folder: &Path) -> Result<Listing> {
        let mut listing = Listing::default();
        if let Some(archive) = &self.archive {
            for path in archive.files_in(folder) {
                let is_file = path.iter().count() == 1;
                let names = if is_file { &mut listing.files } else { &mut listing.folders };
                names.extend(path.iter().next().map(OsString::from));
            }
        } else {
            self.list_on_disk(folder, &mut listing)
                .with_context(|| format!("cannot read the folder {}", self.shown(folder)))?;
        }
        for names in [&mut listing.files, &mut listing.folders] {
            names.retain(|name| !name.as_encoded_bytes().starts_with(b".") && name != "__MACOSX");
        }
        Ok(listing)
    }

    fn list_on_disk(&self, folder: &Path, listing: &mut Listing) -> io::Result<()> {
        if self.file_type(folder)?.is_some_and(|it| it.is_dir()) {
            for entry in fs::read_dir(self.path.join(folder))? {
                let entry = entry?;
                if entry.file_type()?.is_dir() {
                    listing.folders.insert(entry.file_name());
                } else if entry.file_type()?.is_file() {
                    listing.files.insert(entry.file_name());
                }
            }
        }
        Ok(())
    }

    /// Lends a file to `read`, which must bound how much it takes. `None` if there is no such file.
    pub fn read<T>(
        &self,
        file: &Path,
        read: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<Option<T>> {
        let attempt = || match &self.archive {
            Some(archive) => archive.read(file, read),
            None if self.file_type(file)?.is_some_and(|it| it.is_file()) => {
                read(&mut File::open(self.path.join(file))?).map(Some)
            }
            None => Ok(None),
        };
        attempt().with_context(|| format!("cannot read {}", self.shown(file)))
    }

    /// What is at `path` on disk. `None` if nothing is, or if the way there leads through a link.
    fn file_type(&self, path: &Path) -> io::Result<Option<fs::FileType>> {
        let (mut so_far, mut found) = (self.path.clone(), self.path.metadata()?.file_type());
        for part in path {
            if !found.is_dir() {
                return Ok(None);
            }
            so_far.push(part);
            match so_far.symlink_metadata() {
                Ok(about) => found = about.file_type(),
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                Err(error) => return Err(error),
            }
        }
        Ok(Some(found))
    }

    /// A path as the user would type it.
    pub fn shown(&self, path: &Path) -> String {
        PathBuf::from_iter(self.path.components().chain(path.components())).display().to_string()
    }
}
