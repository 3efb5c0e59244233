//! Building two executables: the driver with the game and `main`, and the driver with the tests.

mod compile;
mod compiler;
mod files;
mod link;
mod messages;
mod project;

use std::num::NonZeroUsize;

use anyhow::{Context, Result};

use super::course::{Interface, Unit};
use super::driver;
use super::source::{Code, NoProject, Sources, read_interface};
use super::workspace::{BUILD, Finished, PROJECT, Workspace};
pub use compiler::Compiler;
use files::File;
pub use project::{BuildError, Project};

struct Builder<'a> {
    sources: &'a Sources,
    compiler: &'a Compiler,
    jobs: NonZeroUsize,
    scratch: &'a Workspace<'a>,
    /// The flag that chooses the dialect of C.
    standard: &'static str,
}

pub fn build(
    sources: &Sources,
    compiler: &Compiler,
    jobs: NonZeroUsize,
    scratch: &Workspace<'_>,
) -> Result<Project> {
    for (path, bytes) in &sources.files {
        scratch.write(format!("{BUILD}/{PROJECT}{path}"), bytes)?;
    }
    for (name, text) in driver::FILES {
        scratch.write(format!("{BUILD}/judge/{name}"), text.as_bytes())?;
    }
    // The course builds as C99. Many students use `getline` all the same, and a few write their own.
    let builder = |standard| Builder { sources, compiler, jobs, scratch, standard };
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
            sources: self.sources.clone(),
            interface: self.interface(&files)?,
            code: Code::default(),
            errors: Vec::new(),
            warnings: Vec::new(),
        };
        files.iter().for_each(|file| file.add_to(&mut project.code));
        let mut tests = project.interface.functions().filter(|it| it.unit() == Unit::Tests);
        if !tests.any(|test| project.is_written(test)) {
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
        Ok(read_interface(self.sources, code(Unit::Game).context(NoProject)?, code(Unit::Tests)))
    }

    /// Runs the compiler with `flags` as they would be typed, and `rest` word by word.
    fn run(&self, flags: &str, rest: &[&str]) -> Result<Finished> {
        self.scratch.compile(&self.compiler.line(flags, rest), BUILD)
    }
}
