//! The files that the course gives, which a submission may lack and may not change.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::runner::project::Sources;

const HEADERS: [&str; 2] = ["game.h", "state.h"];
/// Never taken from the starter, which might be a finished project.
const EDITED: [&str; 4] = ["game.c", "state.c", "snake.c", "custom_tests.c"];

pub struct Starter {
    /// By their paths from the header's folder.
    given: BTreeMap<String, Arc<[u8]>>,
}

impl Starter {
    pub fn read(folder: &Path) -> Result<Self> {
        let files = Sources::in_folder(folder, &HEADERS)?.files;
        let is_in_src = HEADERS.iter().any(|name| files.contains_key(&format!("src/{name}")));
        let given = files.into_iter().filter_map(|(path, bytes)| {
            let path = path.strip_prefix(if is_in_src { "src/" } else { "" })?;
            (!EDITED.contains(&path.rsplit('/').next()?)).then(|| (path.to_owned(), bytes))
        });
        let given = BTreeMap::from_iter(given);
        ensure!(!given.is_empty(), "the starter {} has no game.h or state.h", folder.display());
        Ok(Self { given })
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.given.iter().map(|(path, bytes)| (path.as_str(), &bytes[..]))
    }

    /// Puts the given files beside the student's own, in place of any copies.
    pub fn complete(&self, sources: &mut Sources) {
        let is_in_src = sources.game_file().is_some_and(|path| path.starts_with("src/"));
        let folder = if is_in_src { "src/" } else { "" };
        let given =
            self.given.iter().map(|(path, bytes)| (folder.to_owned() + path, bytes.clone()));
        sources.files.extend(given);
    }
}
