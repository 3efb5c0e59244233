//! Compiling one of the student's files as the course does.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::builder::Builder;
use super::{errors, messages, needs, warnings};
use crate::grade::finding::{Finding, FindingKind};
use crate::grade::source::{Code, Place, included_files};
use crate::grade::workspace::{BUILD, Finished, PROJECT, project_path};

/// The course's own dialect.
const C99: &str = "-std=c99";
/// For a file that needs more than C99 has, so that its functions can still be judged.
const GNU: &str = "-std=gnu99 -D_GNU_SOURCE";
/// Newer compilers refuse these, and the course's only warns about them.
pub const FORGIVEN: &str = "-Wno-error=implicit-function-declaration -Wno-error=implicit-int \
    -Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=return-type \
    -Wno-incompatible-function-pointer-types -Wno-return-mismatch \
    -Wno-declaration-missing-parameter-type";

const MAX_PREPROCESSED_BYTES: u64 = 64 << 20;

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
    pub errors: Vec<Finding>,
    /// Why it does not compile in the course's, if it does in another.
    pub course_errors: Vec<Finding>,
    /// The functions that it calls with no declaration in the course's dialect.
    pub undeclared: Vec<(String, Option<Place>)>,
    pub warnings: Vec<(Place, &'static str)>,
}

impl SourceFile {
    pub fn compile(builder: &Builder<'_>, path: &str) -> Result<Self> {
        let course = Self::compile_as(builder, path, C99)?;
        if course.errors.is_empty() && course.undeclared.is_empty() {
            return Ok(course);
        }
        let mut relaxed = Self::compile_as(builder, path, GNU)?;
        let pointers = Code::read(&relaxed.text, path, |it| Some(it.into())).pointer_functions;
        let loses_a_pointer = course.undeclared.iter().any(|(name, _)| pointers.contains(name));
        if !relaxed.errors.is_empty() {
            // Where both fail, a name that only C99 lacks is not the first thing to mend.
            return Ok(if course.errors.len() > relaxed.errors.len() { relaxed } else { course });
        } else if course.errors.is_empty() && !loses_a_pointer {
            return Ok(course);
        }
        relaxed.code.pointer_functions = pointers;
        Ok(Self { course_errors: course.errors, undeclared: course.undeclared, ..relaxed })
    }

    fn compile_as(builder: &Builder<'_>, path: &str, dialect: &'static str) -> Result<Self> {
        let input = format!("{PROJECT}{path}");
        let (includes, text) = preprocess(builder, &input, dialect)?;
        let mut words = Vec::from_iter(includes.iter().flat_map(|it| ["-idirafter", it]));
        words.push(&input);
        // A warning can depend on how the source is laid out, which preprocessing loses.
        let own = text.iter().flat_map(|it| included_files(it)).filter_map(|it| project_path(&it));
        let own =
            Vec::from_iter(BTreeSet::from_iter(own).iter().map(|it| builder.sources.peek(it)));
        let flags = format!("{dialect} -O0 {} {FORGIVEN}", warnings::FLAGS);
        let (object, compiled) =
            builder.compile(&flags, &words, &(&words, &text, builder.sources.peek(path), own))?;
        let errors = first_errors(builder, &compiled)?;
        if errors.is_empty() && text.is_none() {
            bail!("{path} compiles, but it cannot be preprocessed");
        }
        // A file that cannot be preprocessed still shows which functions it has.
        let text = text.or_else(|| builder.sources.peek(path)).unwrap_or_default();
        Ok(Self {
            path: path.to_owned(),
            dialect,
            code: Code::read(&text, &input, project_path),
            text,
            object,
            errors,
            course_errors: Vec::new(),
            undeclared: messages::undeclared_calls(&compiled.log, builder.sources),
            warnings: warnings::telling(&compiled.log, builder.sources),
        })
    }
}

/// The folders in which `input`'s headers had to be looked for, and its text unless that failed.
fn preprocess(
    builder: &Builder<'_>,
    input: &str,
    dialect: &str,
) -> Result<(Vec<String>, Option<String>)> {
    let (output, mut includes, mut asked_for) = (builder.write("i", b"")?, Vec::new(), Vec::new());
    loop {
        let mut words = Vec::from_iter(includes.iter().flat_map(|it: &String| ["-idirafter", it]));
        words.extend([input, "-o", &output]);
        let finished = builder.run(&format!("{dialect} -O0 -E"), &words)?;
        if finished.has_worked() {
            let bytes = builder.workspace.read(format!("{BUILD}/{output}"), MAX_PREPROCESSED_BYTES);
            return Ok((includes, Some(bytes.into_iter().map(char::from).collect())));
        }
        let missing = messages::errors(&finished.log).find_map(|it| messages::missing_header(&it));
        let name = missing.map(String::from).filter(|name| !asked_for.contains(name));
        let folder = name.as_ref().map(|name| needs::header(builder, name)).transpose()?;
        let Some(folder) = folder.flatten() else { return Ok((includes, None)) };
        includes.push(format!("{PROJECT}{folder}"));
        asked_for.extend(name);
    }
}

/// The first errors of a compilation. It is our trouble if the compiler fails and names no line.
fn first_errors(builder: &Builder<'_>, compiled: &Finished) -> Result<Vec<Finding>> {
    if let Some(excess) = compiled.excess {
        let message = format!("this does not compile: the compiler {excess}");
        return Ok(vec![Finding::new(FindingKind::Compile, message)]);
    }
    let log = if compiled.has_worked() { "" } else { &compiled.log };
    let errors = errors::findings(log, builder.sources);
    if errors.is_empty() {
        compiled.ensure_worked().map_err(|error| error.context("the compiler failed"))?;
    }
    Ok(errors)
}
