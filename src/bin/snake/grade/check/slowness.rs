//! Telling a function that hangs on large boards from one that is only slow.

use anyhow::Result;

use super::case::{CaseResult, Trial};
use super::examiner::Examiner;
use super::shrink::{bisect, shorter_passes};

/// A function that takes more steps than this for each byte is slow enough to use up its budget.
const MAX_STEPS_PER_BYTE: usize = 30;

/// Turns an unfinished trial into a failed one, if the board one size smaller takes only a small
/// part of the steps.
pub fn find_hang(examiner: &Examiner<'_>, trials: &mut [Trial]) -> Result<()> {
    let mut shapes = Vec::new();
    for index in 0..trials.len() {
        let Trial { case, result: CaseResult::Unfinished(evidence) } = &trials[index] else {
            continue;
        };
        let shape = case.scale().map(|(shape, _)| shape);
        if !evidence.is_out_of_steps || shapes.contains(&shape) {
            continue;
        }
        shapes.push(shape);
        if shorter_passes(case, trials).next_back().is_some_and(is_slow) {
            continue;
        }
        if let Some(trial) = bisect(examiner, case, trials, is_hang)?
            && let (case, Some(evidence)) = (trial.case.clone(), trial.into_evidence())
        {
            trials[index] = Trial { case, result: CaseResult::Failed(evidence) };
            break;
        }
    }
    Ok(())
}

fn is_slow(Trial { case, result }: &Trial) -> bool {
    matches!(result, CaseResult::Passed { steps, .. }
        if !case.is_small() && *steps > MAX_STEPS_PER_BYTE * case.size())
}

fn is_hang(Trial { case, result }: &Trial) -> Option<bool> {
    match result {
        CaseResult::Passed { steps, .. } => (*steps < case.budget() / 4).then_some(false),
        CaseResult::Unfinished(evidence) | CaseResult::Failed(evidence) => {
            evidence.is_out_of_steps.then_some(true)
        }
        CaseResult::SetupFailed(_) => None,
    }
}
