//! Reading what someone else wrote, which may be huge or endless.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The first `limit` bytes of `reader`, and whether there were more.
pub fn read(reader: impl Read, limit: u64) -> io::Result<(Vec<u8>, bool)> {
    let mut bytes = Vec::new();
    reader.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    let is_cut = bytes.len() as u64 > limit;
    if is_cut {
        bytes.pop();
    }
    Ok((bytes, is_cut))
}

/// The first `limit` bytes of a file that a process left, if it is a readable, regular file.
pub fn read_file(path: &Path, limit: u64) -> Option<Vec<u8>> {
    let file = open_regular(path)?;
    let mut bytes = Vec::new();
    // The file may be a huge board, for which a buffer that doubles would be too large.
    bytes.try_reserve_exact(file.metadata().ok()?.len().min(limit) as usize).ok()?;
    file.take(limit).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// Opens `path` only if it is a regular file. A FIFO would block for ever, and a link could lead to
/// a file that the process itself may not read.
pub fn open_regular(path: &Path) -> Option<File> {
    if path.symlink_metadata().ok()?.is_file() { File::open(path).ok() } else { None }
}
