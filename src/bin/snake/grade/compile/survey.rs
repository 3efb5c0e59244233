//! Finding the files of a toolchain, wherever it is installed, so that confinement can allow them.
//!
//! The compiler builds a program of ours once, while it, the linker and the system's loader print
//! each file that they use.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::compiler::Compiler;
use crate::grade::workspace::{BUILD, Workspace};
use crate::process::confinement::{Confinement, SOFTWARE_FOLDERS};
use crate::process::executable::locate;

/// The files and folders that `compiler` uses to build the program in `source`.
pub fn compilers_files(
    compiler: &Compiler,
    workspace: &Workspace<'_>,
    source: &str,
) -> Result<BTreeSet<PathBuf>> {
    let mut words = Vec::from(["sh", "-c", r#"LD_DEBUG=files exec "$@""#, "sh"].map(String::from));
    words.extend(compiler.line("-v -Wl,-t", &[source, "-lm"]));
    let mut files = files_named_in(&workspace.compile(&words, BUILD)?.log, workspace);
    // Nothing prints the path of a program that is a script.
    files.extend(compiler.programs());
    Ok(files)
}

/// The files and folders in the `log` of a process, other than those of its `workspace`.
pub fn files_named_in(log: &str, workspace: &Workspace<'_>) -> BTreeSet<PathBuf> {
    let own = workspace.path("").canonicalize().unwrap_or_else(|_| workspace.path(""));
    log.lines().flat_map(named_on_line).filter(|path| !path.starts_with(&own)).collect()
}

/// Allows `files` and the folders of software that they are in, but no folder that holds the user's
/// own files.
pub fn confinement(files: &BTreeSet<PathBuf>) -> Confinement {
    let private = [std::env::home_dir(), std::env::current_dir().ok(), Some(std::env::temp_dir())];
    let private = Vec::from_iter(private.iter().flatten().flat_map(|it| it.canonicalize()));
    let folders = files.iter().filter_map(|path| path.parent()).filter(|it| is_for_software(it));
    let mut all = BTreeSet::from_iter(files.iter().map(PathBuf::as_path).chain(folders));
    all.retain(|path| !private.iter().any(|private| private.starts_with(path)));
    let is_covered = |path: &Path| path.ancestors().skip(1).any(|folder| all.contains(folder));
    Confinement {
        readable: all.iter().filter(|path| !is_covered(path)).map(PathBuf::from).collect(),
    }
}

fn named_on_line(line: &str) -> Vec<PathBuf> {
    let from_slash = |text: &str| Some(PathBuf::from(&text[text.find('/')?..]));
    // A path may have spaces, so it is also tried as far as the next mark.
    let pieces = line.split([':', '"', '\'', '=', ',', '(', ')']).chain(line.split(' '));
    let program = line.split_once("program: ").and_then(|(_, name)| locate(name.as_ref()));
    let paths = pieces.filter_map(from_slash).chain(program).flat_map(|it| it.canonicalize());
    // A folder on a line of its own is searched for headers. Any other may be a mere prefix.
    let is_searched = line.starts_with(" /") && Path::new(line.trim()).is_dir();
    paths.filter(|it| it.is_file() || is_searched || it.ancestors().any(is_for_software)).collect()
}

fn is_for_software(folder: &Path) -> bool {
    SOFTWARE_FOLDERS.iter().any(|name| folder.ends_with(name))
}
