//! Reading a running process's heap size, for this benchmark and that of a class.

use std::fs;

/// The anonymous memory that `process` holds now. `None` where there is no `/proc`.
pub fn anonymous_bytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
