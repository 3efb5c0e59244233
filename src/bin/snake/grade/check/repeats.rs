//! Calling a function several times in one process, as the course's unit tests do.
//!
//! Each case starts afresh, so a counter that is never reset would pass them all.

use anyhow::Result;

use super::case::{CaseResult, Trial};
use super::examiner::Examiner;
use crate::grade::course::{Call, CaseStep, Function, FunctionCase, Samples};

/// How many of a function's cases are joined.
const MAX_JOINED: usize = 7;

/// A trial in which cases fail together that each passed alone, if there is one.
pub fn failure(
    examiner: &Examiner<'_>,
    function: Function,
    trials: &[Trial],
) -> Result<Option<Trial>> {
    let runs_once = matches!(function, Function::Main | Function::Test(_)) || function.is_given();
    // The course's unit tests make default games after they have loaded boards.
    let follows_a_load = function == Function::CreateDefault
        && examiner.cases.conventions.need_loading.contains(&function);
    let has_state = follows_a_load || trials.iter().any(|trial| trial.has_left_state);
    if runs_once || !has_state || trials.iter().any(Trial::has_failed_gravely) {
        return Ok(None);
    }
    let is_usable = |trial: &&Trial| {
        let has_right_results = trial.has_passed() || trial.has_failed();
        has_right_results && trial.case.is_small() && !trial.case.is_about_a_missing_file()
    };
    let usable = Vec::from_iter(trials.iter().filter(is_usable).map(|trial| &trial.case));
    let stride = usable.len().div_ceil(MAX_JOINED).max(1);
    let mut chosen = Vec::from_iter(usable.iter().copied().step_by(stride));
    chosen.extend(usable.last());

    // Two calls are the easiest to follow. The boards grow, and then shrink again.
    let mut sequences = Vec::new();
    for pair in chosen.windows(2) {
        sequences.extend([vec![pair[0], pair[0]], vec![pair[0], pair[1]], vec![pair[1], pair[0]]]);
    }
    sequences.push(chosen.iter().chain(chosen.iter().rev()).copied().collect());
    let joined = sequences.iter().map(|cases| join(function, cases));
    let mut cases = Vec::from_iter(joined.filter(|case| !case.steps.is_empty()));
    if follows_a_load {
        let sample = &Samples::of(examiner.project.interface.edition).small[1];
        let case = FunctionCase::new(function, vec![examiner.cases.create()]);
        cases.push(case.after(&examiner.cases.load_with_snakes(sample)));
    }

    // A leak is news only if no single call had one.
    let counts_leaks = !trials.iter().any(Trial::has_failed);
    if let Some(trial) = first_failure(examiner, cases, counts_leaks)? {
        return Ok(Some(trial));
    }

    // A static pointer to a part of the game does no harm until that game is freed. A leak that
    // shows only here is for the cases of `free_game` to find.
    let allocates =
        matches!(function, Function::CreateDefault | Function::Load | Function::Initialize);
    if !allocates || !examiner.project.can_run(Function::Free) {
        return Ok(None);
    }
    first_failure(examiner, chosen.into_iter().map(again_after_freeing).collect(), false)
}

fn first_failure(
    examiner: &Examiner<'_>,
    cases: Vec<FunctionCase>,
    counts_leaks: bool,
) -> Result<Option<Trial>> {
    let is_news =
        |trial: &Trial| if counts_leaks { trial.has_failed() } else { trial.has_failed_gravely() };
    let Some(mut trial) = examiner.try_cases(cases)?.into_iter().find(is_news) else {
        return Ok(None);
    };
    trial.strays.clear();
    if let CaseResult::Failed(evidence) = &mut trial.result {
        evidence.bugs.retain(|bug| counts_leaks || !bug.is_mild());
        for bug in &mut evidence.bugs {
            bug.needs_earlier_calls = true;
        }
    }
    Ok(Some(trial))
}

fn again_after_freeing(case: &FunctionCase) -> FunctionCase {
    let free = CaseStep::Call(Call::new(Function::Free, "the game of an earlier call"));
    join(case.function, &[case]).after(&[free]).after(&case.steps)
}

fn join(function: Function, cases: &[&FunctionCase]) -> FunctionCase {
    let steps = cases.iter().flat_map(|case| case.steps.iter().cloned());
    let budget = cases.iter().map(|case| case.budget()).max().unwrap_or(0);
    FunctionCase { min_budget: budget, ..FunctionCase::new(function, steps.collect()) }
}
