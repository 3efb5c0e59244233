//! Reading a zip. The few files that we need are read into memory and never unpacked, so a path in
//! the zip cannot make us write anywhere.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

const MAX_BYTES: u64 = 8 << 30;
const MAX_ENTRIES: usize = 2_000_000;
const MAX_ZIPS: usize = 16;
/// A zip inside a zip has to be copied to a temporary file.
const MAX_INNER_BYTES: u64 = 256 << 20;

/// Why a submission cannot be graded. Any other type of error is the grader's fault.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadSubmission(pub String);

impl BadSubmission {
    pub fn huge_variables() -> Self {
        Self("the global and static variables are too large for the program to be built".into())
    }
}

fn bad(cause: impl std::fmt::Display) -> BadSubmission {
    BadSubmission(format!("{cause:#}"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A link, or anything else that is never read.
    Link,
}

/// What one search has opened so far. The limits hold for all its zips together.
#[derive(Default)]
pub struct Opened {
    zips: usize,
    entries: usize,
    inner_bytes: u64,
}

#[derive(Debug)]
pub struct Archive {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// Each entry's kind and index. Entries whose paths lead outside the zip are left out.
    entries: BTreeMap<PathBuf, (Kind, usize)>,
}

impl Archive {
    pub fn open(file: File, opened: &mut Opened) -> Result<Self> {
        opened.zips += 1;
        ensure!(opened.zips <= MAX_ZIPS, bad(format!("there are over {MAX_ZIPS} zips")));
        let is_small = file.metadata()?.len() <= MAX_BYTES;
        ensure!(is_small, bad(format!("it is over {} GiB", MAX_BYTES >> 30)));
        let zip = ZipArchive::new(BufReader::new(file)).map_err(bad)?;
        opened.entries += zip.len();
        ensure!(opened.entries <= MAX_ENTRIES, bad(format!("it has over {MAX_ENTRIES} entries")));
        let mut entries = BTreeMap::new();
        for number in 0..zip.len() {
            let entry = zip.by_index_data(number).map_err(bad)?;
            let Some(path) = entry.enclosed_name() else { continue };
            let kind = if entry.is_dir() {
                Kind::Folder
            } else if entry.is_file() {
                Kind::File
            } else {
                Kind::Link
            };
            entries.insert(path, (kind, number));
        }
        Ok(Self { zip: Mutex::new(zip), entries })
    }

    /// Opens the zip at `path` in this one.
    pub fn open_inner(&self, path: &Path, opened: &mut Opened) -> Result<Self> {
        const NO_ROOM: &str = "cannot copy it to a temporary file";
        let mut copy = tempfile::tempfile().context(NO_ROOM)?;
        let room = (MAX_INNER_BYTES + 1).saturating_sub(opened.inner_bytes);
        // `read` blames the submission for any error, which is right for a damaged entry. An error
        // of the system, such as a full disk, is not its fault, and so is passed out inside `Ok`.
        let copied = self.read(path, |inner| match io::copy(&mut inner.take(room), &mut copy) {
            Err(error) if error.raw_os_error().is_none() => Err(error.into()),
            copied => Ok(copied),
        })?;
        opened.inner_bytes += copied.context(NO_ROOM)?;
        let too_large = format!("zips inside a zip may have {} MiB", MAX_INNER_BYTES >> 20);
        ensure!(opened.inner_bytes <= MAX_INNER_BYTES, bad(too_large));
        Self::open(copy, opened)
    }

    /// The entries at `folder` and below it, with their paths relative to `folder`.
    pub fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = (&'a Path, Kind)> {
        let entries = self.entries.range(folder.to_owned()..);
        entries.map_while(move |(path, (kind, _))| Some((path.strip_prefix(folder).ok()?, *kind)))
    }

    /// Passes a file to `read`, which must limit how much it reads: a zip can state a false size.
    pub fn read<T>(&self, path: &Path, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
        let &(_, number) = self.entries.get(path).context("there is no such file")?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(read(&mut zip.by_index(number).map_err(bad)?).map_err(bad)?)
    }
}
