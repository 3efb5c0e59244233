//! The traced build, made only when there is something to explain. It is the checked build with
//! probes in some functions, and in all that those call.

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::checked::{Build, CheckedBuild};
use super::link::code_of;
use super::messages;
use crate::grade::course::Function;
use crate::grade::driver::Library;
use crate::grade::driver::trace::{Outline, with_probes};

/// The compiler reports an error in a body with probes under this name and the function's.
const PROBED: &str = ".judge/probed/";

/// Builds the traced library for `functions`, and returns its outline. They must all be tests, or
/// all belong to the game. A function whose C does not take probes is left as it is.
pub fn build_traced(build: &Build<'_>, functions: &[Function]) -> Result<Outline> {
    let mut untraced = BTreeSet::new();
    loop {
        match attempt(build, functions, &untraced)? {
            Ok(outline) => return Ok(outline),
            Err(refused) => untraced.extend(refused),
        }
    }
}

/// The inner error names more functions that the compiler refuses with probes.
fn attempt(
    Build { project, builder, plain, objects }: &Build<'_>,
    functions: &[Function],
    untraced: &BTreeSet<String>,
) -> Result<Result<Outline, Vec<String>>> {
    let unit = functions.first().context("nothing to trace")?.unit();
    let program = plain.program(unit).context("no program to trace")?;
    let interface = project.interface;
    let checked = CheckedBuild { builder, plain, interface, misfits: &project.misfits };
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
            if !untraced.contains(&found.name)
                && let Some(body) =
                    with_probes(&file.text, &file.code, found, interface.game_type(), &mut outline)
            {
                let name = &found.name;
                bodies.push((found.body.clone(), format!("\n# 1 \"{PROBED}{name}\"\n{body}")));
            } else {
                outline.untraced.push(found.name.clone());
            }
        }
        if bodies.is_empty() {
            continue;
        }
        let (object, finished) = checked.compile(file, bodies)?;
        let mut refused = Vec::new();
        for error in messages::errors(&finished.log) {
            let name = error.file.strip_prefix(PROBED);
            let is_probed = |name: &&str| reached.iter().any(|known| known == name);
            refused.extend(name.filter(is_probed).map(String::from));
        }
        refused.retain(|name| !untraced.contains(name));
        if !refused.is_empty() {
            return Ok(Err(refused));
        }
        finished.ensure_worked()?;
        objects.insert(file.path.clone(), object);
    }
    checked.link(Library::Traced.path(unit), program, &objects)?;
    Ok(Ok(outline))
}
