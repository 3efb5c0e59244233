//! A folder or a zip, seen in the same way. Paths start from its top.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::archive::Archive;
use super::roster::{self, Roster};
use crate::grade::source::{NoProject, Sources, is_hidden};

#[derive(Clone)]
pub struct Tree {
    pub path: PathBuf,
    archive: Option<Arc<Archive>>,
}

impl Tree {
    pub fn open(path: &Path) -> Result<Self> {
        let archive = path.is_file().then(|| Archive::open(path).map(Arc::new)).transpose();
        let archive = archive.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path: path.to_owned(), archive })
    }

    /// Links are left out, because one in a submission could lead to another student's code.
    pub fn subfolders(&self, inside: &Path) -> BTreeSet<OsString> {
        let mut names: BTreeSet<_> = match &self.archive {
            Some(archive) => {
                let folders = archive.files_in(inside).filter_map(|it| it.parent()?.iter().next());
                folders.map(OsString::from).collect()
            }
            None => {
                let entries = fs::read_dir(self.path.join(inside)).into_iter().flatten().flatten();
                let folders = entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_dir()));
                folders.map(|entry| entry.file_name()).collect()
            }
        };
        names.retain(|name| !is_hidden(name));
        names
    }

    /// The roster in the folder `inside`, if that is an export.
    pub fn roster(&self, inside: &Path) -> Result<Option<Roster>> {
        let file = inside.join(roster::FILE_NAME);
        let path = self.path.join(&file);
        let roster = match &self.archive {
            Some(archive) if archive.has(&file) => archive.read(&file, |text| roster::read(text)),
            None if path.symlink_metadata().is_ok_and(|about| about.is_file()) => {
                File::open(&path).map_err(Into::into).and_then(roster::read)
            }
            _ => return Ok(None),
        };
        roster.map(Some).with_context(|| format!("cannot read {}", path.display()))
    }

    /// The project in the folder `inside`. A roster may name one that is missing, or is a link.
    pub fn sources(&self, inside: &Path) -> Result<Sources> {
        let folder = self.path.join(inside);
        match &self.archive {
            Some(archive) => archive.sources(inside),
            None if folder.is_symlink() || !folder.exists() => Err(NoProject.into()),
            None => Sources::read(&folder),
        }
    }
}
