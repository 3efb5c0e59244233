//! Linking a program as the course does, with the other files that it turns out to need.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::builder::Builder;
use super::compiler::RELAXED_LINK;
use super::file::SourceFile;
use super::messages::LinkErrors;
use super::needs;
use super::project::BuildError;
use crate::grade::bug::{Bug, BuildFault};
use crate::grade::course::{Function, Interface, Unit};
use crate::grade::source::{Code, folder_of};

/// Files that link together.
pub struct Linked {
    pub files: Vec<Arc<SourceFile>>,
    /// The course's functions that the files call and do not define.
    pub missing: Vec<Function>,
    /// Why the course's linker would refuse them.
    pub course_errors: Vec<Bug>,
    /// The path of the program. There is no such file if a function or `main` is missing.
    pub executable: String,
}

pub fn code_of<'a>(files: impl IntoIterator<Item = &'a Arc<SourceFile>>) -> Code {
    let mut code = Code::default();
    for file in files {
        code.extend(&file.code, |_| true);
    }
    code
}

pub struct Linker<'a> {
    pub builder: &'a Builder<'a>,
    pub interface: Interface,
}

impl Linker<'_> {
    /// Links those of `files` that exist, adding any others that they need. The first file is
    /// `unit`'s own. The inner error is the student's, and the outer one is the grader's.
    pub fn link(
        &self,
        unit: Unit,
        files: &[Option<&Arc<SourceFile>>],
    ) -> Result<Result<Linked, BuildError>> {
        let mut files = Vec::from_iter(files.iter().flatten().copied().cloned());
        let sources = self.builder.sources;
        let error = |file: &SourceFile, bugs, files: &[Arc<SourceFile>]| {
            let warnings = files.iter().flat_map(|file| file.warnings.clone()).collect();
            Ok(Err(BuildError { unit, file: sources.shown(&file.path), bugs, warnings }))
        };
        let executable = self.builder.fresh_path("out");
        loop {
            if let Some(file) = files.iter().find(|file| !file.errors.is_empty()) {
                return error(file, file.errors.clone(), &files);
            }
            let code = code_of(&files);
            let course = self.run(&files, "", &executable)?;
            let mut relaxed = if course.is_empty() {
                LinkErrors::default()
            } else {
                self.run(&files, RELAXED_LINK, &executable)?
            };
            if let Some(file) = self.file_that_defines(&relaxed.undefined, &files, &code)? {
                files.push(file.into());
                continue;
            }
            if let Some(file) = self.file_of_uncalled_function(unit, &files, &code)? {
                files.push(file.into());
                continue;
            }
            let course_errors = self.bugs(&course, &relaxed, &code);
            // A function of the game's that is not written yet gets a placeholder later.
            let unwritten = |name: &String| self.unwritten_function(name, &code);
            let missing = relaxed.undefined.iter().filter_map(unwritten).collect();
            relaxed.undefined.retain(|name| unwritten(name).is_none());
            if !relaxed.is_empty() {
                return error(&files[0], self.bugs(&relaxed, &relaxed, &code), &files);
            }
            return Ok(Ok(Linked { files, missing, course_errors, executable }));
        }
    }

    /// The function of the game's that has this `name`, if `code` does not define it.
    fn unwritten_function(&self, name: &str, code: &Code) -> Option<Function> {
        let function = self.interface.named(name)?;
        (function.unit() == Unit::Game && code.definition(name).is_none()).then_some(function)
    }

    /// Compiles the file at `path`, unless it is one of `files` or does not exist.
    fn compile_if_new(&self, path: &str, files: &[Arc<SourceFile>]) -> Result<Option<SourceFile>> {
        if files.iter().any(|file| file.path == path) || !self.builder.copy(path)? {
            return Ok(None);
        }
        Ok(Some(SourceFile::compile(self.builder, path)?))
    }

    /// A file that defines one of the `names` which the linker misses in `files`.
    fn file_that_defines(
        &self,
        names: &[String],
        files: &[Arc<SourceFile>],
        code: &Code,
    ) -> Result<Option<SourceFile>> {
        if let Some(path) = needs::defining_file(self.builder, "", names, code)? {
            return self.compile_if_new(&path, files);
        }
        for path in needs::mentioning_files(self.builder, names)? {
            // The file may not belong to the program, so no trouble with it counts.
            if let Ok(Some(file)) = self.compile_if_new(&path, files)
                && file.errors.is_empty()
                && needs::supplies(&file.code, names, code)
            {
                return Ok(Some(file));
            }
        }
        Ok(None)
    }

    /// A file in or below the game's folder that defines one of the course's functions. The linker
    /// does not report such a function as missing if nothing calls it yet.
    fn file_of_uncalled_function(
        &self,
        unit: Unit,
        files: &[Arc<SourceFile>],
        code: &Code,
    ) -> Result<Option<SourceFile>> {
        let mut absent = Vec::new();
        for function in self.interface.functions() {
            let is_in_this_program = (function.unit() == Unit::Tests) == (unit == Unit::Tests);
            let name = self.interface.name(function);
            if is_in_this_program && function != Function::Main && code.definition(&name).is_none()
            {
                absent.push(name);
            }
        }
        let folder = folder_of(&self.builder.sources.game);
        // The file may not belong to the program, so a failed search or a compile error is ignored.
        let Ok(Some(path)) = needs::defining_file(self.builder, folder, &absent, code) else {
            return Ok(None);
        };
        let file = self.compile_if_new(&path, files)?;
        Ok(file.filter(|file| file.errors.is_empty()))
    }

    /// Runs the linker. A missing `main` is no error, because the driver needs none.
    fn run(&self, files: &[Arc<SourceFile>], flags: &str, output: &str) -> Result<LinkErrors> {
        let mut words = Vec::from_iter(files.iter().map(|file| &*file.object));
        words.extend(["-o", output]);
        words.extend(flags.split_whitespace());
        let finished = self.builder.run("", &words)?;
        let mut errors = LinkErrors::parse(&finished.log);
        if errors.is_empty() {
            finished.ensure_worked().context("the linker failed")?;
        }
        errors.undefined.retain(|name| name != "main");
        Ok(errors)
    }

    /// A bug for the first undefined name in `errors`, and one for the first that is defined
    /// twice. `relaxed` has the errors that remain when the maths library is linked too.
    fn bugs(&self, errors: &LinkErrors, relaxed: &LinkErrors, code: &Code) -> Vec<Bug> {
        let place = |(file, line): (&str, usize)| self.builder.sources.place(file, line);
        let mut bugs = Vec::new();
        if let Some(name) = errors.undefined.first() {
            let fault = if !relaxed.undefined.contains(name) {
                BuildFault::InMathsLibrary
            } else if code.definition(name).is_some() {
                BuildFault::NotExported
            } else if self.unwritten_function(name, code).is_some() {
                BuildFault::NotYetDefined
            } else {
                BuildFault::Undefined
            };
            bugs.push(Bug::new(fault(name.clone())).at(code.first_use(name).and_then(place)));
        }
        if let Some(name) = errors.defined_twice.first() {
            let can_run = !relaxed.defined_twice.contains(name);
            let definition = code.exports.get(name).and_then(|(file, line)| place((file, *line)));
            bugs.push(
                Bug::new(BuildFault::DefinedTwice { name: name.clone(), can_run }).at(definition),
            );
        }
        bugs
    }
}
