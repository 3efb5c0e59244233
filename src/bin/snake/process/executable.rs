//! Finding the file that a program's name stands for, and checking that it can be run.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::os::platform;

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

/// The file that a shell would run for `program`.
pub fn locate(program: &OsStr) -> Option<PathBuf> {
    let path = Path::new(program);
    if path.components().count() > 1 {
        return Some(path.to_owned());
    }
    let search_path = std::env::var_os("PATH").unwrap_or("/usr/bin:/bin".into());
    std::env::split_paths(&search_path)
        .map(|folder| folder.join(path))
        .find(|path| is_runnable(path))
}

pub fn is_runnable(path: &Path) -> bool {
    let is_executable =
        |path: &Path| path.metadata().is_ok_and(|file| platform::is_executable(&file));
    is_executable(path)
        || !EXE_EXTENSION.is_empty() && is_executable(&path.with_extension(EXE_EXTENSION))
}
