//! A zip. It is never unpacked: the few files that are wanted are read into memory, so nothing in
//! it can decide where we write.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use zip::ZipArchive;

const MAX_BYTES: u64 = 8 << 30;
const MAX_ENTRIES: usize = 2_000_000;

/// Something about what was handed in keeps it from being graded. Any other error is our trouble.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadSubmission(pub String);

fn bad(cause: impl std::fmt::Display) -> BadSubmission {
    BadSubmission(format!("{cause:#}"))
}

#[derive(Debug)]
pub struct Archive {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// The number of each plain file's entry. Links, and paths that lead outside, are left out.
    files: BTreeMap<PathBuf, usize>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        let is_small = file.metadata()?.len() <= MAX_BYTES;
        ensure!(is_small, bad(format!("it is over {} GiB", MAX_BYTES >> 30)));
        let zip = ZipArchive::new(BufReader::new(file)).map_err(bad)?;
        ensure!(zip.len() <= MAX_ENTRIES, bad(format!("it has over {MAX_ENTRIES} entries")));
        let mut files = BTreeMap::new();
        for number in 0..zip.len() {
            let entry = zip.by_index_data(number).map_err(bad)?;
            files.extend(entry.enclosed_name().filter(|_| entry.is_file()).zip(Some(number)));
        }
        Ok(Self { zip: Mutex::new(zip), files })
    }

    /// The files below `folder`, by their paths from there.
    pub fn files_in<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let paths = self.files.range(folder.to_owned()..).map(|(path, _)| path);
        paths.map_while(move |path| path.strip_prefix(folder).ok())
    }

    /// Lends a file to `read`, which must bound how much it takes: a stated size may be a lie.
    pub fn read<T>(
        &self,
        path: &Path,
        read: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(&number) = self.files.get(path) else { return Ok(None) };
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Some(read(&mut zip.by_index(number).map_err(bad)?).map_err(bad)?))
    }
}
