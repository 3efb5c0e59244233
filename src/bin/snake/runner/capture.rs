//! Reading the files that a program left, which may be missing, huge or no files at all.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use snake::judge::memory::MemoryError;

/// Opens `path` only if it is a regular file. A FIFO would wait for ever, and a link could lead to
/// a file that the program itself may not read.
fn open_regular(path: &Path) -> Option<File> {
    path.symlink_metadata().ok()?.is_file().then(|| File::open(path).ok())?
}

pub fn read_output(path: &Path, cap: u64) -> Option<Vec<u8>> {
    let (file, mut bytes) = (open_regular(path)?, Vec::new());
    bytes.try_reserve_exact(file.metadata().ok()?.len().min(cap) as usize).ok()?;
    file.take(cap).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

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
    let mut bytes = Vec::new();
    file.by_ref().take(BYTES).read_to_end(&mut bytes).ok()?;
    if length > 2 * BYTES {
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

/// The first report of a sanitizer or valgrind in a log, however much else is in it.
pub fn read_memory_error(path: &Path) -> Option<MemoryError> {
    let lines = BufReader::new(open_regular(path)?).split(b'\n').map_while(Result::ok);
    MemoryError::find(lines.map(|line| String::from_utf8_lossy(&line).into_owned()))
}
