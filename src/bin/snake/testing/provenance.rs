//! Noticing that the program under test is probably not the one that the user means.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::grade::course::files::{GAME_HEADERS, GAME_SOURCES, MAIN};
use crate::os::bounded;
use crate::process::executable::{is_runnable, locate};

/// Every build of this command contains these words, and no solution does.
const OWN_MARK: &[u8] = b"A reference and judge for the snake boards";
/// How much of a binary is searched. No student's program is larger.
const MAX_BYTES: u64 = 64 << 20;

/// Why the results may say nothing about the user's code.
#[derive(Debug, thiserror::Error)]
pub enum Doubt {
    #[error("{0} is the judge itself, not your program; yours is likely ./snake, once it is built")]
    IsTheJudge(PathBuf),
    #[error(
        "{binary} is older than {file}, so it lacks your latest changes; did the last build fail?"
    )]
    OlderThanSource { binary: PathBuf, file: PathBuf },
}

/// Refuses `snake` for `./snake`: on the `PATH` that is this command, which passes every test.
/// The program is the first of `words` that is no flag.
pub fn ensure_not_the_judge(words: &[OsString]) -> Result<(), Doubt> {
    let is_flag = |word: &&OsString| word.as_encoded_bytes().starts_with(b"-");
    if let Some(name) = words.iter().find(|word| !is_flag(word))
        && Path::new(name).components().count() == 1
        && let Some(doubt @ Doubt::IsTheJudge(_)) = locate(name).and_then(examine)
    {
        return Err(doubt);
    }
    Ok(())
}

/// Looks at each word that names a compiled program, since the first may be only a wrapper.
pub fn doubt(words: &[OsString]) -> Option<Doubt> {
    let first = words.first().and_then(|word| locate(word));
    let others = words.iter().skip(1).map(PathBuf::from);
    first.into_iter().chain(others).filter(|path| is_runnable(path)).find_map(examine)
}

fn examine(binary: PathBuf) -> Option<Doubt> {
    if binary.canonicalize().ok() == std::env::current_exe().and_then(fs::canonicalize).ok() {
        return Some(Doubt::IsTheJudge(binary));
    }
    let (bytes, _) = bounded::read(File::open(&binary).ok()?, MAX_BYTES).ok()?;
    if !bytes.contains(&0) {
        return None;
    } else if memmem::find(&bytes, OWN_MARK).is_some() {
        return Some(Doubt::IsTheJudge(binary));
    }
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let (built, folder) = (modified(&binary)?, binary.parent()?);
    // Unless it is stripped, a binary holds the names of the files that it was built from.
    let is_source = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_c =
            ["c", "h", "cc", "cpp"].iter().any(|known| path.extension() == Some(known.as_ref()));
        let is_usual = [&GAME_SOURCES[..], &GAME_HEADERS, &[MAIN]].concat().contains(&&*name)
            && binary.file_stem() == Some("snake".as_ref());
        is_c && (is_usual || memmem::find(&bytes, name.as_bytes()).is_some())
    };
    let folders = [folder.join("."), folder.join("src")];
    let files = folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
    let source = files.filter(|path| modified(path) > Some(built)).filter(is_source).min()?;
    Some(Doubt::OlderThanSource { binary, file: source.components().collect() })
}
