//! The course's rules that are not about results: given files stay as they are, and the board is
//! read with `fgets`.

use std::collections::BTreeMap;

use md5::{Digest, Md5};

use super::bug::{Bug, BuildFault};
use super::compile::Project;
use super::course::{Function, files};
use super::source::{Sources, folder_of};

/// The course's list has about 50 files, of a megabyte at most.
const MAX_SUMS: usize = 200;
const MAX_FILE_BYTES: u64 = 16 << 20;

const OTHER_READERS: [&str; 8] =
    ["fgetc", "getc", "getchar", "getline", "getdelim", "fread", "fscanf", "getc_unlocked"];

/// The sums that the course's given files should have.
pub struct Sums {
    /// The folder of the game's source, where these sums were taken.
    home: String,
    /// By each file's path from the project's top.
    by_path: BTreeMap<String, String>,
}

impl Sums {
    /// Those in a project's copy of the course's script. That script is only read, and never run.
    pub fn listed_in(sources: &Sources) -> Self {
        let script = sources.peek(files::HASH_SCRIPT).unwrap_or_default();
        let listed = script.lines().filter_map(listed_sum).take(MAX_SUMS);
        let by_path = listed.map(|(path, sum)| (path.to_owned(), sum.to_owned())).collect();
        Self { home: folder_of(&sources.game).to_owned(), by_path }
    }

    /// Those of a starter's `given` files. If it has the course's script, that says which files count.
    pub fn of_starter<'a>(
        starter: &Sources,
        given: impl Iterator<Item = (String, &'a [u8])>,
    ) -> Self {
        let mut sums = Self::listed_in(starter);
        let has_list = !sums.by_path.is_empty();
        for (path, bytes) in given {
            if !has_list || sums.by_path.contains_key(&path) {
                sums.by_path.insert(path, course_sum(bytes));
            }
        }
        sums
    }

    fn changed_files(&self, sources: &Sources) -> Option<Bug> {
        let mut changed = Vec::new();
        for (path, sum) in &self.by_path {
            // A student may hand in the contents of `src` alone.
            let path = match path.strip_prefix(&self.home) {
                Some(name) if name.ends_with(".c") || name.ends_with(".h") => {
                    sources.beside_game(name)
                }
                _ => path.clone(),
            };
            if let Ok(Some(bytes)) = sources.read(&path, MAX_FILE_BYTES)
                && !course_sum(&bytes).eq_ignore_ascii_case(sum)
            {
                changed.push(sources.shown(&path));
            }
        }
        (!changed.is_empty()).then(|| Bug::new(BuildFault::ChangedFiles(changed)))
    }
}

/// The rules that the project breaks. Without a `starter`, its own list of sums is all there is.
pub fn broken(project: &Project<'_>, starter: Option<&Sums>) -> Vec<Bug> {
    let changed = match starter {
        Some(sums) => sums.changed_files(project.sources),
        None => Sums::listed_in(project.sources).changed_files(project.sources),
    };
    changed.into_iter().chain(reads_without_fgets(project)).collect()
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
