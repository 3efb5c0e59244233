//! Building two executables: the driver with the game and `main`, and the driver with the tests.

mod compile;
mod files;
mod instrument;
mod link;
mod messages;

use anyhow::{Context, Result};
use snake::judge::functions::{Code, Interface, Project, Unit};

use super::scratch::{Finished, Scratch};
use super::{Settings, Sources};
use files::File;
pub(super) use messages::project_path;

/// The compiler runs in this folder, with the sources in [`PROJECT`] and ours in `judge/`.
pub(super) const BUILD: &str = "build";
const PROJECT: &str = "project/";

macro_rules! driver_files {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../driver/", $name)))),*]
    };
}
const DRIVER_FILES: [(&str, &str); 10] = driver_files! {
    "call.c" "driver.c" "heap.c" "leaks.c" "libc.c"
    "prelude.h" "record.c" "script.c" "state.c" "stop.c"
};

/// The file in [`BUILD`] that has the functions of `unit`.
pub(super) fn executable(unit: Unit) -> &'static str {
    if unit == Unit::Tests { "tests" } else { "game" }
}

struct Builder<'a> {
    sources: &'a Sources,
    settings: &'a Settings<'a>,
    scratch: &'a Scratch<'a>,
    /// The flag that chooses the dialect of C.
    standard: &'static str,
}

pub(super) fn build(
    sources: &Sources,
    settings: &Settings<'_>,
    scratch: &Scratch<'_>,
) -> Result<Project> {
    for (path, bytes) in &sources.files {
        scratch.write(format!("{BUILD}/{PROJECT}{path}"), bytes)?;
    }
    for (name, text) in DRIVER_FILES {
        scratch.write(format!("{BUILD}/judge/{name}"), text.as_bytes())?;
    }
    // The course builds as C99. Many students use `getline` all the same, and a few write their own.
    let builder = |standard| Builder { sources, settings, scratch, standard };
    let (gnu, strict) = (builder("-std=gnu99"), builder("-std=c99"));
    let project = gnu.build()?;
    for path in project.errors.iter().filter_map(|error| sources.path_of(error.unit)) {
        if strict.plain_errors(&path)?.is_empty() && !gnu.plain_errors(&path)?.is_empty() {
            return strict.build();
        }
    }
    Ok(project)
}

impl Builder<'_> {
    fn build(&self) -> Result<Project> {
        let (mut files, others) = self.preprocess_all()?;
        let mut project = Project {
            interface: self.interface(&files)?,
            code: Code::default(),
            errors: Vec::new(),
            warnings: Vec::new(),
        };
        files.iter().for_each(|file| file.add_to(&mut project.code));
        if !project.has_written(Unit::Tests) {
            files.retain(|file| file.unit != Some(Unit::Tests));
        }
        for file in files::needed(&files, others) {
            file.add_to(&mut project.code);
            files.push(file);
        }
        let objects = self.compile_all(&files, &mut project)?;
        self.link_all(&objects, &mut project)?;
        Ok(project)
    }

    fn interface(&self, files: &[File]) -> Result<Interface> {
        let code = |unit| files.iter().find(|file| file.unit == Some(unit)).map(|file| &file.code);
        let text = |name| self.sources.text(&self.sources.beside_game(name)?);
        let game = code(Unit::Game).context("there is no game.c or state.c")?;
        let main = text("snake.c").unwrap_or_default();
        let interface = Interface::of(game, &main, text("unit_tests.c").as_deref());
        Ok(code(Unit::Tests).map_or(interface, |tests| interface.with_tests(tests)))
    }

    /// Runs the compiler with `flags` as they would be typed, and `rest` word by word.
    fn run(&self, flags: &str, rest: &[&str]) -> Result<Finished> {
        self.scratch.compile(&self.settings.compiler.line(flags, rest), BUILD)
    }
}
