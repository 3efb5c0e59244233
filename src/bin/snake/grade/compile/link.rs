//! Linking a program as the course does, with the other files that it turns out to need.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::builder::Builder;
use super::compiler::RELAXED_LINK;
use super::file::SourceFile;
use super::messages::LinkErrors;
use super::needs;
use super::project::BuildError;
use crate::grade::course::{Function, Interface, Unit};
use crate::grade::finding::{Finding, FindingKind};
use crate::grade::help::Help;
use crate::grade::source::{Code, folder_of};

/// Files that link together.
pub struct Linked {
    pub files: Vec<Arc<SourceFile>>,
    /// The course's functions that they call and lack.
    pub missing: Vec<Function>,
    /// Why the course's linker would refuse them.
    pub course_errors: Vec<Finding>,
}

pub fn code_of<'a>(files: impl IntoIterator<Item = &'a Arc<SourceFile>>) -> Code {
    let mut code = Code::default();
    files.into_iter().for_each(|file| code.extend(&file.code, |_| true));
    code
}

pub struct Linker<'a> {
    pub builder: &'a Builder<'a>,
    pub interface: Interface,
}

impl Linker<'_> {
    /// Links those of `files` that exist. The first is `unit`'s own.
    pub fn link(
        &self,
        unit: Unit,
        files: &[Option<&Arc<SourceFile>>],
    ) -> Result<Result<Linked, BuildError>> {
        let mut files = Vec::from_iter(files.iter().flatten().copied().cloned());
        let (builder, sources) = (self.builder, self.builder.sources);
        let error = |file: &SourceFile, findings| {
            Ok(Err(BuildError { unit, file: sources.shown(&file.path), findings }))
        };
        loop {
            if let Some(file) = files.iter().find(|file| !file.errors.is_empty()) {
                return error(file, file.errors.clone());
            }
            let code = code_of(&files);
            let course = self.run(&files, "")?;
            let mut relaxed = if course.is_empty() {
                LinkErrors::default()
            } else {
                self.run(&files, RELAXED_LINK)?
            };
            if let Some(path) = needs::definer(builder, "", &relaxed.undefined, &code)?
                && files.iter().all(|file| file.path != path)
                && builder.copy(&path)?
            {
                files.push(SourceFile::compile(builder, &path)?.into());
                continue;
            } else if let Some(file) = self.file_of_uncalled_function(unit, &files, &code)? {
                files.push(file.into());
                continue;
            }
            let course_errors = self.findings(&course, &relaxed, &code);
            let as_function =
                |name: &String| self.interface.named(name).filter(|it| it.unit() == Unit::Game);
            let missing = relaxed.undefined.iter().filter_map(as_function).collect();
            relaxed.undefined.retain(|name| as_function(name).is_none());
            if !relaxed.is_empty() {
                return error(&files[0], self.findings(&relaxed, &relaxed, &code));
            }
            return Ok(Ok(Linked { files, missing, course_errors }));
        }
    }

    /// A file near the game's with one of the course's functions that nothing calls yet.
    fn file_of_uncalled_function(
        &self,
        unit: Unit,
        files: &[Arc<SourceFile>],
        code: &Code,
    ) -> Result<Option<SourceFile>> {
        let is_due = |it: &Function| {
            (it.unit() == Unit::Tests) == (unit == Unit::Tests) && *it != Function::Main
        };
        let names = self.interface.functions().filter(is_due).map(|it| self.interface.name(it));
        let absent = Vec::from_iter(names.filter(|name| code.definition(name).is_none()));
        let folder = folder_of(&self.builder.sources.game);
        // Nothing shows that such a file is needed, so whatever is wrong with it is no error.
        match needs::definer(self.builder, folder, &absent, code) {
            Ok(Some(path))
                if files.iter().all(|it| it.path != path) && self.builder.copy(&path)? =>
            {
                Ok(Some(SourceFile::compile(self.builder, &path)?)
                    .filter(|it| it.errors.is_empty()))
            }
            _ => Ok(None),
        }
    }

    /// Runs the linker. A missing `main` is no error, because the driver needs none.
    fn run(&self, files: &[Arc<SourceFile>], flags: &str) -> Result<LinkErrors> {
        let output = self.builder.fresh_path("out");
        let objects = files.iter().map(|file| &*file.object);
        let words = Vec::from_iter(objects.chain(["-o", &output]).chain(flags.split_whitespace()));
        let finished = self.builder.run("", &words)?;
        let mut errors = LinkErrors::parse(&finished.log);
        if errors.is_empty() {
            finished.ensure_worked().context("the linker failed")?;
        }
        errors.undefined.retain(|name| name != "main");
        Ok(errors)
    }

    /// A finding for the first name of each kind in `errors`. `relaxed` are those that the maths
    /// library does not mend.
    fn findings(&self, errors: &LinkErrors, relaxed: &LinkErrors, code: &Code) -> Vec<Finding> {
        let finding = |name: &str, what: &str, line: Option<(&str, usize)>| {
            let place = line.and_then(|(file, line)| self.builder.sources.place(file, line));
            Finding::new(FindingKind::Compile, format!("this does not link: `{name}` {what}"))
                .at(place)
        };
        let undefined =
            errors.undefined.first().map(|name| match relaxed.undefined.contains(name) {
                true => finding(name, "is used, and defined nowhere", code.first_use(name))
                    .help(Help::Spelling),
                false => finding(name, "is in the maths library", code.first_use(name))
                    .help(Help::NoMaths),
            });
        let twice = errors.defined_twice.first().map(|name| {
            finding(
                name,
                "is defined twice",
                code.exports.get(name).map(|(file, line)| (&**file, *line)),
            )
        });
        undefined.into_iter().chain(twice).collect()
    }
}
