//! Building one project in a temporary folder, and judging it there.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use snake::judge::Case;

use super::check::{self, Judgement};
use super::compile::{self, Build, Builder, Toolchain};
use super::course::{Function, Unit};
use super::driver::{Libraries, Library};
use super::finding::Finding;
use super::result::Grade;
use super::source::Sources;
use super::workspace::Workspace;
use super::{rules, selection};
use crate::os::signals::Interrupts;
use crate::process::pool::in_parallel;

/// A board of the grader's own, for `main`.
pub struct GradersBoard<'a> {
    pub case: &'a Case,
    pub is_visible: bool,
}

pub struct Pipeline<'a> {
    pub toolchain: &'a Toolchain<'a>,
    /// How many processes may run at a time.
    pub jobs: NonZeroUsize,
    pub boards: &'a [GradersBoard<'a>],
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
        let libraries =
            |kind| Libraries::new(&workspace, self.toolchain.driver(), kind, project.interface);
        let checked = libraries(Library::Checked);
        let program = build.program()?;
        let mut judgement =
            check::judge(project, &checked, program.as_ref(), &functions, self.jobs)?;
        workspace.ensure_time_is_left()?;
        if let Some(name) = self.debug {
            debug(&judgement.grade, name, &checked)?;
            return Ok(judgement.grade);
        }

        let mut boards = vec![None; self.boards.len()];
        self.try_boards(&judgement, true, &mut boards)?;
        // A trace starts from the line at which a call stopped.
        if self.toolchain.checks.has_lines {
            self.explain(&build, &mut judgement, &libraries(Library::Traced));
        }
        // Hidden boards come last. Code that can write outside its folder could otherwise keep one,
        // and print it in a run that the student sees.
        self.try_boards(&judgement, false, &mut boards)?;
        Ok(Grade {
            boards,
            course_errors: project.course_errors.clone(),
            warnings: rules::warnings(project),
            notes: self.toolchain.checks.gaps(),
            ..judgement.grade
        })
    }

    /// Fills in the `results` of the visible boards, or of the others.
    fn try_boards(
        &self,
        judgement: &Judgement<'_>,
        is_visible: bool,
        results: &mut [Option<Finding>],
    ) -> Result<()> {
        let is_due = |&index: &usize| self.boards[index].is_visible == is_visible;
        let due = Vec::from_iter((0..self.boards.len()).filter(is_due));
        let try_board = |&index: &usize| judgement.on_board(self.boards[index].case);
        for (&index, finding) in due.iter().zip(in_parallel(&due, self.jobs, try_board)?) {
            results[index] = finding;
        }
        Ok(())
    }

    /// Marks the lines that led to the failures that will be shown.
    fn explain(&self, build: &Build<'_>, judgement: &mut Judgement<'_>, traced: &Libraries<'_>) {
        let mut failed = judgement.to_trace();
        if let Some(name) = self.only {
            let named = Vec::from_iter(selection::named(build.project.interface, name));
            failed.retain(|function| named.contains(function));
        }
        let (tests, game): (Vec<Function>, Vec<Function>) =
            failed.into_iter().partition(|function| function.unit() == Unit::Tests);
        for functions in [game, tests] {
            // The verdicts stand without the marks, so no trouble here may cost them.
            if let Ok(outline) = compile::build_traced(build, &functions) {
                let _ = judgement.explain(&functions, traced, &outline, self.jobs);
            }
        }
    }
}

/// Opens the case of the function `name` in a debugger.
fn debug(grade: &Grade, name: &str, libraries: &Libraries<'_>) -> Result<()> {
    let [function] = selection::select(grade, name)?[..] else {
        bail!("--debug takes one function, and task {name} has several");
    };
    let name = &function.name;
    let case = function
        .case
        .as_ref()
        .with_context(|| format!("{name} cannot be run; `snake grade --only {name}` tells why"))?;
    libraries.debug(case, name)
}
