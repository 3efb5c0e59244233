//! Reading what a program printed, which may be far too long to show.

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use super::sanitizer::MemoryError;
use crate::os::bounded::{self, open_regular};

/// The first and last lines of a log.
pub fn read_log(path: &Path) -> String {
    open_regular(path).and_then(both_ends).unwrap_or_default()
}

/// The first and last lines of a text.
pub fn both_ends(mut file: impl Read + Seek) -> Option<String> {
    const BYTES: u64 = 2000;
    const LINES: usize = 7;
    let length = file.seek(SeekFrom::End(0)).ok()?;
    file.rewind().ok()?;
    let (mut bytes, _) = bounded::read(&mut file, BYTES).ok()?;
    if length > 2 * BYTES {
        bytes.extend(b"\n...\n");
    }
    // In a short file, the end must not overlap the bytes that were read already.
    let end_offset = length.saturating_sub(BYTES).max(BYTES);
    file.seek(SeekFrom::Start(end_offset)).ok()?;
    let (end, _) = bounded::read(file, BYTES).ok()?;
    bytes.extend(end);
    let text = String::from_utf8_lossy(&bytes);
    let mut lines: Vec<_> = text.trim_end().lines().collect();
    if lines.len() > 2 * LINES + 1 {
        lines.splice(LINES..lines.len() - LINES, ["..."]);
    }
    Some(lines.join("\n"))
}

/// The first report of a sanitizer or valgrind in a log, however much else is in it.
pub fn read_memory_error(path: &Path) -> Option<MemoryError> {
    let lines = BufReader::new(open_regular(path)?).split(b'\n').map_while(Result::ok);
    MemoryError::find(lines.map(|line| String::from_utf8_lossy(&line).into_owned()))
}
