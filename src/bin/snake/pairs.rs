//! A folder of tests: `NAME-in.snk` and `NAME-ref.snk`, in upper or lower case, or with `.txt`.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use snake::judge::{Case, Problem};

use crate::os::platform::file_name;

/// Notepad turns `.snk` into `.snk.txt`.
const EXTENSIONS: [&str; 4] = [".snk", ".txt", ".snk.txt", ".txt.txt"];
/// The largest file, since a run holds a few copies of its boards in memory.
const MAX_BYTES: u64 = 1 << 30;

/// The two files of one test. The reference may not exist yet.
#[derive(Clone, Debug)]
pub struct Pair {
    pub name: String,
    pub input: PathBuf,
    pub reference: PathBuf,
}

/// What a folder holds.
pub struct Listing {
    /// A pair for each input, in order of name.
    pub pairs: Vec<Pair>,
    /// The files that look like a test's, but belong to no pair.
    pub unpaired: Vec<PathBuf>,
}

impl Pair {
    /// The files that a new test with this `name` would have.
    pub fn new(folder: &Path, name: &str, extension: &str) -> Self {
        let file = |role| folder.join(format!("{name}-{role}.{extension}"));
        Self { name: name.to_owned(), input: file("in"), reference: file("ref") }
    }

    /// Reads both files, and removes CRLF, padding and the like.
    pub fn read(&self, problem: &dyn Problem) -> Result<Case> {
        let place =
            |path: &Path, error| Error::from_boxed(error).context(path.display().to_string());
        let input = problem.clean(read(&self.input)?).map_err(|error| place(&self.input, error))?;
        let expected = problem.clean_reference(read(&self.reference)?, &input);
        Ok(Case { input, expected: expected.map_err(|error| place(&self.reference, error))? })
    }

    /// What to say if the reference is not what the rules make of the input.
    pub fn wrong_reference(&self) -> String {
        format!(
            "{} is not what the rules make of {}; `snake test` with --bless --force rewrites it",
            self.reference.display(),
            self.input.display()
        )
    }

    pub fn list(folder: &Path) -> Result<Listing> {
        let files = names_in(folder)?;
        let mut references = BTreeMap::<_, Vec<_>>::new();
        for (file, (name, extension)) in
            files.iter().filter_map(|file| Some((file, split(file, "-ref")?)))
        {
            references.entry(name).or_default().push((extension, file));
        }
        let mut pairs = Vec::new();
        let mut unpaired = Vec::new();
        for file in &files {
            let Some((name, extension)) = split(file, "-in") else {
                unpaired.extend(looks_like_an_input(file).then(|| folder.join(file)));
                continue;
            };
            let existing = references
                .get(name)
                .and_then(|found| found.iter().min_by_key(|(other, _)| *other != extension));
            let reference = match existing {
                Some((_, file)) => folder.join(file),
                None => folder.join(file_name([name, b"-ref", extension].concat())),
            };
            let name = String::from_utf8_lossy(name).into_owned();
            pairs.push(Self { name, input: folder.join(file), reference });
        }
        for (name, _) in files.iter().filter_map(|file| split(file, "-in")) {
            references.remove(name);
        }
        unpaired.extend(references.values().flatten().map(|(_, file)| folder.join(file)));
        Ok(Listing { pairs, unpaired })
    }
}

/// Every file in `folder` that has a board's extension, whether or not it is in a pair.
pub fn boards_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let names = names_in(folder)?.into_iter().filter(|name| split(name, "").is_some());
    Ok(names.map(|name| folder.join(name)).filter(|path| path.is_file()).collect())
}

fn names_in(folder: &Path) -> Result<Vec<OsString>> {
    let names =
        fs::read_dir(folder).and_then(|list| list.map(|entry| Ok(entry?.file_name())).collect());
    let mut names: Vec<OsString> =
        names.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    // macOS leaves `._NAME` beside each file that it copies to another kind of disk.
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"._"));
    names.sort();
    Ok(names)
}

/// The test's name and the extension, if `file` ends in `role` (`-in` or `-ref`) and an extension.
fn split<'a>(file: &'a OsStr, role: &str) -> Option<(&'a [u8], &'a [u8])> {
    EXTENSIONS.iter().find_map(|extension| {
        let file = file.as_encoded_bytes();
        let (name, end) = file.split_at(file.len().checked_sub(role.len() + extension.len())?);
        let is_match = end.eq_ignore_ascii_case([role, extension].concat().as_bytes());
        is_match.then(|| (name, &end[role.len()..]))
    })
}

/// Whether `file` is named like `a_in.snk`, `a.in` or `a-in.snk.rtf`.
fn looks_like_an_input(file: &OsStr) -> bool {
    let file = file.to_string_lossy().to_lowercase();
    !file.ends_with('~')
        && file.split(['-', '_', '.', ' ']).skip(1).any(|word| matches!(word, "in" | "input"))
        && ["-out.", "-ref."].iter().all(|role| !file.contains(role))
}

/// One file of a pair, as it was saved.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let name = path.display();
    ensure!(path.is_file(), "{name} is not a regular file");
    ensure!(
        path.metadata()?.len() <= MAX_BYTES,
        "{name} is larger than the limit of 1 GiB for a test; `snake diff` compares larger boards"
    );
    fs::read(path).with_context(|| format!("cannot read {name}"))
}
