//! The course's own build: the game with `main`, and the student's tests.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::builder::Builder;
use super::file::SourceFile;
use super::link::{Linked, Linker, code_of};
use super::project::BuildError;
use crate::grade::bug::{Bug, BuildFault};
use crate::grade::course::files::{ASSERTS, CUSTOM_TESTS, FRUIT, MAIN, UNIT_TESTS};
use crate::grade::course::{Interface, Unit};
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
    let [tests, game, main, fruit, asserts] = compile_usual_files(builder, wants_tests)?;
    let game = game.context(NoProject::default())?;

    let edited = [Some(&game), main.as_ref(), tests.as_ref()];
    let interface =
        read_interface(sources, &code_of(edited.into_iter().flatten()), &Signatures::default());
    // A given file that does not compile is an error only if it turns out to be needed.
    let fruit = fruit.as_ref().filter(|file| file.errors.is_empty());
    let asserts = asserts.as_ref().filter(|file| file.errors.is_empty());
    let written_tests = tests.as_ref().filter(|file| has_tests(file, interface));
    let programs = [
        (Unit::Main, [main.as_ref(), Some(&game), fruit]),
        (Unit::Tests, [written_tests, fruit, asserts]),
    ];
    let linker = Linker { builder, interface };
    let link = |(unit, files): &(Unit, [Option<_>; 3])| {
        let can_link = files[0].is_some() && game.errors.is_empty();
        if can_link { linker.link(*unit, files).map(Some) } else { Ok(None) }
    };
    let results = in_parallel(&programs, builder.jobs, link)?;

    let mut plain = PlainBuild::default();
    for (&(unit, _), result) in programs.iter().zip(results) {
        if let Some(result) = result {
            plain.record(unit, result);
        }
    }
    // A `main` that cannot be built must not keep the game from being judged.
    if plain.game.is_none() {
        plain.record(Unit::Game, linker.link(Unit::Game, &[Some(&game), fruit])?);
    }

    // Only the `main` in snake.c is judged. The game's functions are taken only from the game's
    // program, and never from that of the tests.
    for file in [&game].into_iter().chain(files_of(&plain.game)) {
        plain.code.extend(&file.code, |name| name != "main");
    }
    if let Some(main) = &main {
        plain.code.extend(&main.code, |_| true);
    }
    let is_for_tests =
        |name: &str| interface.named(name).is_none_or(|function| function.unit() == Unit::Tests);
    for file in tests.iter().chain(files_of(&plain.tests)) {
        plain.code.extend(&file.code, is_for_tests);
    }
    Ok(plain)
}

/// Compiles the student's tests, the game, `main`, the fruit and the asserts, and returns them in
/// that order. A file that is missing or not wanted is `None`.
fn compile_usual_files(
    builder: &Builder<'_>,
    wants_tests: bool,
) -> Result<[Option<Arc<SourceFile>>; 5]> {
    let sources = builder.sources;
    let [tests, main, fruit, asserts] =
        [CUSTOM_TESTS, MAIN, FRUIT, ASSERTS].map(|name| sources.beside_game(name));
    let unwanted = if wants_tests { Vec::new() } else { vec![tests.clone(), asserts.clone()] };
    let compile = |path: &String| {
        if unwanted.contains(path) || !builder.copy(path)? {
            return Ok(None);
        }
        Ok(Some(Arc::new(SourceFile::compile(builder, path)?)))
    };
    let paths = [tests, sources.game.clone(), main, fruit, asserts];
    let mut compiled = in_parallel(&paths, builder.jobs, compile)?;
    Ok(std::array::from_fn(|index| compiled[index].take()))
}

/// Whether any test is more than a stub. A test that `file` lacks counts, as another file may
/// define it.
fn has_tests(file: &SourceFile, interface: Interface) -> bool {
    let mut tests = interface.functions().filter(|function| function.unit() == Unit::Tests);
    tests.any(|test| file.code.definition(&interface.name(test)).is_none_or(|found| !found.is_stub))
}

fn files_of(program: &Option<Linked>) -> &[Arc<SourceFile>] {
    match program {
        Some(program) => &program.files,
        None => &[],
    }
}

impl PlainBuild {
    fn record(&mut self, unit: Unit, result: Result<Linked, BuildError>) {
        match result {
            Ok(program) if unit == Unit::Tests => self.tests = Some(program),
            Ok(program) => self.game = Some(program),
            Err(error) => self.errors.push(error),
        }
    }

    /// The program that has the functions of `unit`.
    pub fn program(&self, unit: Unit) -> Option<&Linked> {
        if unit == Unit::Tests { self.tests.as_ref() } else { self.game.as_ref() }
    }

    /// Each file of the two programs, once.
    pub fn files(&self) -> Vec<&SourceFile> {
        let mut files: Vec<&SourceFile> = Vec::new();
        for file in files_of(&self.game).iter().chain(files_of(&self.tests)) {
            if files.iter().all(|earlier| earlier.path != file.path) {
                files.push(file);
            }
        }
        files
    }

    pub fn is_in_game(&self, file: &SourceFile) -> bool {
        files_of(&self.game).iter().any(|other| other.path == file.path)
    }

    /// What the course's build would refuse or break, though ours copes with it.
    pub fn course_errors(&self, sources: &Sources) -> Vec<Bug> {
        let mut all = Vec::new();
        let has_unit_tests = sources.peek(&sources.beside_game(UNIT_TESTS)).is_some();
        for file in self.files() {
            all.extend_from_slice(&file.course_errors);
            all.extend(self.truncated_pointers(file, sources, has_unit_tests));
        }
        for program in self.game.iter().chain(&self.tests) {
            all.extend_from_slice(&program.course_errors);
        }
        // The tests include the game's source, and would repeat its errors.
        let mut distinct: Vec<Bug> = Vec::new();
        for bug in all {
            if !distinct.iter().any(|earlier| earlier.is_like(&bug)) {
                distinct.push(bug);
            }
        }
        distinct
    }

    /// A bug for each call in `file` of an undeclared function that returns a pointer.
    fn truncated_pointers(
        &self,
        file: &SourceFile,
        sources: &Sources,
        has_unit_tests: bool,
    ) -> Vec<Bug> {
        let mut bugs = Vec::new();
        for (name, place) in &file.undeclared {
            let returns_pointer = file.code.pointer_functions.contains(name)
                || self.code.pointer_functions.contains(name);
            let is_in_game_source =
                place.as_ref().is_some_and(|place| *place.file == *sources.game);
            let is_included = is_in_game_source && !self.is_in_game(file);
            // The student's tests include the game's source, but run only its helpers. The course's
            // unit tests include it in the same way, and run all of it.
            let may_run = has_unit_tests || !is_included;
            if returns_pointer && may_run {
                let fault = BuildFault::TruncatedPointer { name: name.clone(), is_included };
                bugs.push(Bug::new(fault).at(place.clone()));
            }
        }
        bugs
    }
}
