//! The files that the course gives, which a submission may lack and may not change.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use snake::Edition;

use crate::grade::course::files::{GAME_HEADERS, HASH_SCRIPT, is_edited};
use crate::grade::rules::Sums;
use crate::grade::source::{Code, NoProject, Signatures, Sources, Tree, folder_of, read_interface};

pub struct Starter {
    /// Each file's bytes, by its path from the header's folder.
    given: BTreeMap<String, Arc<[u8]>>,
    /// That folder, and the course's script if it is there.
    home: String,
    hash_script: Option<String>,
    pub sums: Sums,
    pub edition: Edition,
}

impl Starter {
    pub fn read(folder: &Path) -> Result<Self> {
        let sources = match Sources::find(&Tree::open(folder)?, GAME_HEADERS) {
            Err(error) if error.is::<NoProject>() => {
                bail!("the starter {} has no game.h or state.h", folder.display())
            }
            sources => sources?,
        };
        // The starter might be a finished project, whose work no student should get.
        let is_given = |path: &str| {
            (path.ends_with(".c") || path.ends_with(".h"))
                && !is_edited(&path[folder_of(path).len()..])
        };
        let (home, mut given) = (folder_of(&sources.game), BTreeMap::new());
        for path in sources.search(home, is_given)? {
            given.extend(sources.load(&path)?.map(|bytes| (path[home.len()..].to_owned(), bytes)));
        }
        let header = sources.peek(&sources.game).unwrap_or_default();
        let code = Code::read_source(&header, &sources.game);
        let interface = read_interface(&sources, &code, &Signatures::default());
        let files = given.iter().map(|(name, bytes)| (format!("{home}{name}"), &bytes[..]));
        Ok(Self {
            sums: Sums::of_starter(&sources, files),
            given,
            home: home.to_owned(),
            hash_script: sources.peek(HASH_SCRIPT),
            edition: interface.edition.boards().edition,
        })
    }

    /// All that is used of it, by paths from its top.
    pub fn files(&self) -> impl Iterator<Item = (String, &[u8])> {
        let script = self.hash_script.iter().map(|text| (HASH_SCRIPT.to_owned(), text.as_bytes()));
        let given = self.given.iter();
        given.map(|(name, bytes)| (format!("{}{name}", self.home), &bytes[..])).chain(script)
    }

    /// Puts the given files beside the student's own, in place of any copies. Returns the names of
    /// the headers whose copies differed in more than spacing.
    pub fn complete(&self, sources: &Sources) -> Vec<String> {
        let mut changed = Vec::new();
        for (name, bytes) in &self.given {
            let (path, given) = (sources.beside_game(name), String::from_utf8_lossy(bytes));
            let differs = |own: String| !own.split_whitespace().eq(given.split_whitespace());
            if name.ends_with(".h") && sources.peek(&path).is_some_and(differs) {
                changed.push(name.clone());
            }
            sources.supply(path, Arc::clone(bytes));
        }
        changed
    }
}
