//! Finding the files that a program needs, among all that a submission holds.

use anyhow::Result;

use super::builder::Builder;
use crate::grade::course::files::{self, CUSTOM_TESTS, INTERACTIVE, MAIN, UNIT_TESTS};
use crate::grade::source::{Code, folder_of};

/// How many C files are read in search of a definition.
const MAX_CANDIDATES: usize = 2000;

/// Finds a header that the compiler could not find, and copies it into the workspace. Returns the
/// folder to add to the include path.
pub fn header(builder: &Builder<'_>, name: &str) -> Result<Option<String>> {
    let sources = builder.sources;
    let is_the_header = |path: &str| path == name || path.ends_with(&format!("/{name}"));
    let is_in_game_folder = builder.copy(&sources.beside_game(name))?;
    if is_in_game_folder {
        return Ok(Some(sources.beside_game("")));
    }
    let mut found = sources.search("", is_the_header)?;
    if found.is_empty() {
        found = sources.search("../include/", is_the_header)?;
    }
    match found.first() {
        Some(path) if builder.copy(path)? => Ok(Some(path[..path.len() - name.len()].to_owned())),
        _ => Ok(None),
    }
}

/// The likeliest C file below `folder` that defines one of the `wanted` names. A file that also
/// defines a name in `linked` is skipped, because it must be an old copy or another program.
pub fn defining_file(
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
    // A starter may have supplied these, and the search sees only the submission's own files.
    candidates.extend([files::FRUIT, files::ASSERTS].map(|name| sources.beside_game(name)));
    let makefile = sources.peek(files::MAKEFILE).unwrap_or_default();
    candidates.sort_by_cached_key(|path| {
        let stem = path.trim_end_matches('c');
        let is_in_makefile = makefile.contains(&format!("{stem}o")) || makefile.contains(path);
        let is_beside_game = folder_of(path) == folder_of(&sources.game);
        let is_header_included = builder.has_copied(&format!("{stem}h"));
        // `false` sorts first.
        (!is_in_makefile, !is_header_included, !is_beside_game, path.len())
    });
    let fits = |path: &String| {
        let text = sources.peek(path).unwrap_or_default();
        let code = Code::read(&text, path, |file| Some(file.into()));
        let clashes = |name: &String| name != "main" && linked.exports.contains_key(name);
        wanted.iter().any(|name| code.exports.contains_key(name))
            && !code.exports.keys().any(clashes)
    };
    Ok(candidates.into_iter().take(MAX_CANDIDATES).find(fits))
}
