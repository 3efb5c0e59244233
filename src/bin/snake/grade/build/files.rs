//! Preprocessing a project's files, and choosing those that belong to its program.

use anyhow::Result;

use super::Builder;
use crate::grade::course::files::{ASSERTS, FRUIT, INTERACTIVE, UNIT_TESTS, Unit, is_edited};
use crate::grade::source::Code;
use crate::grade::workspace::{BUILD, PROJECT, project_path};
use crate::process::pool::in_parallel;

const MAX_OTHER_FILES: usize = 16;
const MAX_PREPROCESSED_BYTES: u64 = 8 << 20;

/// One C file, preprocessed.
pub(super) struct File {
    pub(super) path: String,
    /// `None` for one that is only linked.
    pub(super) unit: Option<Unit>,
    /// Each character stands for the byte with its number. `None` if preprocessing failed.
    pub(super) text: Option<String>,
    pub(super) code: Code,
}

impl File {
    /// Of all the files' `main`s, only that of snake.c is judged.
    pub(super) fn add_to(&self, code: &mut Code) {
        code.extend(&self.code, |name| name != "main" || self.unit == Some(Unit::Main));
    }

    /// The functions that cannot be judged without this file.
    pub(super) fn serves(&self) -> Unit {
        self.unit.unwrap_or(if self.path.ends_with(ASSERTS) { Unit::Tests } else { Unit::Game })
    }
}

impl Builder<'_> {
    /// The three files that students edit, and the others.
    pub(super) fn preprocess_all(&self) -> Result<(Vec<File>, Vec<File>)> {
        let with_path = |unit| Some((self.sources.path_of(unit)?, Some(unit)));
        let edited = [Unit::Game, Unit::Main, Unit::Tests].into_iter().filter_map(with_path);
        // These come first, so that a copy elsewhere does not take the place of one.
        let given = Vec::from_iter(
            [FRUIT, ASSERTS].iter().filter_map(|name| self.sources.beside_game(name)),
        );
        let is_extra = |&path: &&String| {
            let name = path.rsplit('/').next().unwrap_or_default();
            path.ends_with(".c")
                && !is_edited(name)
                && ![UNIT_TESTS, INTERACTIVE].contains(&name)
                && !given.contains(path)
        };
        let extra = self.sources.files.keys().filter(is_extra).take(MAX_OTHER_FILES);
        let others = given.iter().chain(extra).map(|path| (path.clone(), None));
        let paths = Vec::from_iter(edited.chain(others));
        let files = in_parallel(&paths, self.jobs, |(path, unit)| self.preprocess(path, *unit))?;
        Ok(files.into_iter().partition(|file| file.unit.is_some()))
    }

    fn preprocess(&self, path: &str, unit: Option<Unit>) -> Result<File> {
        let (input, output) = (format!("{PROJECT}{path}"), self.scratch.fresh_name("preprocessed"));
        let flags = format!("{} -E -include judge/prelude.h", self.standard);
        let has_worked = self.run(&flags, &[&input, "-o", &output])?.code == Some(0);
        let bytes = self.scratch.read(format!("{BUILD}/{output}"), MAX_PREPROCESSED_BYTES);
        let text = has_worked.then(|| String::from_iter(bytes.into_iter().map(char::from)));
        let readable = text.clone().or_else(|| self.sources.text(path)).unwrap_or_default();
        let code = Code::read(&readable, &input, project_path);
        Ok(File { path: path.to_owned(), unit, text, code })
    }
}

/// Those of `others` that define something which `files` lack.
pub(super) fn needed(files: &[File], mut others: Vec<File>) -> Vec<File> {
    let (mut code, mut needed) = (Code::default(), Vec::new());
    files.iter().for_each(|file| file.add_to(&mut code));
    while let Some(index) = others.iter().position(|other| code.needs(&other.code)) {
        others[index].add_to(&mut code);
        needed.push(others.remove(index));
    }
    needed
}
