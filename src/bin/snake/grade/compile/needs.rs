//! Finding the files that a program needs, among all that a submission holds.

use anyhow::Result;

use super::builder::Builder;
use crate::grade::course::files::{self, CUSTOM_TESTS, INTERACTIVE, MAIN, UNIT_TESTS};
use crate::grade::source::{Code, folder_of};

/// How many C files are read in search of a definition.
const MAX_CANDIDATES: usize = 2000;
/// How many of them are compiled, if reading finds none.
const MAX_COMPILED: usize = 6;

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

/// Whether `code` defines one of the `wanted` names. If it also defines a name in `linked`, it must
/// be an old copy or another program, and is of no use.
pub fn supplies(code: &Code, wanted: &[String], linked: &Code) -> bool {
    let clashes = |name: &String| name != "main" && linked.exports.contains_key(name);
    wanted.iter().any(|name| code.exports.contains_key(name)) && !code.exports.keys().any(clashes)
}

/// The likeliest C file below `folder` that [`supplies`] one of the `wanted` names, as its text is.
pub fn defining_file(
    builder: &Builder<'_>,
    folder: &str,
    wanted: &[String],
    linked: &Code,
) -> Result<Option<String>> {
    if wanted.is_empty() {
        return Ok(None);
    }
    let fits = |path: &String| supplies(&code_in(builder, path), wanted, linked);
    Ok(candidates(builder, folder)?.into_iter().find(fits))
}

/// The few likeliest C files that have one of the `wanted` names at all. A macro or an `#if` can
/// hide a definition from all but the compiler.
pub fn mentioning_files(builder: &Builder<'_>, wanted: &[String]) -> Result<Vec<String>> {
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    let mentions = |path: &String| {
        let text = builder.sources.peek(path).unwrap_or_default();
        wanted.iter().any(|name| text.contains(name))
    };
    Ok(candidates(builder, "")?.into_iter().filter(mentions).take(MAX_COMPILED).collect())
}

fn code_in(builder: &Builder<'_>, path: &str) -> Code {
    Code::read_source(&builder.sources.peek(path).unwrap_or_default(), path)
}

/// The C files below `folder` that may be a part of the program, the likeliest first.
fn candidates(builder: &Builder<'_>, folder: &str) -> Result<Vec<String>> {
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
    candidates.truncate(MAX_CANDIDATES);
    Ok(candidates)
}
