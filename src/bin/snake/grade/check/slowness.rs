//! Telling a function that hangs on large boards from one that is only slow.
//!
//! Slowness has to be shown: either the steps on shorter boards already grow so fast that this one
//! is out of reach, or a shorter board passes with most of the steps used. Otherwise it is a hang.

use anyhow::Result;

use super::case::{CaseResult, Trial};
use super::examiner::Examiner;
use super::shrink::{bisect, shorter_passes};
use crate::grade::course::FunctionCase;
use crate::grade::driver::record::Limit;

/// A call gets this many times the steps that shorter boards predict...
const MARGIN: f64 = 4.0;
/// ...unless that is more than this, which takes a second or two.
pub const MAX_BUDGET: usize = 400_000_000;

/// Settles each trial from `first` on that ran out of steps or time: it passes with more steps, fails
/// as a hang, or stays unfinished.
pub fn settle(examiner: &Examiner<'_>, trials: &mut [Trial], first: usize) -> Result<()> {
    let mut slow_shapes = Vec::new();
    for index in first..trials.len() {
        let (case, Some((limit, steps))) = (&trials[index].case, trials[index].overrun()) else {
            continue;
        };
        let Some((shape, _)) = case.scale().filter(|(shape, _)| !slow_shapes.contains(shape))
        else {
            continue;
        };
        let allowed = allowed_steps(case, trials);
        let settled = if steps < allowed && (limit == Limit::Time || allowed > MAX_BUDGET) {
            None
        } else {
            retry(examiner, &FunctionCase { min_budget: allowed, ..case.clone() }, steps, trials)?
        };
        match settled {
            Some(trial) => trials[index] = trial,
            None => slow_shapes.push(shape),
        }
        if trials[index].has_failed() {
            break;
        }
    }
    Ok(())
}

/// The trial that settles `case`, which was stopped after `steps`. `None` if it is only slow.
fn retry(
    examiner: &Examiner<'_>,
    case: &FunctionCase,
    steps: usize,
    trials: &[Trial],
) -> Result<Option<Trial>> {
    if steps < case.min_budget {
        let again = examiner.try_cases(vec![case.clone()])?.pop();
        if again.as_ref().is_none_or(|trial| trial.overrun().is_none()) {
            return Ok(again);
        }
    }
    let hangs = |trial: &Trial| match trial.result {
        CaseResult::Passed { steps, .. } => (steps < trial.case.budget() / 2).then_some(false),
        CaseResult::Failed(_) => Some(true),
        _ => (trial.overrun()?.1 >= allowed_steps(&trial.case, trials)).then_some(true),
    };
    let hang = bisect(examiner, case, trials, hangs)?;
    Ok(hang.map(|trial| match trial.result {
        CaseResult::Unfinished(evidence) => Trial { result: CaseResult::Failed(evidence), ..trial },
        _ => trial,
    }))
}

/// The steps that `case` should need, with the margin. The steps for each cell are taken to grow in
/// a straight line, as they do when `strlen` is in a loop's condition.
fn allowed_steps(case: &FunctionCase, trials: &[Trial]) -> usize {
    let point = |trial: &Trial| match trial.result {
        CaseResult::Passed { steps, .. } => {
            let length = trial.case.scale()?.1 as f64;
            Some((length, steps as f64 / length))
        }
        _ => None,
    };
    let mut points = shorter_passes(case, trials).rev().filter_map(point);
    let (Some((near, near_cost)), Some((_, length))) = (points.next(), case.scale()) else {
        return 0;
    };
    let far = points.find(|&(far, _)| 2.0 * far <= near);
    let slope = far.map_or(0.0, |(far, far_cost)| (near_cost - far_cost) / (near - far));
    let length = length as f64;
    (MARGIN * length * (near_cost + slope.max(0.0) * (length - near))) as usize
}
