//! The files that the course gives, which a submission may lack and may not change.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use crate::grade::course::files::{GAME_HEADERS, is_edited};
use crate::grade::source::{NoProject, Sources};

pub struct Starter {
    /// Each file's bytes, by its path from the header's folder.
    given: BTreeMap<String, Arc<[u8]>>,
}

impl Starter {
    pub fn read(folder: &Path) -> Result<Self> {
        let files = match Sources::in_folder(folder, &GAME_HEADERS) {
            Err(error) if error.is::<NoProject>() => {
                Err(anyhow!("the starter {} has no game.h or state.h", folder.display()))?
            }
            sources => sources?.files,
        };
        let is_in_src = GAME_HEADERS.iter().any(|name| files.contains_key(&format!("src/{name}")));
        let given = files.into_iter().filter_map(|(path, bytes)| {
            let path = path.strip_prefix(if is_in_src { "src/" } else { "" })?;
            // The starter might be a finished project, whose work no student should get.
            (!is_edited(path.rsplit('/').next()?)).then(|| (path.to_owned(), bytes))
        });
        Ok(Self { given: given.collect() })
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
