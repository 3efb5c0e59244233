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

/// The start of a log, where a memory checker names the first error, and its end.
pub fn both_ends(path: &Path) -> Option<String> {
    const BYTES: u64 = 2000;
    const LINES: usize = 7;
    let mut file = open_regular(path)?;
    let mut bytes = Vec::new();
    file.by_ref().take(BYTES).read_to_end(&mut bytes).ok()?;
    if file.metadata().ok()?.len() > 2 * BYTES {
        bytes.extend(b"\n...\n");
        file.seek(SeekFrom::End(-(BYTES as i64))).ok()?;
    }
    file.take(BYTES).read_to_end(&mut bytes).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let mut lines: Vec<_> = text.trim_end().lines().collect();
    if lines.len() > 2 * LINES + 1 {
        lines.splice(LINES..lines.len() - LINES, ["..."]);
    }
    Some(lines.join("\n"))
}
