//! Finding the files of a toolchain, wherever it is installed, so that confinement can allow them.
//!
//! The compiler builds a program of ours once, while it, the linker and the system's loader print
//! each file that they use.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::compiler::Compiler;
use crate::grade::workspace::{BUILD, Workspace};
use crate::process::confinement::SOFTWARE_FOLDERS;
use crate::process::executable::locate;

/// What is printed while `compiler` builds the program in `source`.
pub fn log(compiler: &Compiler, workspace: &Workspace<'_>, source: &str) -> Result<String> {
    let mut words = Vec::from(["sh", "-c", r#"LD_DEBUG=files exec "$@""#, "sh"].map(String::from));
    words.extend(compiler.line("-v -Wl,-t", &[source, "-lm"]));
    // A wrapper's own path is printed by nobody.
    let programs = compiler.line("", &[]).join("\nprogram: ");
    Ok(format!("program: {programs}\n{}", workspace.compile(&words, BUILD)?.log))
}

/// The files and folders in such a `log`, apart from folders that hold the user's own files.
pub fn files_named_in(log: &str) -> Vec<PathBuf> {
    let private = [std::env::home_dir(), std::env::current_dir().ok(), Some(std::env::temp_dir())];
    let private = Vec::from_iter(private.iter().flatten().flat_map(|it| it.canonicalize()));
    let mut found = BTreeSet::from_iter(log.lines().flat_map(named_on_line));
    // A compiler may leave it to the system to find these two.
    found.extend(["as", "ld"].iter().filter_map(|it| locate(it.as_ref())?.canonicalize().ok()));
    let folders = found.iter().filter_map(|path| path.parent()).filter(|it| is_for_software(it));
    found.extend(Vec::from_iter(folders.map(PathBuf::from)));
    found.retain(|path| !private.iter().any(|private| private.starts_with(path)));
    let is_covered = |path: &Path| path.ancestors().skip(1).any(|folder| found.contains(folder));
    found.iter().filter(|path| !is_covered(path)).cloned().collect()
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
