//! A folder of tests: `NAME-in.snk` and `NAME-ref.snk`, or the same with `.txt`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use snake::judge::{Case, Problem};

const EXTENSIONS: [&str; 2] = ["snk", "txt"];

/// The two files of one test. The reference may not exist yet.
#[derive(Clone, Debug)]
pub struct Pair {
    pub name: String,
    pub input: PathBuf,
    pub reference: PathBuf,
}

impl Pair {
    /// The files that a new test with this `name` would have.
    pub fn new(folder: &Path, name: &str) -> Self {
        let file = |role| folder.join(format!("{name}-{role}.{}", EXTENSIONS[0]));
        Self { name: name.to_owned(), input: file("in"), reference: file("ref") }
    }

    pub fn read(&self, problem: &dyn Problem) -> Result<Case> {
        Ok(Case { input: read(&self.input, problem)?, expected: read(&self.reference, problem)? })
    }

    /// A pair for each input, in order of name.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>> {
        let paths =
            fs::read_dir(folder).and_then(|list| list.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> =
            paths.with_context(|| format!("cannot read the folder {}", folder.display()))?;
        paths.sort();
        Ok(paths.into_iter().filter_map(pair_for).collect())
    }
}

fn pair_for(input: PathBuf) -> Option<Pair> {
    let own = input.extension()?.to_str()?;
    let name = input.file_stem()?.to_string_lossy().strip_suffix("-in")?.to_owned();
    // macOS leaves `._NAME` beside each file that it copies to another kind of disk.
    if !EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)) || name.starts_with("._") {
        return None;
    }
    let reference = |extension: &str| input.with_file_name(format!("{name}-ref.{extension}"));
    let existing = [own].into_iter().chain(EXTENSIONS).map(reference).find(|path| path.exists());
    let reference = existing.unwrap_or_else(|| reference(own));
    Some(Pair { name, input, reference })
}

/// One file of a pair, as a program should be given it.
pub fn read(path: &Path, problem: &dyn Problem) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "{} is not a regular file", path.display());
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(problem.clean(&bytes))
}
