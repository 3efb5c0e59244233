//! Building a student's C project in a scratch folder, and running the judge's cases on it.

mod build;
mod compiler;
mod executables;
mod lines;
mod scratch;
mod script;
mod sources;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use snake::judge::Case;
use snake::judge::functions::{Examiner, Finding, Grade, Kind, Project};

use crate::os::signals::Interrupts;
use crate::process::pool::in_order;
pub use compiler::Compiler;
use executables::Executables;
pub use scratch::OutOfTime;
use scratch::Scratch;
pub use sources::{Sources, bounded, is_hidden};

/// How to grade.
pub struct Settings<'a> {
    pub compiler: &'a Compiler,
    /// How many processes may run at a time.
    pub jobs: NonZeroUsize,
    /// The grader's own boards, for `main`.
    pub boards: &'a [Case],
    /// When to give up.
    pub deadline: Option<Instant>,
}

/// Judges every function of a project.
pub fn grade(sources: &Sources, settings: &Settings<'_>, interrupts: &Interrupts) -> Result<Grade> {
    if sources.game_file().is_none() {
        let missing = Finding::new(Kind::Compile, "there is no game.c or state.c");
        let boards = vec![Some(missing.clone()); settings.boards.len()];
        return Ok(Grade { errors: vec![missing], boards, ..Grade::default() });
    }
    let scratch = Scratch::new(settings.deadline, settings.compiler.is_confined, interrupts)?;
    let grade = build::build(sources, settings, &scratch).and_then(|project| {
        judge(&project, &Executables::new(sources, &scratch, project.interface), settings)
    });
    // An error that came through the examiner has lost its type.
    scratch.ensure_time_is_left()?;
    let mut grade = grade?;
    grade.notes.extend(scratch.notes());
    Ok(grade)
}

/// Opens the failing case of the function `name` in gdb. Returns false if it has none.
pub fn debug(
    sources: &Sources,
    settings: &Settings<'_>,
    name: &str,
    interrupts: &Interrupts,
) -> Result<bool> {
    let scratch = Scratch::new(None, settings.compiler.is_confined, interrupts)?;
    let project = build::build(sources, settings, &scratch)?;
    let executables = Executables::new(sources, &scratch, project.interface);
    let grade = judge(&project, &executables, settings)?;
    let verdict = grade.functions.iter().find(|verdict| verdict.name == name);
    let verdict = verdict.with_context(|| format!("this edition has no function named {name}"))?;
    verdict
        .case
        .as_ref()
        .map(|case| executables.debug(case, name))
        .transpose()
        .map(|run| run.is_some())
}

fn judge(
    project: &Project,
    executables: &Executables<'_>,
    settings: &Settings<'_>,
) -> Result<Grade> {
    let examiner = Examiner::new(project, executables).map_err(|error| anyhow!(error))?;
    let functions = Vec::from_iter(project.interface.functions());
    let examinations = in_parallel(&functions, settings.jobs, |&function| {
        examiner.examine(function).map_err(|error| anyhow!(error))
    })?;
    let mut grade = examiner.conclude(examinations).map_err(|error| anyhow!(error))?;
    grade.boards = in_parallel(settings.boards, settings.jobs, |board| {
        examiner.try_board(&board.input, &board.expected).map_err(|error| anyhow!(error))
    })?;
    grade.notes.extend(settings.compiler.unchecked());
    Ok(grade)
}

fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    jobs: NonZeroUsize,
    work: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let mut results = Vec::new();
    in_order(
        items.len(),
        jobs,
        |index| work(&items[index]),
        |_, result| {
            results.push(result);
            Ok(ControlFlow::<()>::Continue(()))
        },
    )?;
    Ok(results)
}
