//! A third build, made only after a failure: the checked one, with probes in what has failed.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::checked::{Build, CheckedBuild};
use super::link::code_of;
use crate::grade::course::Function;
use crate::grade::driver::Library;
use crate::grade::driver::trace::{Outline, with_probes};

/// Builds the traced library for `functions`, which are all tests or all the game's, and returns
/// its outline. It fails if our probes do not fit the student's C.
pub fn build_traced(build: &Build<'_>, functions: &[Function]) -> Result<Outline> {
    let Build { project, builder, plain, objects } = build;
    let unit = functions.first().context("nothing to trace")?.unit();
    let program = plain.program(unit).context("no program to trace")?;
    let checked =
        CheckedBuild { builder, plain, interface: project.interface, misfits: &project.misfits };
    let code = code_of(&program.files);
    let reached = functions.iter().flat_map(|&it| code.with_callees(&project.name(it)));
    let reached = BTreeSet::from_iter(reached.map(|it| &it.name));

    let (mut outline, mut objects) = (Outline::default(), objects.clone());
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
