//! Judging a project that has been built.
//!
//! The `examiner` runs a function's cases, and `case` and `call` compare what happened with what
//! should have. `freeing`, `repeats` and `callees` add the cases that depend on those results.
//! `blame` decides whose bug each failure is. If all works, `backstop` runs the real program.
//! `replay` traces each failure, and `verdict` makes the grade.

mod backstop;
mod blame;
mod call;
mod callees;
mod case;
mod conventions;
mod examiner;
mod freeing;
mod own_design;
mod repeats;
mod replay;
mod shrink;
mod slowness;
#[cfg(test)]
mod tests;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::Result;
use snake::judge::Case;

use super::bug::Bug;
use super::compile::Project;
use super::course::{CaseStep, Function, FunctionCase, Helper, Sample, Unit};
use super::driver::trace::Outline;
use super::driver::{Driver, Program};
use super::explain::Replay;
use super::finding::Finding;
use super::result::Grade;
use crate::process::pool::in_parallel;
use backstop::Backstop;
use blame::Blames;
use case::{CaseResult, Trial};
use examiner::{Examinations, Examiner};

/// For some functions, a trace of the case that will be shown.
pub type Replays = BTreeMap<Function, Replay>;

/// What is wrong with each function, and what is needed to run its cases again.
pub struct Judgement<'a> {
    examiner: Examiner<'a>,
    examinations: Examinations,
    blames: Blames,
    backstop: Backstop,
}

impl Judgement<'_> {
    pub fn grade(&self, replays: &Replays) -> Grade {
        verdict::grade(self, replays)
    }

    /// How `main` fails on a board of the grader's own, if it does.
    pub fn on_board(&self, board: &Case) -> Result<Option<Finding>> {
        verdict::on_board(&self.examiner, board)
    }

    /// The functions that a trace could say more about.
    pub fn to_trace(&self) -> Vec<Function> {
        let functions = self.examinations.keys().copied();
        functions.filter(|&function| self.case_to_trace(function).is_some()).collect()
    }

    /// Traces each of `functions` that can be. `driver` runs the traced library.
    pub fn replay(
        &self,
        functions: &[Function],
        driver: &dyn Driver,
        outline: &Arc<Outline>,
        jobs: NonZeroUsize,
    ) -> Result<Replays> {
        let examiner = Examiner { driver, cases: self.examiner.cases.clone(), ..self.examiner };
        let replays = in_parallel(functions, jobs, |&function| {
            let replay = match self.case_to_trace(function) {
                Some((case, Some(bug))) => replay::of_failure(&examiner, outline, case, bug),
                Some((case, None)) => replay::of_pass(&examiner, outline, case).map(Some),
                None => Ok(None),
            };
            // One that breaks down must not cost the others.
            Ok(replay.ok().flatten().map(|replay| (function, replay)))
        })?;
        Ok(replays.into_iter().flatten().collect())
    }

    /// The case of a function's first bug, or else one in which it prints more than the board.
    fn case_to_trace(&self, function: Function) -> Option<(&FunctionCase, Option<&Bug>)> {
        let blame = self.blames.get(&function)?;
        let Some((case, bug)) = blame.own.first() else {
            return Some((self.noisy_case(function).filter(|_| blame.causes.is_empty())?, None));
        };
        let is_shown = !function.is_given() && !blame.has_own_design;
        (is_shown && replay::can_tell_more(case, bug)).then_some((case, Some(bug)))
    }

    fn noisy_case(&self, function: Function) -> Option<&FunctionCase> {
        let is_noisy =
            |trial: &&Trial| matches!(trial.result, CaseResult::Passed { is_noisy: true, .. });
        Some(&self.examinations.get(&function)?.iter().find(is_noisy)?.case)
    }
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
    let mut examinations = examine_all(&examiner, functions, jobs)?;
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
    blames.values_mut().for_each(blame::Blame::keep_leaks_of_own_design);
    Ok(Judgement { examiner, examinations, blames, backstop })
}

/// The same, with one `board` of the user's in place of all ours.
pub fn judge_on_board<'a>(
    project: &'a Project<'a>,
    driver: &'a dyn Driver,
    board: Sample,
    functions: &[Function],
    jobs: NonZeroUsize,
) -> Result<Judgement<'a>> {
    let mut examiner = conventions::discover(project, driver)?;
    examiner.cases.own_board = Some(board);
    let mut examinations = examine_all(&examiner, functions, jobs)?;

    // It takes many boards to tell a design of the student's own from a bug.
    let mut own_designs = BTreeSet::new();
    let is_in_doubt = |(function, trials): (&Function, &Vec<Trial>)| {
        function.is_optional() && trials.iter().any(Trial::has_failed_gravely)
    };
    if examinations.iter().any(is_in_doubt) {
        let usual = judge(project, driver, None, functions, jobs)?.blames;
        own_designs
            .extend(usual.iter().filter(|(_, blame)| blame.has_own_design).map(|(one, _)| *one));
    }
    examiner.cases.conventions.own_designs = Some(own_designs);
    let blames = find_culprits(&examiner, &mut examinations)?;
    Ok(Judgement { examiner, examinations, blames, backstop: Backstop::NotRun })
}

fn examine_all(
    examiner: &Examiner<'_>,
    functions: &[Function],
    jobs: NonZeroUsize,
) -> Result<Examinations> {
    let examine = |&function: &Function| Ok((function, examine(examiner, function)?));
    // The later functions take longest, and would leave the other jobs idle at the end.
    let functions = Vec::from_iter(functions.iter().rev().copied());
    let mut examinations = Examinations::from_iter(in_parallel(&functions, jobs, examine)?);
    excuse_unused_missing_file(examiner.project, &mut examinations);
    Ok(examinations)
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
        for trial in of_load.iter_mut().filter(|trial| trial.case.is_about_a_missing_file()) {
            trial.result = CaseResult::Passed { steps: 0, is_noisy: false };
        }
    }
}
