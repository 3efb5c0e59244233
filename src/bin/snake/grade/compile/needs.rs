//! Finding the files that a program needs, among all that a submission holds.

use anyhow::Result;

use super::builder::Builder;
use crate::grade::course::files::{self, CUSTOM_TESTS, INTERACTIVE, MAIN, UNIT_TESTS};
use crate::grade::source::{Code, folder_of};

/// How many C files are read in search of a definition.
const MAX_CANDIDATES: usize = 2000;

/// Finds a header that the compiler misses, and copies it. Returns the folder from which its `name`
/// leads to it.
pub fn header(builder: &Builder<'_>, name: &str) -> Result<Option<String>> {
    let sources = builder.sources;
    let is_it = |path: &str| path == name || path.ends_with(&format!("/{name}"));
    let is_in_game_folder = builder.copy(&sources.beside_game(name))?;
    if is_in_game_folder {
        return Ok(Some(sources.beside_game("")));
    }
    let mut found = sources.search("", is_it)?;
    if found.is_empty() {
        found = sources.search("../include/", is_it)?;
    }
    match found.first() {
        Some(path) if builder.copy(path)? => Ok(Some(path[..path.len() - name.len()].to_owned())),
        _ => Ok(None),
    }
}

/// The likeliest C file below `folder` that defines one of the `wanted` names. A file that defines
/// something which is `linked` already is an old copy or another program, and is passed over.
pub fn definer(
    builder: &Builder<'_>,
    folder: &str,
    wanted: &[String],
    linked: &Code,
) -> Result<Option<String>> {
    if wanted.is_empty() {
        return Ok(None);
    }
    let sources = builder.sources;
    let is_candidate = |path: &str| {
        let name = &path[folder_of(path).len()..];
        name.ends_with(".c") && ![MAIN, CUSTOM_TESTS, UNIT_TESTS, INTERACTIVE].contains(&name)
    };
    let mut candidates = sources.search(folder, is_candidate)?;
    // A starter's files are not in the submission's folders.
    candidates.extend([files::FRUIT, files::ASSERTS].map(|name| sources.beside_game(name)));
    let makefile = sources.peek(files::MAKEFILE).unwrap_or_default();
    candidates.sort_by_cached_key(|path| {
        let stem = path.trim_end_matches('c');
        let is_in_makefile = makefile.contains(&format!("{stem}o")) || makefile.contains(path);
        let is_beside_game = folder_of(path) == folder_of(&sources.game);
        (!is_in_makefile, !builder.has_copied(&format!("{stem}h")), !is_beside_game, path.len())
    });
    let fits = |path: &String| {
        let code = Code::read(&sources.peek(path).unwrap_or_default(), path, |it| Some(it.into()));
        let clashes = |name: &String| name != "main" && linked.exports.contains_key(name);
        wanted.iter().any(|name| code.exports.contains_key(name))
            && !code.exports.keys().any(clashes)
    };
    Ok(candidates.into_iter().take(MAX_CANDIDATES).find(fits))
}
