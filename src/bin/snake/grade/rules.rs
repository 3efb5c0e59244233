//! The course's rules that are not about results: given files stay as they are, and the board is
//! read with `fgets`.

use md5::{Digest, Md5};

use super::bug::{Bug, BuildFault};
use super::compile::Project;
use super::course::{Function, files};
use super::source::Sources;

/// The course's list has about 50 files, of a megabyte at most.
const MAX_SUMS: usize = 200;
const MAX_FILE_BYTES: u64 = 16 << 20;

const OTHER_READERS: [&str; 8] =
    ["fgetc", "getc", "getchar", "getline", "getdelim", "fread", "fscanf", "getc_unlocked"];

/// The rules that the project breaks.
pub fn broken(project: &Project<'_>) -> Vec<Bug> {
    changed_files(project.sources).into_iter().chain(reads_without_fgets(project)).collect()
}

/// Compares the given files with the sums in the student's own copy of the course's script. That
/// script is only read, and never run.
fn changed_files(sources: &Sources) -> Option<Bug> {
    let script = sources.peek(files::HASH_SCRIPT)?;
    let mut changed = Vec::new();
    for (path, sum) in script.lines().filter_map(listed_sum).take(MAX_SUMS) {
        if let Ok(Some(bytes)) = sources.read(path, MAX_FILE_BYTES)
            && !course_sum(&bytes).eq_ignore_ascii_case(sum)
        {
            changed.push(sources.shown(path));
        }
    }
    (!changed.is_empty()).then(|| Bug::new(BuildFault::ChangedFiles(changed)))
}

/// The path and the sum in a line such as `"src/game.h": "4229f6...",`.
fn listed_sum(line: &str) -> Option<(&str, &str)> {
    if line.trim_start().starts_with('#') {
        return None;
    }
    let parts = Vec::from_iter(line.split(['"', '\'']));
    let [_, path, _, sum, _] = parts[..] else { return None };
    let is_sum = sum.len() == 32 && sum.bytes().all(|digit| digit.is_ascii_hexdigit());
    is_sum.then_some((path, sum))
}

/// The MD5 sum in hexadecimal, with each CRLF read as LF.
fn course_sum(bytes: &[u8]) -> String {
    let mut hasher = Md5::new();
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(start) => hasher.update([start, b"\n"].concat()),
            None => hasher.update(line),
        }
    }
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The course requires `fgets` only in the editions that have `read_line`.
fn reads_without_fgets(project: &Project<'_>) -> Option<Bug> {
    if !project.interface.has_read_line {
        return None;
    }
    let reader =
        if project.is_written(Function::Load) { Function::Load } else { Function::ReadLine };
    let functions = project.code.with_callees(&project.name(reader));
    if functions.iter().any(|function| function.uses.contains_key("fgets")) {
        return None;
    }
    let (name, place) = functions.iter().find_map(|function| {
        let name = OTHER_READERS.into_iter().find(|&name| function.uses.contains_key(name))?;
        Some((name, project.sources.place(&function.file, function.uses[name])))
    })?;
    Some(Bug::new(BuildFault::NoFgets(name)).at(place))
}
