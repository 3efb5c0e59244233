//! What a student means by arguments that are not quite as the help has them.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::args::Args;
use crate::grade::course::files::{GAME_HEADERS, is_edited};
use crate::grade::selection::{check_spelling, known_names};
use crate::view::diagnostic::Diagnostic;

/// `args`, with the function to debug in `only`, and a project's folder in place of its source file.
pub fn as_meant(args: &Args) -> Result<Args> {
    let mut args = args.clone();
    if let Some(word) = args.debug.as_mut().and_then(Option::take) {
        let is_a_folder = !known_names().contains(&word) && Path::new(&word).exists();
        if is_a_folder && args.folders == [Path::new(".")] {
            args.folders = vec![word.into()];
        } else {
            ensure!(args.only.is_none(), "--only and --debug both name a function; keep one");
            args.only = Some(word);
        }
    }
    args.only.iter().try_for_each(|name| check_spelling(name))?;
    for path in args.folders.iter().filter(|path| !path.exists()) {
        if let Some(name) = path.to_str().filter(|name| known_names().contains(*name)) {
            let help = format!("to report on {name} alone, run `snake grade --only {name}`");
            bail!(Diagnostic::error(format!("there is no folder named {name}")).help(help));
        }
    }
    if let Some(folder) = project_of_sources(&args.folders) {
        args.folders = vec![folder];
    }
    Ok(args)
}

/// The project's folder, if `paths` are C files in one folder, and one is a file that students edit.
fn project_of_sources(paths: &[PathBuf]) -> Option<PathBuf> {
    let folder = paths.first()?.parent()?;
    let is_source = |path: &PathBuf| {
        let is_c = path.extension().is_some_and(|extension| extension == "c" || extension == "h");
        is_c && path.is_file() && path.parent() == Some(folder)
    };
    let mut names = paths.iter().filter_map(|path| path.file_name()?.to_str());
    if !paths.iter().all(is_source)
        || !names.any(|name| is_edited(name) || GAME_HEADERS.contains(&name))
    {
        return None;
    }
    let top = if folder.ends_with("src") { folder.parent()? } else { folder };
    Some(if top.as_os_str().is_empty() { ".".into() } else { top.to_owned() })
}
