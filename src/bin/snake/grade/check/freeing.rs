//! Trying `free_game`, which needs games that are divided into blocks as the student divides them.
//!
//! So its games come from the student's own functions. While one of those is unwritten or broken,
//! the driver's games take their place, but only if `free_game` is seen to expect the usual blocks.

use anyhow::Result;

use super::case::{CaseResult, Trial};
use super::examiner::Examiner;
use super::slowness;
use crate::grade::course::{Function, Sample, Samples, Stretch};

pub fn examine(examiner: &Examiner<'_>) -> Result<Vec<Trial>> {
    let Examiner { project, cases, .. } = examiner;
    let mut runnable = Vec::new();
    let mut blocked = Vec::new();
    for case in cases.of(Function::Free) {
        let unwritten = case.calls().map(|call| call.function).find(|&f| !project.can_run(f));
        match unwritten {
            Some(function) => blocked.push(Trial::known(case, CaseResult::SetupFailed(function))),
            None => runnable.push(case),
        }
    }
    let mut trials = examiner.try_cases(runnable)?;
    slowness::settle(examiner, &mut trials, 0)?;
    trials.extend(blocked);
    let doubtful = doubtful_tall_board(examiner, &trials)?;
    if let Some(tall) = &doubtful {
        let first_new = trials.len();
        trials.extend(examiner.try_cases(cases.on(Function::Free, tall))?);
        slowness::settle(examiner, &mut trials, first_new)?;
    }

    let is_half_tried = trials.iter().any(Trial::has_failed_setup);
    let has_freed_own_game = trials.iter().any(|trial| trial.has_passed() || trial.has_failed());
    let has_failed = trials.iter().any(Trial::has_failed_gravely);
    let needs_own_game = cases.conventions.need_loading.contains(&Function::Free);
    if !is_half_tried || !has_freed_own_game || has_failed || needs_own_game {
        return Ok(trials);
    }

    let Samples { default, few, grown, .. } = Samples::of(project.interface.edition);
    let others = match &cases.own_board {
        Some(board) => vec![board],
        None => Vec::from_iter(few.iter().chain(grown).chain(&doubtful)),
    };
    let samples = [default].into_iter().chain(others);
    let laid_out =
        examiner.try_cases(samples.map(|sample| cases.free_laid_out(sample)).collect())?;
    // The default game comes first. It should fare as the student's own games did.
    let leaks = trials.iter().any(Trial::has_failed);
    let expects_usual_blocks = laid_out
        .first()
        .is_some_and(|default| default.has_passed() || (leaks && !default.has_failed_gravely()));
    if expects_usual_blocks {
        for trial in trials.iter_mut().filter(|trial| trial.has_failed_setup()) {
            // It stays in the list for the bugs that it showed in other functions.
            trial.result = CaseResult::Replaced;
        }
        let first_new = trials.len();
        trials.extend(laid_out);
        slowness::settle(examiner, &mut trials, first_new)?;
    }
    Ok(trials)
}

/// A board as tall as the course's, if `free_game` is right so far but not on the driver's game of it.
///
/// The real program's run on such a board shows no leak. Loading one with checks is slow, so the
/// driver's game is tried first, though it accuses nobody: its blocks may not be the student's.
fn doubtful_tall_board(examiner: &Examiner<'_>, trials: &[Trial]) -> Result<Option<Sample>> {
    let is_right_so_far = trials.iter().all(|trial| trial.has_passed() || trial.is_unfinished());
    if !is_right_so_far || examiner.cases.own_board.is_some() {
        return Ok(None);
    }
    let edition = examiner.project.interface.edition;
    let Some(tall) = Sample::scaled(Stretch::Tall, Sample::COURSES_LENGTH, edition) else {
        return Ok(None);
    };
    let laid_out = examiner.try_cases(vec![examiner.cases.free_laid_out(&tall)])?;
    let is_freed = laid_out.first().is_some_and(Trial::has_passed);
    Ok(if is_freed { None } else { Some(tall) })
}
