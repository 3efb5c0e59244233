//! Building one project in a temporary folder, and judging it there.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use snake::judge::Case;

use super::compile::{self, Builder, Toolchain};
use super::course::Unit;
use super::driver::{Libraries, Library};
use super::result::Grade;
use super::source::Sources;
use super::workspace::Workspace;
use super::{check, rules, selection};
use crate::os::signals::Interrupts;

pub struct Pipeline<'a> {
    pub toolchain: &'a Toolchain<'a>,
    /// How many processes may run at a time.
    pub jobs: NonZeroUsize,
    /// The grader's own boards, for `main`.
    pub boards: &'a [Case],
    /// When to give up.
    pub deadline: Option<Instant>,
    /// The function or task to report on. Others may then be left out of the grade.
    pub only: Option<&'a str>,
    /// The name of a function whose case is to be opened in a debugger at the end.
    pub debug: Option<&'a str>,
    pub interrupts: &'a Interrupts,
}

impl Pipeline<'_> {
    pub fn grade(&self, sources: &Sources) -> Result<Grade> {
        let confinement = self.toolchain.confinement.clone();
        let workspace = Workspace::new(self.deadline, confinement, self.interrupts)?;
        let builder = Builder::new(sources, self.toolchain, &workspace, self.jobs);
        let only = self.only.or(self.debug);
        let build = compile::build(&builder, only.is_none_or(selection::needs_tests))?;
        let project = &build.project;
        let functions = match only {
            Some(name) => selection::needed(project.interface, name),
            None => project.interface.with_given().collect(),
        };
        let [libraries, traced] = [Library::Checked, Library::Traced]
            .map(|it| Libraries::new(&workspace, self.toolchain.driver(), it, project.interface));
        let mut judgement = check::judge(project, &libraries, &functions, self.boards, self.jobs)?;
        workspace.ensure_time_is_left()?;
        if let Some(name) = self.debug {
            let [function] = selection::select(&judgement.grade, name)?[..] else {
                bail!("--debug takes one function, and task {name} has several");
            };
            let name = &function.name;
            let case = function.case.as_ref().with_context(|| {
                format!("{name} cannot be run; `snake grade --only {name}` tells why")
            })?;
            libraries.debug(case, name)?;
            return Ok(judgement.grade);
        }
        // A trace starts from the line at which a call stopped.
        let failed = judgement.to_trace().into_iter().filter(|_| self.toolchain.checks.has_lines);
        let failed = failed.filter(|&it| {
            only.is_none_or(|name| {
                selection::named(project.interface, name).any(|named| named == it)
            })
        });
        let (tests, game): (Vec<_>, Vec<_>) = failed.partition(|it| it.unit() == Unit::Tests);
        for functions in [game, tests] {
            // The verdicts stand without the marks, so no trouble here may cost them.
            let _ = compile::build_traced(&build, &functions)
                .and_then(|outline| judgement.explain(&functions, &traced, &outline, self.jobs));
        }
        let mut grade = judgement.grade;
        grade.course_errors.clone_from(&project.course_errors);
        grade.warnings = rules::warnings(project);
        grade.notes = self.toolchain.checks.gaps();
        Ok(grade)
    }
}
