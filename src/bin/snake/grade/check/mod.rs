//! Judging a project that has been built.
//!
//! The `examiner` runs a function's cases, and `case` and `call` compare what happened with what
//! should have. `freeing`, `repeats` and `callees` add the cases that depend on those results.
//! `blame` decides whose bug each failure is. If all works, `backstop` runs the real program.
//! `verdict` makes the grade, and `explain` marks the lines that led to each failure.

mod backstop;
mod blame;
mod call;
mod callees;
mod case;
mod conventions;
mod examiner;
mod explain;
mod freeing;
mod own_design;
mod repeats;
mod shown;
mod shrink;
mod slowness;
#[cfg(test)]
mod tests;
mod verdict;

use std::num::NonZeroUsize;

use anyhow::Result;
use snake::judge::Case;

use super::compile::Project;
use super::course::{CaseStep, Function, FunctionCase, Helper, Unit};
use super::driver::trace::Outline;
use super::driver::{Driver, Program};
use super::finding::{Finding, FindingKind};
use super::help::Help;
use super::result::{FunctionGrade, Grade, Status};
use crate::process::pool::in_parallel;
use backstop::Backstop;
use blame::Blames;
use case::{CaseResult, Trial};
use examiner::{Examinations, Examiner};

/// A grade, and what is needed to run its cases again.
pub struct Judgement<'a> {
    pub grade: Grade,
    examiner: Examiner<'a>,
}

impl Judgement<'_> {
    /// The functions whose first finding a trace could say more about.
    pub fn to_trace(&self) -> Vec<Function> {
        self.grade.functions.iter().filter(|it| can_be_traced(it)).map(|it| it.function).collect()
    }

    /// How `main` fails on a board of the grader's own, if it does.
    pub fn on_board(&self, board: &Case) -> Result<Option<Finding>> {
        verdict::on_board(&self.examiner, board)
    }

    /// Marks the lines that led to the failures of `functions`. `driver` runs the traced library.
    pub fn explain(
        &mut self,
        functions: &[Function],
        driver: &dyn Driver,
        outline: &Outline,
        jobs: NonZeroUsize,
    ) -> Result<()> {
        let examiner = Examiner { driver, cases: self.examiner.cases.clone(), ..self.examiner };
        let explained = in_parallel(&self.grade.functions, jobs, |it| {
            let first = it.case.as_ref().zip(it.findings.first());
            let Some((case, first)) = first.filter(|_| functions.contains(&it.function)) else {
                return Ok(None);
            };
            let mut finding = first.clone();
            Ok(explain::explain(&examiner, outline, case, &mut finding).ok().map(|()| finding))
        })?;
        for (it, finding) in self.grade.functions.iter_mut().zip(explained) {
            finding.into_iter().for_each(|finding| it.findings[0] = finding);
        }
        Ok(())
    }
}

fn can_be_traced(grade: &FunctionGrade) -> bool {
    let is_last_call =
        |case: &FunctionCase| case.calls().last().is_some_and(|it| it.function == grade.function);
    // The real program has no trace, and a missing `return` is known to the line.
    let is_about_a_run = |finding: &Finding| {
        !matches!(finding.kind, FindingKind::Compile | FindingKind::WeakTest)
            && finding.place.is_some()
            && finding.help != Some(Help::MissingReturn)
    };
    grade.status == Status::Failed
        && grade.findings.first().is_some_and(is_about_a_run)
        && grade.case.as_ref().is_some_and(is_last_call)
}

/// `program` is the student's real program, if there is one.
pub fn judge<'a>(
    project: &'a Project<'a>,
    driver: &'a dyn Driver,
    program: Option<&Program<'_>>,
    functions: &[Function],
    jobs: NonZeroUsize,
) -> Result<Judgement<'a>> {
    let examiner = conventions::discover(project, driver)?;
    let examine = |&function: &Function| Ok((function, examine(&examiner, function)?));
    // The later functions take longest, and would leave the other jobs idle at the end.
    let functions = Vec::from_iter(functions.iter().rev().copied());
    let mut examinations = Examinations::from_iter(in_parallel(&functions, jobs, examine)?);
    excuse_unused_missing_file(project, &mut examinations);
    let mut blames = find_culprits(&examiner, &mut examinations)?;

    let mut backstop = Backstop::NotRun;
    if let Some(program) = program
        && does_game_work(project, &examinations)
    {
        backstop = backstop::run(&examiner, program, &examinations, jobs)?;
        if let Backstop::Failed(failure) = &mut backstop {
            for trial in backstop::search(&examiner, &failure.case)? {
                examinations.entry(trial.case.function).or_default().push(trial);
            }
            blames = find_culprits(&examiner, &mut examinations)?;
            backstop::blame(&examiner, program, failure, &mut blames)?;
        }
    }
    let grade = verdict::grade(&examiner, &examinations, blames, &backstop);
    Ok(Judgement { grade, examiner })
}

/// Tries `function` on all its cases, or on none if it cannot be run.
fn examine(examiner: &Examiner<'_>, function: Function) -> Result<Vec<Trial>> {
    let mut trials = match function {
        _ if !examiner.project.can_run(function) => return Ok(Vec::new()),
        Function::Free => freeing::examine(examiner)?,
        Function::Test(Helper::NextRow | Helper::NextColumn) => {
            try_test_of_a_step(examiner, function)?
        }
        _ => try_until_failure(examiner, &examiner.cases.of(function))?,
    };
    trials.extend(repeats::failure(examiner, function, &trials)?);
    Ok(trials)
}

/// The driver ends early after a case that it had to stop. If that case was only slow, the others
/// still have to be tried.
fn try_until_failure(examiner: &Examiner<'_>, cases: &[FunctionCase]) -> Result<Vec<Trial>> {
    let ends_the_search = |trial: &Trial| trial.has_failed_gravely() || trial.has_failed_setup();
    let mut trials = Vec::new();
    while trials.len() < cases.len() && !trials.iter().any(ends_the_search) {
        let first_new = trials.len();
        trials.extend(examiner.try_cases(cases[first_new..].to_vec())?);
        slowness::settle(examiner, &mut trials, first_new)?;
    }
    Ok(trials)
}

/// No snake steps up from row 0 or left from column 0. A helper may wrap round there or stay, and
/// so a test may expect either.
fn try_test_of_a_step(examiner: &Examiner<'_>, test: Function) -> Result<Vec<Trial>> {
    let accepts_right_helper = |trials: &[Trial]| !trials.iter().any(Trial::has_failed_gravely);
    let wrapping = examiner.try_cases(examiner.cases.of(test))?;
    if accepts_right_helper(&wrapping) {
        return Ok(wrapping);
    }
    let cases = examiner.cases.of(test).into_iter();
    let staying =
        examiner.try_cases(cases.map(|case| case.after(&[CaseStep::StopAtZero])).collect())?;
    Ok(if accepts_right_helper(&staying) { staying } else { wrapping })
}

fn find_culprits(examiner: &Examiner<'_>, examinations: &mut Examinations) -> Result<Blames> {
    callees::try_callers_boards(examiner, examinations)?;
    hand_over_strays(examinations);
    blame::assign(examiner, examinations)
}

/// Whether `main`, and each function that the course grades in it, has only right results so far.
fn does_game_work(project: &Project<'_>, examinations: &Examinations) -> bool {
    let works = |function: Function| {
        let trials = examinations.get(&function);
        project.can_run(function)
            && trials.is_some_and(|trials| !trials.iter().any(Trial::has_failed_gravely))
    };
    let is_graded = |function: &Function| function.is_required() && function.unit() != Unit::Tests;
    project.interface.functions().filter(is_graded).all(works)
}

/// Gives each function the bugs that the cases of others showed in it.
fn hand_over_strays(examinations: &mut Examinations) {
    let mut handed = Vec::new();
    for Trial { case, strays, .. } in examinations.values_mut().flatten() {
        for (function, evidence) in strays.drain(..) {
            let case = FunctionCase { function, ..case.clone() };
            handed.push(Trial::known(case, CaseResult::Failed(evidence)));
        }
    }
    for trial in handed {
        if let Some(trials) = examinations.get_mut(&trial.case.function) {
            trials.push(trial);
        }
    }
}

/// `main` may look for the file itself, and then `load_board` never gets the name of a missing one.
fn excuse_unused_missing_file(project: &Project<'_>, examinations: &mut Examinations) {
    let fails_in_load = |trial: &Trial| match &trial.result {
        CaseResult::Failed(evidence) if trial.case.is_about_a_missing_file() => {
            evidence.called.iter().any(|callee| callee.function == Function::Load)
        }
        _ => false,
    };
    let mut of_main = examinations.get(&Function::Main).into_iter().flatten();
    if project.can_run(Function::Main)
        && !of_main.any(fails_in_load)
        && let Some(of_load) = examinations.get_mut(&Function::Load)
    {
        for trial in of_load.iter_mut().filter(|it| it.case.is_about_a_missing_file()) {
            trial.result = CaseResult::Passed { steps: 0, is_noisy: false };
        }
    }
}
