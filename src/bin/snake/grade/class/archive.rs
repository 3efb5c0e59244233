//! A zip of submissions. It is never unpacked: the few files that are wanted are read into memory,
//! so nothing in it can decide where we write.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use crate::grade::source::{Sources, read_source};

const MAX_BYTES: u64 = 8 << 30;
const MAX_ENTRIES: usize = 2_000_000;

pub struct Archive {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// The number of each plain file's entry. Links, and paths that lead outside, are left out.
    files: BTreeMap<PathBuf, usize>,
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path)?;
        ensure!(file.metadata()?.len() <= MAX_BYTES, "it is over {} GiB", MAX_BYTES >> 30);
        let zip = ZipArchive::new(BufReader::new(file))?;
        ensure!(zip.len() <= MAX_ENTRIES, "it has over {MAX_ENTRIES} entries");
        let mut files = BTreeMap::new();
        for number in 0..zip.len() {
            let entry = zip.by_index_data(number)?;
            files.extend(entry.enclosed_name().filter(|_| entry.is_file()).zip(Some(number)));
        }
        Ok(Self { zip: Mutex::new(zip), files })
    }

    pub fn has(&self, file: &Path) -> bool {
        self.files.contains_key(file)
    }

    /// The files below `folder`, by their paths from there.
    pub fn files_in<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let paths = self.files.range(folder.to_owned()..).map(|(path, _)| path);
        paths.map_while(move |path| path.strip_prefix(folder).ok())
    }

    /// The project in `folder`.
    pub fn sources(&self, folder: &Path) -> Result<Sources> {
        let read = |path: &Path| self.read(&folder.join(path), |file| read_source(file));
        Sources::among(folder, self.files_in(folder), read)
    }

    /// Lends a file to `read`, which must bound how much it takes: a stated size may be a lie.
    pub fn read<T>(&self, path: &Path, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        let number = *self.files.get(path).context("it is not in the archive")?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        read(&mut zip.by_index(number)?)
    }
}
