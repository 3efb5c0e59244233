//! Finding the smallest input on which a function fails.

use anyhow::Result;

use super::case::Trial;
use super::examiner::Examiner;
use crate::grade::course::{FunctionCase, Sample};

/// Each round of cutting a board down costs a run of the driver.
const MAX_CUTS: usize = 12;

/// The smallest trial for which `is_alike` holds, starting from the case `failing`. `trials` are
/// all those of its function.
pub fn shrink(
    examiner: &Examiner<'_>,
    failing: &FunctionCase,
    trials: &[Trial],
    is_alike: impl Fn(&Trial) -> bool,
) -> Result<Option<Trial>> {
    if failing.scale().is_some() {
        return bisect(examiner, failing, trials, |trial| Some(is_alike(trial)));
    }
    let mut best: Option<Trial> = None;
    for _ in 0..MAX_CUTS {
        let case = best.as_ref().map_or(failing, |trial| &trial.case);
        let smaller = case.sample.as_ref().map(Sample::smaller).unwrap_or_default();
        match examiner.try_like(case, &smaller)?.into_iter().find(&is_alike) {
            Some(found) => best = Some(found),
            None => break,
        }
    }
    Ok(best)
}

/// The shortest board of the shape of `failing` whose trial `is_bad`. The search starts above the
/// longest that passed, and gives up if `is_bad` returns `None`.
pub fn bisect(
    examiner: &Examiner<'_>,
    failing: &FunctionCase,
    trials: &[Trial],
    is_bad: impl Fn(&Trial) -> Option<bool>,
) -> Result<Option<Trial>> {
    let Some((shape, length)) = failing.scale() else { return Ok(None) };
    let passed = shorter_passes(failing, trials).next_back().and_then(|trial| trial.case.scale());
    let mut good = passed.map_or(shape.min_length() - 1, |(_, length)| length);
    // One more, so that the failing length itself is tried last if nothing shorter fails.
    let (mut bad, mut best) = (length + 1, None);
    while bad - good > 1 {
        let length = likely_limit(good, bad);
        let sample = Sample::scaled(shape, length, examiner.project.interface.edition);
        for trial in examiner.try_like(failing, sample.as_slice())? {
            match is_bad(&trial) {
                None => return Ok(None),
                Some(true) if bad > length => (bad, best) = (length, Some(trial)),
                Some(_) => {}
            }
        }
        good = if bad > length { length } else { good };
    }
    Ok(best)
}

/// The length to try between `good` and `bad`. A limit is most often a power of two, and finding it
/// at once saves waiting for many hangs.
fn likely_limit(good: usize, bad: usize) -> usize {
    match (good + 1).next_power_of_two() {
        power if power < bad => power,
        _ if bad.is_power_of_two() => bad - 1,
        _ if good.is_power_of_two() => good + 1,
        _ => good.midpoint(bad),
    }
}

/// The trials that passed on a shorter board of the same shape as that of `case`.
pub fn shorter_passes<'a>(
    case: &FunctionCase,
    trials: &'a [Trial],
) -> impl DoubleEndedIterator<Item = &'a Trial> + use<'a> {
    let scale = case.scale();
    trials.iter().filter(move |trial| {
        let scales = trial.case.scale().zip(scale);
        trial.has_passed() && scales.is_some_and(|(its, ours)| its.0 == ours.0 && its.1 < ours.1)
    })
}
