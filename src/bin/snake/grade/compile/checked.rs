//! The checked build. It compiles the plain build's files again, with the glue and the checks, and
//! links one library for the game and one for the tests.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};

use super::builder::Builder;
use super::compiler::{LIBRARY_LINK, RELAXED_LINK};
use super::file::{FORGIVEN, SourceFile};
use super::link::Linked;
use super::messages;
use super::plain::{self, PlainBuild};
use super::project::{BuildError, Project};
use crate::grade::bug::{Bug, BuildFault, CompilerMessage};
use crate::grade::course::{Function, Interface, Returns, Unit};
use crate::grade::driver::Library;
use crate::grade::driver::glue::{self, Piece};
use crate::grade::source::{
    Definition, Signatures, Sources, folder_of, included_files, read_interface,
};
use crate::grade::workspace::{Finished, project_path};
use crate::process::pool::in_parallel;

/// The object of each file, by its path.
type Objects = BTreeMap<String, String>;

/// A project, and what is needed to build it again with probes.
pub struct Build<'a> {
    pub project: Project<'a>,
    pub(super) builder: &'a Builder<'a>,
    pub(super) plain: PlainBuild,
    pub(super) objects: Objects,
}

/// Without `wants_tests`, the student's tests are left out.
pub fn build<'a>(builder: &'a Builder<'a>, wants_tests: bool) -> Result<Build<'a>> {
    let sources = builder.sources;
    let mut plain = plain::build(builder, wants_tests)?;
    let mut errors = std::mem::take(&mut plain.errors);
    let mut signatures = Signatures::default();
    // Compile again until the compiler accepts every call that is left in the glue.
    let (interface, objects) = loop {
        let interface = read_interface(sources, &plain.code, &signatures);
        let checked =
            CheckedBuild { builder, plain: &plain, interface, misfits: &signatures.misfits };
        let (objects, refused) = checked.compile_all()?;
        if refused.is_empty() {
            checked.link_all(&objects)?;
            break (interface, objects);
        }
        if let Some(message) = refused.get(&Piece::Layout) {
            errors.insert(0, missing_structs(sources, &plain, message));
            break (interface, objects);
        }
        for piece in refused.into_keys() {
            if let Piece::Call(function) = piece {
                record_refused_call(&mut signatures, function);
            }
        }
    };
    let project = Project {
        sources,
        interface,
        code: plain.code.clone(),
        misfits: signatures.misfits,
        course_errors: plain.course_errors(sources),
        warnings: distinct_warnings(&plain, &errors),
        errors,
    };
    Ok(Build { project, builder, plain, objects })
}

/// `load_board` takes a file's name in some editions and a stream in others, so it gets two tries.
fn record_refused_call(signatures: &mut Signatures, function: Function) {
    if function == Function::Load {
        if !signatures.is_load_guess_wrong {
            signatures.is_load_guess_wrong = true;
            return;
        }
        // It takes neither, so go back to the first guess.
        signatures.is_load_guess_wrong = false;
    }
    signatures.misfits.insert(function);
}

/// Each warning once. The tests include the game's source, and so repeat its warnings.
fn distinct_warnings(plain: &PlainBuild, errors: &[BuildError]) -> Vec<CompilerMessage> {
    let mut warnings = Vec::new();
    let of_built = plain.files().into_iter().flat_map(|file| &file.warnings);
    for warning in of_built.chain(errors.iter().flat_map(|error| &error.warnings)) {
        if !warnings.contains(warning) {
            warnings.push(warning.clone());
        }
    }
    warnings
}

/// The path of the header called `name`, if the game's source includes one.
fn included_header(sources: &Sources, plain: &PlainBuild, name: &str) -> Option<String> {
    let game = plain.files().into_iter().find(|file| file.path == sources.game)?;
    let mut paths = included_files(&game.text).filter_map(|file| project_path(&file));
    paths.find(|path| Path::new(path).ends_with(name))
}

/// Why no game can be set up, given the compiler's `message` about the structs.
fn missing_structs(sources: &Sources, plain: &PlainBuild, message: &str) -> BuildError {
    let header = sources.game[folder_of(&sources.game).len()..].replace(".c", ".h");
    let (file, error) = match included_header(sources, plain, &header) {
        Some(path) => (sources.shown(&path), Some(message.to_owned())),
        None => (sources.shown(&sources.game), None),
    };
    let bugs = vec![Bug::new(BuildFault::NoStructs { file: file.clone(), header, error })];
    BuildError { unit: Unit::Game, file, bugs, warnings: Vec::new() }
}

pub(super) struct CheckedBuild<'a> {
    pub builder: &'a Builder<'a>,
    pub plain: &'a PlainBuild,
    pub interface: Interface,
    pub misfits: &'a BTreeSet<Function>,
}

impl CheckedBuild<'_> {
    /// The objects, and the pieces of glue that the compiler refused, each with its message.
    fn compile_all(&self) -> Result<(Objects, BTreeMap<Piece, String>)> {
        let files = self.plain.files();
        let compiled = in_parallel(&files, self.builder.jobs, |file| self.compile_checked(file))?;
        let mut objects = Objects::new();
        let mut refused = BTreeMap::new();
        for (file, (object, refused_in_file)) in files.iter().zip(compiled) {
            objects.insert(file.path.clone(), object);
            refused.extend(refused_in_file);
        }
        Ok((objects, refused))
    }

    fn compile_checked(&self, file: &SourceFile) -> Result<(String, Vec<(Piece, String)>)> {
        let (object, finished) = self.compile(file, Vec::new())?;
        let mut refused = Vec::new();
        for error in messages::errors(&finished.log) {
            if error.file == glue::FILE
                && let Some(piece) = Piece::on_line(error.line)
            {
                refused.push((piece, error.text.to_owned()));
            }
        }
        if refused.is_empty() {
            let context = || format!("{} compiles, but not with the judge's checks", file.path);
            finished.ensure_worked().with_context(context)?;
        }
        Ok((object, refused))
    }

    /// Compiles `file` with the glue, and with `traced` bodies in place of its own.
    pub fn compile(
        &self,
        file: &SourceFile,
        traced: Vec<(Range<usize>, String)>,
    ) -> Result<(String, Finished)> {
        // The compiler would inline a short `strcpy`, and the trace would then miss the call.
        let tracing = if traced.is_empty() { "" } else { "-fno-builtin -w" };
        let Self { builder, plain, .. } = *self;
        let text = self.with_glue(file, traced);

        // The course looks only at what a test returns, so the tests' own memory is not checked.
        let flags = format!(
            "{} {FORGIVEN} {tracing} {}",
            file.dialect,
            builder.toolchain.checks.flags(plain.is_in_game(file))
        );
        let bytes = Vec::from_iter(text.chars().map(|character| character as u8));
        let source = builder.write("i", &bytes)?;
        builder.compile(&flags, &[&source], &text)
    }

    /// The preprocessed text of `file`, with the glue and the `traced` bodies put in.
    fn with_glue(&self, file: &SourceFile, traced: Vec<(Range<usize>, String)>) -> String {
        let mut functions = Vec::new();
        let mut pieces = Vec::new();
        for function in self.interface.with_given() {
            if !self.misfits.contains(&function)
                && let Some(definition) = self.definition(function, file)
            {
                functions.push((function, definition));
                if self.is_first_to_define(function, file) {
                    pieces.push(Piece::Call(function));
                }
            }
        }
        if file.path == self.builder.sources.game {
            pieces.push(Piece::Layout);
        }
        let edits = if traced.is_empty() { self.missing_returns(file) } else { traced };
        glue::join(&file.text, &functions, edits, &pieces, self.interface)
    }

    /// C allows a function to end with no value if nobody uses that value. So this watches only the
    /// course's functions that return one, and those of the student's whose value is always used.
    fn missing_returns(&self, file: &SourceFile) -> Vec<(Range<usize>, String)> {
        let mut edits = Vec::new();
        for definition in file.code.definitions() {
            let has_value = match self.interface.named(&definition.name) {
                Some(function) if !self.misfits.contains(&function) => {
                    !matches!(function.returns(), Returns::Nothing | Returns::ExitCode)
                }
                _ => self.plain.code.is_value_always_used(&definition.name),
            };
            if has_value {
                edits.extend(glue::missing_returns(definition));
            }
        }
        edits
    }

    /// Several files may include the same definition, and only the first gets the driver's call.
    fn is_first_to_define(&self, function: Function, file: &SourceFile) -> bool {
        let Some(program) = self.plain.program(function.unit()) else { return false };
        let first = program.files.iter().find(|other| self.definition(function, other).is_some());
        first.is_some_and(|first| first.path == file.path)
    }

    /// The definition of `function` that is judged, if `file` has it.
    fn definition<'f>(&self, function: Function, file: &'f SourceFile) -> Option<&'f Definition> {
        let name = self.interface.name(function);
        let judged = self.plain.code.definition(&name)?;
        file.code.definition(&name).filter(|found| found.is(judged))
    }

    fn link_all(&self, objects: &Objects) -> Result<()> {
        let link = |&unit: &Unit| match self.plain.program(unit) {
            Some(program) => self.link(Library::Checked.path(unit), program, objects),
            None => Ok(()),
        };
        in_parallel(&[Unit::Game, Unit::Tests], self.builder.jobs, link)?;
        Ok(())
    }

    pub fn link(&self, library: String, program: &Linked, objects: &Objects) -> Result<()> {
        let builder = self.builder;
        let mut ours = vec![builder.write("o", &builder.toolchain.shim)?];
        if !program.missing.is_empty() {
            let text = glue::placeholders(&program.missing, self.interface);
            ours.push(builder.write("c", text.as_bytes())?);
        }
        let students = program.files.iter().map(|file| &objects[&*file.path]);
        let mut words = Vec::from_iter(students.chain(&ours).map(String::as_str));
        words.extend(["-o", &library]);
        words.extend(RELAXED_LINK.split_whitespace());
        let finished = builder.run(&format!("{LIBRARY_LINK} -fPIC"), &words)?;
        finished.ensure_worked().context("the project links, but not with the judge's checks")
    }
}
