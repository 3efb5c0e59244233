//! What earlier runs have built, in the user's cache folder.
//!
//! An entry is named by the hash of all that it was made from, and is renamed into place whole, so
//! runs at the same time need no lock. Whatever goes wrong here only costs the time to build again.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::SystemTime;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::os::{bounded, platform};

const MAX_BYTES: u64 = 64 << 20;
const MAX_ENTRY_BYTES: u64 = 16 << 20;
/// The folder is cut to size at a run's first new entry, and again after each so many.
const ENTRIES_BETWEEN_CUTS: usize = 64;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Key([u8; 32]);

impl Key {
    pub fn of(inputs: &impl Serialize) -> Result<Self> {
        Ok(Self(Sha256::digest(postcard::to_stdvec(inputs)?).into()))
    }

    /// Starts an entry's file. It shows damage, and an entry under another's name.
    fn seal(self, payload: &[u8]) -> [u8; 32] {
        Sha256::new().chain_update(self.0).chain_update(payload).finalize().into()
    }
}

/// The default one keeps nothing.
#[derive(Default)]
pub struct Cache {
    folder: Option<PathBuf>,
    new_entries: AtomicUsize,
}

impl Cache {
    pub fn of_user() -> Self {
        let folder =
            etcetera::choose_base_strategy().ok().map(|it| it.cache_dir().join("snek-cli"));
        Self { folder, ..Self::default() }
    }

    fn path(&self, key: Key) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(String::from_iter(key.0.map(|it| format!("{it:02x}")))))
    }

    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let path = self.path(key)?;
        let bytes = bounded::read_file(&path, MAX_ENTRY_BYTES)?;
        let (_, payload) =
            bytes.split_first_chunk().filter(|(seal, rest)| **seal == key.seal(rest))?;
        // The entries that were used longest ago go first.
        let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
        postcard::from_bytes(payload).ok()
    }

    pub fn put(&self, key: Key, value: &impl Serialize) {
        let _ = self.try_to_put(key, value);
    }

    fn try_to_put(&self, key: Key, value: &impl Serialize) -> Result<()> {
        let (folder, path) =
            self.folder.as_ref().zip(self.path(key)).context("there is no cache")?;
        let payload = postcard::to_stdvec(value)?;
        if (payload.len() as u64) < MAX_ENTRY_BYTES {
            fs::create_dir_all(folder)?;
            // It holds students' work.
            platform::try_to_set_mode(folder, 0o700);
            let mut file = NamedTempFile::new_in(folder)?;
            file.write_all(&[&key.seal(&payload)[..], &payload].concat())?;
            file.persist(path)?;
        }
        if self.new_entries.fetch_add(1, Relaxed).is_multiple_of(ENTRIES_BETWEEN_CUTS) {
            cut_to(MAX_BYTES, folder)?;
        }
        Ok(())
    }
}

/// Removes the oldest files of `folder`, until the rest take at most `max_bytes`.
fn cut_to(max_bytes: u64, folder: &Path) -> Result<()> {
    let about = |entry: fs::DirEntry| {
        let about = entry.metadata().ok()?;
        Some((about.modified().ok()?, about.len(), entry.path()))
    };
    let mut files = Vec::from_iter(fs::read_dir(folder)?.flatten().filter_map(about));
    files.sort();
    let mut bytes = 0;
    for (_, size, path) in files.into_iter().rev() {
        bytes += size;
        if bytes > max_bytes {
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_entries_used_longest_ago_go_and_damaged_ones_are_missing() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: Some(folder.path().into()), ..Cache::default() };
        let keys = [0, 1, 2].map(|number| Key::of(&number).unwrap());
        let paths = keys.map(|key| cache.path(key).unwrap());
        for (number, (key, path)) in (0..).zip(keys.iter().zip(&paths)) {
            cache.put(*key, &(number as u8));
            let time = SystemTime::UNIX_EPOCH + Duration::from_secs(number);
            File::open(path).unwrap().set_modified(time).unwrap();
        }
        assert_eq!(cache.get(keys[0]), Some(0_u8));
        cut_to(2 * 33, folder.path()).unwrap();
        assert_eq!(keys.map(|key| cache.get::<u8>(key)), [Some(0), None, Some(2)]);

        fs::copy(&paths[0], &paths[1]).unwrap();
        fs::write(&paths[2], [&fs::read(&paths[2]).unwrap()[..32], &[7]].concat()).unwrap();
        assert_eq!(keys.map(|key| cache.get::<u8>(key)), [Some(0), None, None]);
    }
}
