//! Compiling one of the student's files as the course does.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::builder::Builder;
use super::{messages, needs};
use crate::grade::bug::{Bug, BuildFault, CompilerMessage};
use crate::grade::source::{Code, Place, included_files, with_lines_joined};
use crate::grade::workspace::{BUILD, Finished, PROJECT, project_path};
use crate::process::confinement::Excess;

/// The course's own dialect.
const C99: &str = "-std=c99";
/// For a file that needs more than C99 has, so that its functions can still be judged.
const GNU: &str = "-std=gnu99 -D_GNU_SOURCE";
/// The course's warnings and two more that often point at a bug, less one that nearly never does.
const WARNINGS: &str = "-Wall -Wconversion -Wno-sign-conversion -Wempty-body -Wtype-limits";
/// Newer compilers refuse these, and the course's only warns about them.
pub const FORGIVEN: &str = "-Wno-error=implicit-function-declaration -Wno-error=implicit-int \
    -Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=return-type \
    -Wno-incompatible-function-pointer-types -Wno-return-mismatch \
    -Wno-declaration-missing-parameter-type";

/// With the system's headers, a real project's largest file has about 100 kB.
const MAX_PREPROCESSED_BYTES: u64 = 4 << 20;

/// Assembly can take in any file, as `.incbin` does, and the preprocessed text does not show it.
const ASSEMBLY_WORDS: [&str; 3] = ["asm", "__asm", "__asm__"];

/// One C file, compiled.
pub struct SourceFile {
    pub path: String,
    /// The flag for the dialect that it compiles in.
    pub dialect: &'static str,
    /// The preprocessed text. Each character stands for the byte with its number.
    pub text: String,
    pub code: Code,
    pub object: String,
    /// Why it does not compile in any dialect.
    pub errors: Vec<Bug>,
    /// Why it does not compile in the course's, if it does in another.
    pub course_errors: Vec<Bug>,
    /// The functions that it calls with no declaration in the course's dialect.
    pub undeclared: Vec<(String, Option<Place>)>,
    pub warnings: Vec<CompilerMessage>,
}

/// What the preprocessor made of a file.
enum Preprocessed {
    Text(String),
    Failed,
    TooLarge,
}

impl SourceFile {
    pub fn compile(builder: &Builder<'_>, path: &str) -> Result<Self> {
        let course = Self::compile_as(builder, path, C99)?;
        if course.errors.is_empty() && course.undeclared.is_empty() {
            return Ok(course);
        }
        let mut relaxed = Self::compile_as(builder, path, GNU)?;
        if !relaxed.errors.is_empty() {
            // Where both fail, a name that only C99 lacks is not the first thing to mend.
            return Ok(if course.errors.len() > relaxed.errors.len() { relaxed } else { course });
        }
        let with_headers = Code::read(&relaxed.text, path, |file| Some(file.into()));
        let pointers = with_headers.pointer_functions;
        let loses_a_pointer = course.undeclared.iter().any(|(name, _)| pointers.contains(name));
        if course.errors.is_empty() && !loses_a_pointer {
            return Ok(course);
        }
        relaxed.code.pointer_functions = pointers;
        let errors =
            course.errors.iter().filter_map(|bug| bug.symptom.build_fault()?.compiler_message());
        let not_c99 = |error: &CompilerMessage| {
            Bug::new(BuildFault::NotC99(error.clone())).at(error.place.clone())
        };
        Ok(Self {
            course_errors: errors.map(not_c99).collect(),
            undeclared: course.undeclared,
            ..relaxed
        })
    }

    fn compile_as(builder: &Builder<'_>, path: &str, dialect: &'static str) -> Result<Self> {
        let (words, preprocessed) = preprocess(builder, path, dialect)?;
        // A file that cannot be preprocessed still shows which functions it has.
        let source = builder.sources.peek(path).unwrap_or_default();
        let is_preprocessed = matches!(preprocessed, Preprocessed::Text(_));
        let mut file = match preprocessed {
            Preprocessed::Text(text) => Self::not_compiled(path, dialect, text),
            Preprocessed::Failed => Self::not_compiled(path, dialect, with_lines_joined(&source)),
            Preprocessed::TooLarge => {
                let (file, max_bytes) = (builder.sources.shown(path), MAX_PREPROCESSED_BYTES);
                let errors = vec![Bug::new(BuildFault::TooLarge { file, max_bytes })];
                return Ok(Self {
                    errors,
                    ..Self::not_compiled(path, dialect, with_lines_joined(&source))
                });
            }
        };
        if ASSEMBLY_WORDS.iter().any(|word| file.code.mentions(word)) {
            builder.avoid_cache();
        }
        let flags = format!("{dialect} -O0 {WARNINGS} {FORGIVEN}");
        let words = Vec::from_iter(words.iter().map(String::as_str));
        // A warning can depend on how the source is laid out, which preprocessing loses.
        let inputs = (&words, &file.text, file.own_sources(builder));
        let (object, compiled) = builder.compile(&flags, &words, &inputs)?;
        file.object = object;
        file.errors = first_errors(builder, &compiled)?;
        if file.errors.is_empty() && !is_preprocessed {
            bail!("{path} compiles, but it cannot be preprocessed");
        }
        file.undeclared = messages::undeclared_calls(&compiled.log, builder.sources);
        let warnings = messages::warnings(&compiled.log);
        file.warnings = warnings.map(|warning| warning.to_owned(builder.sources)).collect();
        Ok(file)
    }

    fn not_compiled(path: &str, dialect: &'static str, text: String) -> Self {
        Self {
            path: path.to_owned(),
            dialect,
            code: Code::read(&text, &format!("{PROJECT}{path}"), project_path),
            text,
            object: String::new(),
            errors: Vec::new(),
            course_errors: Vec::new(),
            undeclared: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// This file as it was written, and each of the project's that it includes.
    fn own_sources(&self, builder: &Builder<'_>) -> Vec<Option<String>> {
        let included = included_files(&self.text).filter_map(|name| project_path(&name));
        let paths = BTreeSet::from_iter(included.chain([self.path.clone()]));
        paths.iter().map(|path| builder.sources.peek(path)).collect()
    }
}

/// Also returns the words that give the compiler this file and the folders of its headers.
fn preprocess(
    builder: &Builder<'_>,
    path: &str,
    dialect: &str,
) -> Result<(Vec<String>, Preprocessed)> {
    let Builder { toolchain, workspace, .. } = builder;
    let output = builder.write("i", b"")?;
    let output_path = workspace.path(BUILD).join(&output);
    let is_too_large =
        || output_path.metadata().is_ok_and(|file| file.len() > MAX_PREPROCESSED_BYTES);
    let flags = format!("{dialect} -O0 -E -o {output}");
    let mut words = vec![format!("{PROJECT}{path}")];
    let mut asked_for = BTreeSet::new();
    loop {
        let rest = Vec::from_iter(words.iter().map(String::as_str));
        let finished = toolchain.compiler.run_until(workspace, &flags, &rest, &is_too_large)?;
        if finished.excess == Some(Excess::Disk) || is_too_large() {
            return Ok((words, Preprocessed::TooLarge));
        }
        if finished.has_worked() {
            let bytes = workspace.read(&output_path, MAX_PREPROCESSED_BYTES);
            return Ok((words, Preprocessed::Text(bytes.into_iter().map(char::from).collect())));
        }
        let mut errors = messages::errors(&finished.log);
        if let Some(name) = errors.find_map(|error| messages::missing_header(&error))
            && asked_for.insert(name.to_owned())
            && let Some(folder) = needs::header(builder, name)?
        {
            words.extend(["-idirafter".to_owned(), format!("{PROJECT}{folder}")]);
        } else {
            return Ok((words, Preprocessed::Failed));
        }
    }
}

/// The first errors of a compilation. It is our trouble if the compiler fails and names no line.
fn first_errors(builder: &Builder<'_>, compiled: &Finished) -> Result<Vec<Bug>> {
    if let Some(excess) = compiled.excess {
        return Ok(vec![Bug::new(BuildFault::CompilerStopped(excess))]);
    }
    let log = if compiled.has_worked() { "" } else { &compiled.log };
    let errors = messages::bugs(log, builder.sources);
    if errors.is_empty() {
        compiled.ensure_worked().map_err(|error| error.context("the compiler failed"))?;
    }
    Ok(errors)
}
