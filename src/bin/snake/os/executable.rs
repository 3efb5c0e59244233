//! Checking that a name stands for one program that can be run.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::platform;

/// Fails early, and with the likely fix, where every run would fail.
pub fn ensure_runnable(program: &OsStr) -> Result<()> {
    let (path, name) = (Path::new(program), program.display());
    if path.components().count() > 1 {
        ensure!(is_runnable(path) || path.exists(), "cannot run {name}: there is no such file");
        ensure!(is_runnable(path), "cannot run {name}: it is not an executable file");
        return Ok(());
    }
    match (locate(program), is_runnable(path)) {
        (None, true) => bail!("cannot run {name}: it is not on PATH; did you mean ./{name}?"),
        (None, false) => bail!("cannot run {name}: it is not on PATH"),
        // The student's program has our name, and testing ourselves would pass everything.
        (Some(found), true) if found.canonicalize().ok() != path.canonicalize().ok() => {
            bail!("{name} could be ./{name} or {}; say which", found.display())
        }
        (Some(_), _) => Ok(()),
    }
}

/// The file that a program's name stands for.
pub fn locate(program: &OsStr) -> Option<PathBuf> {
    let path = Path::new(program);
    if path.components().count() > 1 {
        return Some(path.to_owned());
    }
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&search_path)
        .map(|folder| folder.join(path))
        .find(|path| is_runnable(path))
}

pub fn is_runnable(path: &Path) -> bool {
    let with_extension = path.with_extension(std::env::consts::EXE_EXTENSION);
    [path, &with_extension]
        .iter()
        .any(|path| path.metadata().is_ok_and(|file| platform::is_executable(&file)))
}
