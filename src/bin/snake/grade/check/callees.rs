//! Trying a function on what its callers fail on, so that a bug shows in the function that has it.
//!
//! Trying every function on all of that every time would take several times as long.

use std::collections::BTreeSet;

use anyhow::Result;

use super::case::{CaseResult, Trial};
use super::examiner::{Examinations, Examiner};
use super::slowness;
use crate::grade::course::{Function, FunctionCase, Samples};

pub fn try_callers_boards(examiner: &Examiner<'_>, examinations: &mut Examinations) -> Result<()> {
    let mut cases = Vec::new();
    for trials in examinations.values() {
        let gravest = trials.iter().find(|trial| trial.has_failed_gravely());
        let failure = gravest.or(trials.iter().find(|trial| trial.has_failed()));
        let failed_setup = trials.iter().find(|trial| trial.has_failed_setup());
        for failure in failure.into_iter().chain(failed_setup) {
            add_cases(examiner, examinations, failure, &mut cases);
        }
    }
    for trial in examiner.try_each(cases)? {
        if !trial.has_failed_setup() {
            let trials = examinations.entry(trial.case.function).or_default();
            let first_new = trials.len();
            trials.push(trial);
            slowness::settle(examiner, trials, first_new)?;
        }
    }
    Ok(())
}

/// Adds to `cases` those that give the board of `failure` to each function that ran in it.
fn add_cases(
    examiner: &Examiner<'_>,
    examinations: &Examinations,
    failure: &Trial,
    cases: &mut Vec<FunctionCase>,
) {
    let callees = match &failure.result {
        CaseResult::Failed(evidence) => evidence.called.iter().map(|ran| ran.function).collect(),
        CaseResult::SetupFailed(function) => BTreeSet::from([*function]),
        _ => return,
    };
    let default = &Samples::of(examiner.project.interface.edition).default;
    let sample = failure.case.sample.as_ref().unwrap_or(default);
    for callee in callees {
        let Some(trials) = examinations.get(&callee) else { continue };
        let is_queued = cases.iter().any(|case| case.function == callee && case.is_on(sample));
        let is_known_wrong = trials.iter().any(Trial::has_failed_gravely);
        if is_queued || is_known_wrong || !examiner.project.can_run(callee) {
            continue;
        }
        let mut new = Vec::new();
        if !trials.iter().any(|trial| trial.case.is_on(sample)) && callee != failure.case.function {
            new = examiner.cases.on(callee, sample);
        }
        if failure.case.function == Function::Update && !failure.case.is_about_size() {
            new.extend(examiner.cases.during_ticks(callee, sample));
        }
        cases.extend(new);
    }
}
