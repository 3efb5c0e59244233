//! Where the name of an output really leads.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::os::platform;

/// As many as Linux follows.
const MAX_SYMLINKS: usize = 40;

/// Where the links at the end of `given` lead. A name such as `/dev/fd/1` is not followed further.
pub fn follow_links(given: &Path) -> PathBuf {
    let mut path = given.to_owned();
    for _ in 0..MAX_SYMLINKS {
        match fs::read_link(&path) {
            Ok(link) if platform::descriptor_named(&path).is_none() => {
                path = folder_of(&path).join(link);
            }
            _ => break,
        }
    }
    path
}

pub fn is_stdout(path: &Path) -> bool {
    path == Path::new("-") || platform::descriptor_named(&follow_links(path)) == Some(1)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The absolute path with no links and no `..`, even if its last parts do not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let path = follow_links(path);
    let mut real = PathBuf::new();
    for part in std::path::absolute(&path).unwrap_or(path).components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = real.canonicalize().unwrap_or(real);
        }
    }
    real
}
