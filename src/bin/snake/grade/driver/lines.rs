//! From addresses in a library to lines of the project.

use std::path::Path;
use std::sync::Mutex;

use addr2line::Loader;

use super::record::Address;
use crate::grade::workspace::{BUILD, project_path};

/// A library's table of lines. It holds `None` if the library has no debugging information.
pub(super) struct Lines(Option<Mutex<Loader>>);

impl Lines {
    pub(super) fn of(library: &Path) -> Self {
        Self(Loader::new(library).ok().map(Mutex::new))
    }

    /// The file and the line. Each address is looked up by itself, because on macOS the lines stay
    /// in the object files, and there is no table of them all.
    pub(super) fn at(&self, address: Address) -> Option<(String, usize)> {
        if address == 0 {
            return None;
        }
        let loader = self.0.as_ref()?.lock().ok()?;
        let location = loader.find_location(address).ok().flatten()?;
        let file = location.file?;
        let line = location.line.filter(|&line| line > 0)?;
        let in_build = file.split_once(&format!("/{BUILD}/")).map_or(file, |(_, rest)| rest);
        Some((project_path(in_build)?, line as usize))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::collections::BTreeSet;
    use std::fs;
    use std::process::Command;

    use super::*;

    /// `.ci/platforms` also runs this with a compiler for macOS in `SNAKE_TEST_CC`.
    #[test]
    fn each_statement_of_a_library_is_found() {
        let folder = tempfile::tempdir().unwrap();
        let build = folder.path().join(BUILD);
        fs::create_dir(&build).unwrap();
        let script = r#"cp -R "$0/tests/c_project/current/src" project &&
            ${SNAKE_TEST_CC:-cc} -g -O0 -fPIC -c project/game.c -o game.o &&
            ${SNAKE_TEST_CC:-cc} -g -O0 -fPIC -c project/snake_utils.c -o snake_utils.o &&
            ${SNAKE_TEST_CC:-cc} -g -shared game.o snake_utils.o -o library"#;
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_MANIFEST_DIR")]).current_dir(&build);
        assert!(shell.status().unwrap().success());

        let lines = Lines::of(&build.join("library"));
        let found = BTreeSet::from_iter((0..1 << 16).filter_map(|address| lines.at(address)));
        let source = fs::read_to_string(build.join("project/game.c")).unwrap();
        let calls = (1..).zip(source.lines()).filter(|(_, text)| text.contains("malloc("));
        let calls = BTreeSet::from_iter(calls.map(|(line, _)| ("game.c".to_owned(), line)));
        assert!(calls.len() > 3 && calls.is_subset(&found), "{found:?}");
    }
}
