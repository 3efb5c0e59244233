//! The traced build, made only after a failure. It is the checked build with probes in the
//! functions that failed and in those that they call.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::checked::{Build, CheckedBuild};
use super::link::code_of;
use crate::grade::course::Function;
use crate::grade::driver::Library;
use crate::grade::driver::trace::{Outline, with_probes};

/// Builds the traced library for `functions`, and returns its outline. They must all be tests, or
/// all belong to the game. It fails if the student's C cannot be parsed or compiled with probes.
pub fn build_traced(build: &Build<'_>, functions: &[Function]) -> Result<Outline> {
    let Build { project, builder, plain, objects } = build;
    let unit = functions.first().context("nothing to trace")?.unit();
    let program = plain.program(unit).context("no program to trace")?;
    let checked =
        CheckedBuild { builder, plain, interface: project.interface, misfits: &project.misfits };
    let code = code_of(&program.files);
    let mut reached = BTreeSet::new();
    for &function in functions {
        let callees = code.with_callees(&project.name(function));
        reached.extend(callees.into_iter().map(|callee| &callee.name));
    }

    let mut outline = Outline::default();
    let mut objects = objects.clone();
    for file in &program.files {
        let mut bodies = Vec::new();
        for found in reached.iter().filter_map(|name| file.code.definition(name)) {
            let body = with_probes(&file.text, &file.code, found, &mut outline);
            bodies.push((found.body.clone(), body.context("cannot parse a function")?));
        }
        if !bodies.is_empty() {
            let (object, finished) = checked.compile(file, bodies)?;
            finished.ensure_worked()?;
            objects.insert(file.path.clone(), object);
        }
    }
    checked.link(Library::Traced.path(unit), program, &objects)?;
    Ok(outline)
}
