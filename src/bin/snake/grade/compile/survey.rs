//! Finding the files of a toolchain, wherever it is installed, so that confinement can allow them.
//!
//! The compiler builds a program of ours once, while it, the linker and the system's loader print
//! each file that they use.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;

use super::compiler::Compiler;
use crate::grade::workspace::Workspace;
use crate::process::confinement::SOFTWARE_FOLDERS;
use crate::process::executable::locate;

/// The files and folders that `compiler` uses to build the program in `source`.
pub fn compilers_files(
    compiler: &Compiler,
    workspace: &Workspace<'_>,
    source: &str,
) -> Result<BTreeSet<PathBuf>> {
    let mut words = Vec::from(["sh", "-c", r#"LD_DEBUG=files exec "$@""#, "sh"].map(String::from));
    words.extend(compiler.line("-v -Wl,-t", &[source, "-lm"]));
    let mut files = files_named_in(&workspace.compile(&words, &|| false)?.log, workspace);
    // Nothing prints the path of a program that is a script.
    files.extend(compiler.programs());
    Ok(files)
}

/// The files and folders in the `log` of a process, other than those of its `workspace`.
pub fn files_named_in(log: &str, workspace: &Workspace<'_>) -> BTreeSet<PathBuf> {
    let own = workspace.path("").canonicalize().unwrap_or_else(|_| workspace.path(""));
    log.lines().flat_map(named_on_line).filter(|path| !path.starts_with(&own)).collect()
}

/// What confinement has to allow: `files` and the folders of software that they are in, but no
/// folder that holds the user's own files.
pub fn readable(files: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let private = [env::home_dir(), env::current_dir().ok(), Some(env::temp_dir())];
    let private = Vec::from_iter(private.into_iter().flatten().flat_map(fs::canonicalize));
    let parents = files.iter().filter_map(|file| file.parent());
    let folders = parents.filter(|folder| is_for_software(folder));
    let mut all = BTreeSet::from_iter(files.iter().map(PathBuf::as_path).chain(folders));
    all.retain(|path| !private.iter().any(|private| private.starts_with(path)));
    let is_covered = |path: &Path| path.ancestors().skip(1).any(|folder| all.contains(folder));
    all.iter().filter(|path| !is_covered(path)).map(PathBuf::from).collect()
}

fn named_on_line(line: &str) -> Vec<PathBuf> {
    let from_slash = |text: &str| Some(PathBuf::from(&text[text.find('/')?..]));
    // A path may have spaces, so it is also tried as far as the next mark.
    let pieces = line.split([':', '"', '\'', '=', ',', '(', ')']).chain(line.split(' '));
    let program = line.split_once("program: ").and_then(|(_, name)| locate(name.as_ref()));
    let paths = pieces.filter_map(from_slash).chain(program).flat_map(fs::canonicalize);
    // A folder on a line of its own is searched for headers. Any other may be a mere prefix.
    let is_searched = line.starts_with(" /") && Path::new(line.trim()).is_dir();
    let is_used =
        |path: &PathBuf| path.is_file() || is_searched || path.ancestors().any(is_for_software);
    paths.filter(is_used).collect()
}

fn is_for_software(folder: &Path) -> bool {
    SOFTWARE_FOLDERS.iter().any(|name| folder.ends_with(name))
}
