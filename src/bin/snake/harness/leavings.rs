//! Reading the files that a program left, which may be missing, huge or no files at all.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

/// Opens `path` only if it is a regular file: opening a FIFO would wait for ever.
fn open_regular(path: &Path) -> Option<File> {
    path.is_file().then(|| File::open(path).ok())?
}

pub fn read_output(path: &Path, cap: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    open_regular(path)?.take(cap).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

pub fn last_lines(path: &Path) -> Option<String> {
    const BYTES: u64 = 2000;
    const LINES: usize = 12;
    let mut file = open_regular(path)?;
    file.seek(SeekFrom::Start(
        file.metadata().ok()?.len().saturating_sub(BYTES),
    ))
    .ok()?;
    let mut bytes = Vec::new();
    file.take(BYTES).read_to_end(&mut bytes).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<_> = text.trim_end().lines().collect();
    Some(lines[lines.len().saturating_sub(LINES)..].join("\n"))
}
