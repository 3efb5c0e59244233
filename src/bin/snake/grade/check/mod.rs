//! Judging a project that has been built.
//!
//! The `examiner` runs a function's cases, and `case` and `call` compare what happened with what
//! should have. `blame` decides whose bug each failure is, and `verdict` makes the grade.
//! Then `explain` marks the lines that led to each failure.

mod blame;
mod call;
mod case;
mod conventions;
mod examiner;
mod explain;
mod shrink;
mod slowness;
#[cfg(test)]
mod tests;
mod verdict;

use std::num::NonZeroUsize;

use anyhow::Result;
use snake::judge::Case;

use super::compile::Project;
use super::course::{Function, FunctionCase};
use super::driver::Driver;
use super::driver::trace::Outline;
use super::finding::{Finding, FindingKind};
use super::result::{FunctionGrade, Grade};
use crate::process::pool::in_parallel;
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
    let is_about_a_run =
        |it: &Finding| !matches!(it.kind, FindingKind::Compile | FindingKind::WeakTest);
    grade.findings.first().is_some_and(is_about_a_run)
        && grade.case.as_ref().is_some_and(is_last_call)
}

pub fn judge<'a>(
    project: &'a Project<'a>,
    driver: &'a dyn Driver,
    functions: &[Function],
    jobs: NonZeroUsize,
) -> Result<Judgement<'a>> {
    let examiner = conventions::discover(project, driver)?;
    let examine = |&function: &Function| {
        let mut trials = examiner.try_function(function)?;
        slowness::settle(&examiner, &mut trials)?;
        Ok((function, trials))
    };
    // The later functions take longest, and would leave the other jobs idle at the end.
    let functions = Vec::from_iter(functions.iter().rev().copied());
    let mut examinations = Examinations::from_iter(in_parallel(&functions, jobs, examine)?);
    try_callers_boards(&examiner, &mut examinations)?;
    hand_over_strays(&mut examinations);
    excuse_unused_missing_file(project, &mut examinations);

    let blames = blame::assign(&examiner, &examinations)?;
    let grade = verdict::grade(&examiner, &examinations, blames);
    Ok(Judgement { grade, examiner })
}

/// The largest boards take most of the time, so an optional function gets one only if it is the
/// first board on which a caller fails.
fn try_callers_boards(examiner: &Examiner<'_>, examinations: &mut Examinations) -> Result<()> {
    let first_failing_board = |caller| {
        examinations.get(&caller)?.iter().find(|trial| trial.has_failed())?.case.sample.clone()
    };
    let samples = [Function::Update, Function::Initialize].map(first_failing_board);
    for (&function, trials) in examinations {
        let largest = trials.last().map_or(0, |trial| trial.case.size());
        if !function.is_required() && largest > 0 && !trials.iter().any(|it| it.has_failed()) {
            let untried = samples.iter().flatten().filter(|it| it.state.text.len() > largest);
            let cases = untried.flat_map(|sample| examiner.cases.on(function, sample));
            trials.extend(examiner.try_cases(cases.collect())?);
            slowness::settle(examiner, trials)?;
        }
    }
    Ok(())
}

/// Gives each function the leaks and waste that the cases of others showed in it.
fn hand_over_strays(examinations: &mut Examinations) {
    let mut handed = Vec::new();
    for Trial { case, strays, .. } in examinations.values_mut().flatten() {
        handed.extend(strays.drain(..).map(|(function, evidence)| Trial {
            case: FunctionCase { function, ..case.clone() },
            result: CaseResult::Failed(evidence),
            strays: Vec::new(),
            prints: String::new(),
        }));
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
