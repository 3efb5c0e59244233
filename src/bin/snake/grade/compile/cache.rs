//! What earlier runs have built, in the user's cache folder.
//!
//! An entry is named by the hash of all that it was made from, and is renamed into place whole, so
//! runs at the same time need no lock. Whatever goes wrong here only costs the time to build again.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::SystemTime;

use anyhow::Result;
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

    fn file_name(self) -> String {
        self.0.iter().map(|byte| format!("{byte:02x}")).collect()
    }

    fn from_file_name(name: &OsStr) -> Option<Self> {
        let digits = name.to_str()?;
        let mut key = Self::default();
        for (index, byte) in key.0.iter_mut().enumerate() {
            *byte = u8::from_str_radix(digits.get(2 * index..2 * index + 2)?, 16).ok()?;
        }
        (key.file_name() == digits).then_some(key)
    }

    /// The first bytes of an entry's file. A file that is damaged, renamed or not ours lacks them.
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
        let folders = etcetera::choose_base_strategy().ok();
        let folder = folders.map(|folders| folders.cache_dir().join("snek-cli"));
        Self { folder, ..Self::default() }
    }

    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let folder = self.folder.as_ref()?;
        let payload = read_entry(folder, key)?;
        // The entries that were used longest ago are removed first.
        let entry = File::open(folder.join(key.file_name()));
        let _ = entry.and_then(|file| file.set_modified(SystemTime::now()));
        postcard::from_bytes(&payload).ok()
    }

    pub fn put(&self, key: Key, value: &impl Serialize) {
        if let Some(folder) = &self.folder {
            let _ = write_entry(folder, key, value);
            if self.new_entries.fetch_add(1, Relaxed).is_multiple_of(ENTRIES_BETWEEN_CUTS) {
                let _ = cut_to(MAX_BYTES, folder);
            }
        }
    }
}

/// The payload, if the file named for `key` has the right seal.
fn read_entry(folder: &Path, key: Key) -> Option<Vec<u8>> {
    let bytes = bounded::read_file(&folder.join(key.file_name()), MAX_ENTRY_BYTES)?;
    let (seal, payload) = bytes.split_first_chunk()?;
    (*seal == key.seal(payload)).then(|| payload.to_vec())
}

/// An entry holds a student's work, and only its owner can read it.
fn write_entry(folder: &Path, key: Key, value: &impl Serialize) -> Result<()> {
    let payload = postcard::to_stdvec(value)?;
    let bytes = [&key.seal(&payload)[..], &payload].concat();
    if bytes.len() as u64 <= MAX_ENTRY_BYTES {
        platform::create_private_folders(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(&bytes)?;
        file.persist(folder.join(key.file_name()))?;
    }
    Ok(())
}

/// Removes the oldest entries of `folder`, until the rest take at most `max_bytes`.
fn cut_to(max_bytes: u64, folder: &Path) -> Result<()> {
    let mut entries = Vec::new();
    for file in fs::read_dir(folder)?.flatten() {
        if let Some(key) = Key::from_file_name(&file.file_name())
            && let Ok(about) = file.metadata()
        {
            entries.push((about.modified()?, about.len(), key));
        }
    }
    entries.sort_by_key(|&(used, ..)| Reverse(used));
    let mut bytes = 0;
    for (_, size, key) in entries {
        bytes += size;
        // The folder may hold the user's own files, and only the seal shows that a file is ours.
        if bytes > max_bytes && read_entry(folder, key).is_some() {
            let _ = fs::remove_file(folder.join(key.file_name()));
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
        let paths = keys.map(|key| folder.path().join(key.file_name()));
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

    #[test]
    fn only_our_own_entries_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: Some(folder.path().into()), ..Cache::default() };
        cache.put(Key::of(&0).unwrap(), &0);
        let foreign = [Key::of(&1).unwrap().file_name(), "thesis.pdf".to_owned()];
        for name in &foreign {
            fs::write(folder.path().join(name), [7; 100]).unwrap();
        }
        cut_to(0, folder.path()).unwrap();
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
        assert!(foreign.iter().all(|name| folder.path().join(name).exists()));
    }
}
