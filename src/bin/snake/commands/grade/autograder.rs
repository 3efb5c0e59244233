//! `snake grade --autograder`: write the zip to upload to Gradescope.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::Args;
use crate::commands::exit::ExitKind as Outcome;
use crate::os::output::Output;
use crate::runner::class::autograder;
use crate::view::diagnostic::Diagnostic;
use crate::view::message;

const HOW_TO_SUPPLY: &str = "name a static build for x86-64 Linux with --binary FILE: it is bin/snake in \
    the archive snake-VERSION-x86_64-linux.tar.gz, which `.ci/dist x86_64` makes from the source";

pub fn run(args: &Args, zip: &Path) -> Result<Outcome> {
    let (rubric, starter) = (args.class.rubric()?, args.starter()?);
    let path = args.binary.clone().map_or_else(std::env::current_exe, Ok)?;
    ensure!(path.is_file(), "{} is not a file", path.display());
    let binary = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    if let Some(objection) = autograder::objection_to(&binary) {
        let title = format!("{} may not run on Gradescope: {objection}", path.display());
        bail!(Diagnostic::error(title).help(HOW_TO_SUPPLY));
    }
    let bytes = autograder::zip(&binary, &rubric, starter.as_ref(), args.class.timeout())?;
    Output::prepare(Some(zip))?.save_bytes(&bytes)?;
    if starter.is_none() {
        message::warning("with no --starter, students must upload the course's given files too");
    }
    let total = rubric.total();
    message::note(format!("wrote {}; set the autograder's points to {total}", zip.display()));
    Ok(Outcome::Success)
}
