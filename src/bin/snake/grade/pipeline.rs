//! Building one project in a temporary folder, and judging it there.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use snake::judge::Case;

use super::check::{self, Judgement, Replays};
use super::compile::{self, Build, Builder, Toolchain};
use super::course::{Function, Sample, Unit};
use super::driver::{Libraries, Library};
use super::finding::Finding;
use super::result::Grade;
use super::rules::Sums;
use super::source::Sources;
use super::workspace::Workspace;
use super::{explain, rules, selection};
use crate::os::signals::Interrupts;
use crate::process::pool::in_parallel;

/// A board of the grader's own, for `main`.
pub struct GradersBoard<'a> {
    pub case: &'a Case,
    pub is_visible: bool,
}

/// What a student asks of the judge, besides grading the project.
#[derive(Clone, Copy, Default)]
pub struct Focus<'a> {
    /// The function or task to report on. Others may then be left out of the grade.
    pub only: Option<&'a str>,
    /// The name and the bytes of a file whose board takes the place of ours.
    pub board: Option<(&'a Path, &'a [u8])>,
    /// Whether to open a case in a debugger, instead of explaining it.
    pub debugs: bool,
}

#[derive(Clone, Copy)]
pub struct Pipeline<'a> {
    pub toolchain: &'a Toolchain<'a>,
    /// How many processes may run at a time.
    pub jobs: NonZeroUsize,
    pub boards: &'a [GradersBoard<'a>],
    /// The sums of a starter's files.
    pub sums: Option<&'a Sums>,
    /// When to give up.
    pub deadline: Option<Instant>,
    pub focus: Focus<'a>,
    pub interrupts: &'a Interrupts,
}

impl Pipeline<'_> {
    pub fn grade(&self, sources: &Sources) -> Result<Grade> {
        let confinement = self.toolchain.confinement.clone();
        let workspace = Workspace::new(self.deadline, confinement, self.interrupts)?;
        let builder = Builder::new(sources, self.toolchain, &workspace, self.jobs);
        let Focus { only, board, debugs } = self.focus;
        // The student's tests have nothing to do with a board.
        let wants_tests = only.map_or(board.is_none(), selection::needs_tests);
        let build = compile::build(&builder, wants_tests)?;
        let project = &build.project;
        let mut functions = match only {
            Some(name) => selection::needed(project.interface, name),
            None => project.interface.with_given().collect(),
        };
        functions.retain(|function| wants_tests || function.unit() != Unit::Tests);
        let libraries =
            |kind| Libraries::new(&workspace, self.toolchain.driver(), kind, project.interface);
        let checked = libraries(Library::Checked);
        let judgement = match board {
            Some((path, file)) => {
                let board = Sample::of_file(file, project.interface.edition)
                    .with_context(|| format!("cannot judge on {}", path.display()))?;
                check::judge_on_board(project, &checked, board, &functions, self.jobs)?
            }
            None => {
                check::judge(project, &checked, build.program()?.as_ref(), &functions, self.jobs)?
            }
        };
        workspace.ensure_time_is_left()?;
        if debugs {
            let grade = judgement.grade(&Replays::new());
            debug(&grade, only, &checked)?;
            return Ok(grade);
        }

        let mut boards = vec![None; self.boards.len()];
        self.try_boards(&judgement, true, &mut boards)?;
        let replays = self.replay(&build, &judgement, &libraries(Library::Traced));
        // Hidden boards come last. Code that can write outside its folder could otherwise keep one,
        // and print it in a run that the student sees.
        self.try_boards(&judgement, false, &mut boards)?;
        Ok(Grade {
            boards,
            course_errors: explain::of_build(project, &project.course_errors),
            warnings: explain::of_build(project, &rules::broken(project, self.sums)),
            notes: self.toolchain.checks.gaps(),
            ..judgement.grade(&replays)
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

    /// Traces the cases that will be shown.
    fn replay(
        &self,
        build: &Build<'_>,
        judgement: &Judgement<'_>,
        traced: &Libraries<'_>,
    ) -> Replays {
        let mut shown = judgement.to_trace();
        if let Some(name) = self.focus.only {
            let named = Vec::from_iter(selection::named(build.project.interface, name));
            shown.retain(|function| named.contains(function));
        }
        let (tests, game): (Vec<Function>, Vec<Function>) =
            shown.into_iter().partition(|function| function.unit() == Unit::Tests);
        let mut replays = Replays::new();
        for functions in [game, tests] {
            // The verdicts stand without a trace, so no trouble here may cost them.
            if let Ok(outline) = compile::build_traced(build, &functions) {
                let new = judgement.replay(&functions, traced, &Arc::new(outline), self.jobs);
                replays.extend(new.unwrap_or_default());
            }
        }
        replays
    }
}

/// Opens a case in a debugger: that of the function `name`, or else of the failure that a report
/// would show.
fn debug(grade: &Grade, name: Option<&str>, libraries: &Libraries<'_>) -> Result<()> {
    let functions = match name {
        Some(name) => selection::select(grade, name)?,
        None => Vec::from_iter(&grade.functions),
    };
    let function = match (grade.first_failure(&functions), &functions[..]) {
        (Some(one), _) | (None, &[one]) => one,
        _ if !grade.errors.is_empty() => bail!("there is no call to open; `snake grade` tells why"),
        _ => bail!("no function has failed; name one, as in `--debug {}`", functions[0].name),
    };
    let name = &function.name;
    let case = function
        .case
        .as_ref()
        .with_context(|| format!("{name} cannot be run; `snake grade --only {name}` tells why"))?;
    libraries.debug(case, name)
}
