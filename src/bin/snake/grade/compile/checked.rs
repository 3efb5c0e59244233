//! Our build: the plain build's files again, with the glue and the checks, as two libraries.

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
use crate::grade::course::{Function, Interface, Unit};
use crate::grade::driver::Library;
use crate::grade::driver::glue::{self, Piece};
use crate::grade::finding::{Finding, FindingKind};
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
    let (sources, mut plain) = (builder.sources, plain::build(builder, wants_tests)?);
    let (mut signatures, mut errors) = (Signatures::default(), std::mem::take(&mut plain.errors));
    let (interface, objects) = loop {
        let interface = read_interface(sources, &plain.code, &signatures);
        let checked =
            CheckedBuild { builder, plain: &plain, interface, misfits: &signatures.misfits };
        let (objects, refused) = checked.compile_all()?;
        if refused.is_empty() {
            checked.link_all(&objects)?;
            break (interface, objects);
        } else if let Some(message) = refused.get(&Piece::Layout) {
            errors.insert(0, missing_structs(sources, &plain, message));
            break (interface, objects);
        }
        for piece in refused.into_keys() {
            match piece {
                Piece::Call(Function::Load) if !signatures.is_load_the_other_way => {
                    signatures.is_load_the_other_way = true;
                }
                Piece::Call(function) => signatures.misfits.extend([function]),
                Piece::Layout => {}
            }
        }
        // If `load_board` takes neither, the first guess at the edition stands.
        signatures.is_load_the_other_way &= !signatures.misfits.contains(&Function::Load);
    };
    let mut warnings = Vec::new();
    // The tests include the game's source, and would repeat its warnings.
    for warning in plain.files().into_iter().flat_map(|file| &file.warnings) {
        warnings.extend((!warnings.contains(warning)).then(|| warning.clone()));
    }
    let (course_errors, misfits) = (plain.course_errors(sources), signatures.misfits);
    let code = plain.code.clone();
    let project = Project { sources, interface, code, misfits, errors, course_errors, warnings };
    Ok(Build { project, builder, plain, objects })
}

/// Why no game can be set up, given the compiler's `message` about the structs.
fn missing_structs(sources: &Sources, plain: &PlainBuild, message: &str) -> BuildError {
    let name = sources.game[folder_of(&sources.game).len()..].replace(".c", ".h");
    let game = plain.files().into_iter().filter(|it| it.path == sources.game);
    let mut included =
        game.flat_map(|it| included_files(&it.text)).filter_map(|it| project_path(&it));
    let (path, lack, notes) = match included.find(|path| Path::new(path).ends_with(&name)) {
        Some(header) => (header, "does not have".to_owned(), vec![message.to_owned()]),
        None => (sources.game.clone(), format!("neither includes {name} nor has"), Vec::new()),
    };
    let file = sources.shown(&path);
    let title = format!("{file} {lack} the course's structs, so no game can be set up");
    let finding = Finding { notes, ..Finding::new(FindingKind::Compile, title) };
    BuildError { unit: Unit::Game, file, findings: vec![finding] }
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
        let (objects, refused): (Vec<_>, Vec<_>) = compiled.into_iter().unzip();
        let objects = files.iter().map(|file| file.path.clone()).zip(objects);
        Ok((objects.collect(), refused.into_iter().flatten().collect()))
    }

    fn compile_checked(&self, file: &SourceFile) -> Result<(String, Vec<(Piece, String)>)> {
        let (object, finished) = self.compile(file, Vec::new())?;
        let in_glue = messages::errors(&finished.log).filter(|error| error.file == glue::FILE);
        let refused = in_glue.filter_map(|it| Some((Piece::on_line(it.line)?, it.text.to_owned())));
        let refused = Vec::from_iter(refused);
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
        // The compiler would do a short `strcpy` by itself, which the trace would then miss.
        let tracing = if traced.is_empty() { "" } else { "-fno-builtin -w" };
        let Self { builder, plain, interface, .. } = *self;
        let functions = interface.with_given().filter(|it| !self.misfits.contains(it));
        let functions =
            Vec::from_iter(functions.filter_map(|it| Some((it, self.definition(it, file)?))));
        let is_home = |function: Function| {
            let mut files = plain.program(function.unit()).into_iter().flat_map(|it| &it.files);
            files
                .find(|it| self.definition(function, it).is_some())
                .is_some_and(|it| it.path == file.path)
        };
        let calls = functions.iter().filter(|(it, _)| is_home(*it)).map(|&(it, _)| Piece::Call(it));
        let layout = (file.path == builder.sources.game).then_some(Piece::Layout);
        let text = glue::join(
            &file.text,
            &functions,
            traced,
            &Vec::from_iter(calls.chain(layout)),
            interface,
        );

        // The course looks only at what a test returns, so the tests' own memory is not checked.
        let flags = format!(
            "{} {FORGIVEN} {tracing} {}",
            file.dialect,
            builder.toolchain.checks.flags(plain.is_in_game(file))
        );
        let source = builder.write("i", &Vec::from_iter(text.chars().map(|it| it as u8)))?;
        builder.compile(&flags, &[&source], &text)
    }

    /// The definition of `function` that is judged, if `file` has it.
    fn definition<'f>(&self, function: Function, file: &'f SourceFile) -> Option<&'f Definition> {
        let name = self.interface.name(function);
        let judged = self.plain.code.definition(&name)?;
        file.code.definition(&name).filter(|found| found.is(judged))
    }

    fn link_all(&self, objects: &Objects) -> Result<()> {
        let link = |&unit: &Unit| {
            let path = Library::Checked.path(unit);
            self.plain.program(unit).map_or(Ok(()), |program| self.link(path, program, objects))
        };
        in_parallel(&[Unit::Game, Unit::Tests], self.builder.jobs, link).map(drop)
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
        words.extend(["-o", &library].into_iter().chain(RELAXED_LINK.split_whitespace()));
        let finished = builder.run(&format!("{LIBRARY_LINK} -fPIC"), &words)?;
        finished.ensure_worked().context("the project links, but not with the judge's checks")
    }
}
