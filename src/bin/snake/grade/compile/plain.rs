//! The course's own build: the game with `main`, and the student's tests.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::builder::Builder;
use super::file::SourceFile;
use super::link::{Linked, Linker, code_of};
use super::project::BuildError;
use crate::grade::course::files::{ASSERTS, CUSTOM_TESTS, FRUIT, MAIN, UNIT_TESTS};
use crate::grade::course::{Interface, Unit};
use crate::grade::finding::{Finding, FindingKind};
use crate::grade::help::Help;
use crate::grade::source::{Code, NoProject, Signatures, Sources, read_interface};
use crate::process::pool::in_parallel;

#[derive(Default)]
pub struct PlainBuild {
    pub game: Option<Linked>,
    /// `None` also if no test is written.
    pub tests: Option<Linked>,
    /// What all the files define, including those that do not compile.
    pub code: Code,
    pub errors: Vec<BuildError>,
}

pub fn build(builder: &Builder<'_>, wants_tests: bool) -> Result<PlainBuild> {
    let sources = builder.sources;
    let [tests, main, fruit, asserts] =
        [CUSTOM_TESTS, MAIN, FRUIT, ASSERTS].map(|it| sources.beside_game(it));
    let unwanted = if wants_tests { Vec::new() } else { vec![tests.clone(), asserts.clone()] };
    let compile = |path: &String| {
        (!unwanted.contains(path) && builder.copy(path)?)
            .then(|| SourceFile::compile(builder, path).map(Arc::new))
            .transpose()
    };
    let paths = [tests, sources.game.clone(), main, fruit, asserts];
    let mut compiled = in_parallel(&paths, builder.jobs, compile)?.into_iter();
    let [tests, game, main, fruit, asserts] = std::array::from_fn(|_| compiled.next().flatten());
    let game = game.context(NoProject::default())?;

    let edited = [Some(&game), main.as_ref(), tests.as_ref()];
    let interface =
        read_interface(sources, &code_of(edited.into_iter().flatten()), &Signatures::default());
    // A given file that does not compile is an error only if it turns out to be needed.
    let [fruit, asserts] =
        [&fruit, &asserts].map(|it| it.as_ref().filter(|it| it.errors.is_empty()));
    let (linker, mut plain) = (Linker { builder, interface }, PlainBuild::default());
    let programs = [
        (Unit::Main, [main.as_ref(), Some(&game), fruit]),
        (Unit::Tests, [tests.as_ref().filter(|it| has_tests(it, interface)), fruit, asserts]),
    ];
    let link = |(unit, files): &(Unit, [Option<_>; 3])| {
        let can_link = files[0].is_some() && game.errors.is_empty();
        can_link.then(|| linker.link(*unit, files)).transpose()
    };
    let mut linked = in_parallel(&programs, builder.jobs, link)?.into_iter();
    plain.game = linked.next().flatten().and_then(|result| plain.keep_error(result));
    plain.tests = linked.next().flatten().and_then(|result| plain.keep_error(result));
    // A `main` that cannot be built must not keep the game from being judged.
    if plain.game.is_none() {
        plain.game = plain.keep_error(linker.link(Unit::Game, &[Some(&game), fruit])?);
    }

    // Of all the files' `main`s only that of snake.c is judged, and of the game's functions only
    // those in its own program.
    for file in [&game].into_iter().chain(plain.game.iter().flat_map(|it| &it.files)) {
        plain.code.extend(&file.code, |name| name != "main");
    }
    main.iter().for_each(|file| plain.code.extend(&file.code, |_| true));
    let is_for_tests = |name: &str| interface.named(name).is_none_or(|it| it.unit() == Unit::Tests);
    for file in tests.iter().chain(plain.tests.iter().flat_map(|it| &it.files)) {
        plain.code.extend(&file.code, is_for_tests);
    }
    Ok(plain)
}

/// Whether any test is more than a stub. One that `file` lacks may be in another file.
fn has_tests(file: &SourceFile, interface: Interface) -> bool {
    let mut tests = interface.functions().filter(|it| it.unit() == Unit::Tests);
    tests.any(|test| file.code.definition(&interface.name(test)).is_none_or(|it| !it.is_stub))
}

impl PlainBuild {
    fn keep_error(&mut self, result: Result<Linked, BuildError>) -> Option<Linked> {
        result.map_err(|error| self.errors.push(error)).ok()
    }

    /// The program that has the functions of `unit`.
    pub fn program(&self, unit: Unit) -> Option<&Linked> {
        if unit == Unit::Tests { self.tests.as_ref() } else { self.game.as_ref() }
    }

    /// Each file of the two programs, once.
    pub fn files(&self) -> Vec<&SourceFile> {
        let mut files: Vec<&SourceFile> = Vec::new();
        for file in self.game.iter().chain(&self.tests).flat_map(|it| &it.files) {
            if files.iter().all(|earlier| earlier.path != file.path) {
                files.push(file);
            }
        }
        files
    }

    pub fn is_in_game(&self, file: &SourceFile) -> bool {
        self.game.iter().flat_map(|it| &it.files).any(|it| it.path == file.path)
    }

    /// What the course's build would refuse or break, though ours copes with it.
    pub fn course_errors(&self, sources: &Sources) -> Vec<Finding> {
        let mut all = Vec::new();
        let has_unit_tests = sources.peek(&sources.beside_game(UNIT_TESTS)).is_some();
        for file in self.files() {
            all.extend(file.course_errors.iter().map(|it| it.clone().help(Help::OnlyC99)));
            for (name, place) in &file.undeclared {
                // The student's tests call only the helpers. The course's include the game's source
                // in the same way, and call everything.
                let is_included = !self.is_in_game(file)
                    && place.as_ref().is_some_and(|it| *it.file == *sources.game);
                let returns_pointer = [&file.code, &self.code]
                    .iter()
                    .any(|code| code.pointer_functions.contains(name));
                if returns_pointer && (has_unit_tests || !is_included) {
                    let message = format!(
                        "`{name}` is not declared, so the pointer that it returns loses its top half"
                    );
                    let help = if is_included { Help::MacroTooLate } else { Help::Undeclared };
                    all.push(
                        Finding::new(FindingKind::Compile, message).at(place.clone()).help(help),
                    );
                }
            }
        }
        all.extend(self.game.iter().chain(&self.tests).flat_map(|it| it.course_errors.clone()));
        // The tests include the game's source, and would repeat its errors.
        let mut distinct: Vec<Finding> = Vec::new();
        for finding in all.into_iter().map(|it| Finding { kind: FindingKind::CourseBuild, ..it }) {
            if !distinct.iter().any(|earlier| earlier.is_like(&finding)) {
                distinct.push(finding);
            }
        }
        distinct
    }
}
