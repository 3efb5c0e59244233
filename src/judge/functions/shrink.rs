//! Finding the smallest input on which a function fails.

use super::case::{Case, Step};
use super::check::{Failure, Outcome};
use super::examine::Examiner;
use super::sample::{Sample, Shape};
use crate::judge::ProblemError;

type Tried = (Case, Outcome);

/// Each round of cutting a board down costs a run of the driver.
const MOST_CUTS: usize = 12;
/// A function that takes no more steps than this for each byte is far within its budget.
const BRISK: usize = 30;

impl Examiner<'_> {
    /// The smallest case like `failing` for which `is_alike` holds. `results` are the other cases.
    pub(super) fn shrink(
        &self,
        failing: &Case,
        results: &[Tried],
        is_alike: &dyn Fn(&Case, &Outcome) -> bool,
    ) -> Result<Option<Tried>, ProblemError> {
        if failing.is_scaled() {
            return self.bisect(failing, results, &|case, outcome| Some(is_alike(case, outcome)));
        }
        let mut best: Option<Tried> = None;
        for _ in 0..MOST_CUTS {
            let case = best.as_ref().map_or(failing, |(case, _)| case);
            let smaller = case.sample.iter().flat_map(Sample::smaller);
            let results = self
                .try_cases(smaller.flat_map(|sample| self.cases_like(case, &sample)).collect())?;
            match results.into_iter().find(|(case, outcome)| is_alike(case, outcome)) {
                Some(found) => best = Some(found),
                None => break,
            }
        }
        Ok(best)
    }

    /// Running out of steps on a large board may be slowness. It is a hang if the board one size
    /// smaller takes a small part of the steps.
    pub(super) fn tell_hangs_from_slowness(
        &self,
        results: &mut [Tried],
    ) -> Result<(), ProblemError> {
        let mut shapes = Vec::new();
        for index in 0..results.len() {
            let (case, Outcome::Unfinished(Failure { is_out_of_steps: true, .. })) =
                &results[index]
            else {
                continue;
            };
            let shape = scale(case).map(|(shape, _)| shape);
            let is_slow_anyway = matches!(
                last_pass(case, results),
                Some((smaller, Outcome::Passed { steps, .. })) if !smaller.is_small() && *steps > BRISK * smaller.size()
            );
            let is_first_of_its_shape = !shapes.contains(&shape);
            shapes.push(shape);
            if is_slow_anyway || !is_first_of_its_shape {
                continue;
            }
            let is_hang = |case: &Case, outcome: &Outcome| match outcome {
                Outcome::Passed { steps, .. } => (*steps < case.budget() / 4).then_some(false),
                Outcome::Unfinished(failure) | Outcome::Failed(failure) => {
                    failure.is_out_of_steps.then_some(true)
                }
                Outcome::Void(_) => None,
            };
            if let Some((case, Outcome::Unfinished(failure) | Outcome::Failed(failure))) =
                self.bisect(case, results, &is_hang)?
            {
                results[index] = (case, Outcome::Failed(failure));
                break;
            }
        }
        Ok(())
    }

    /// Halves the sizes between the largest board of its shape that passed and `failing`, and
    /// returns the smallest that `is_bad`. It gives up if that returns `None`.
    fn bisect(
        &self,
        failing: &Case,
        results: &[Tried],
        is_bad: &dyn Fn(&Case, &Outcome) -> Option<bool>,
    ) -> Result<Option<Tried>, ProblemError> {
        let Some((shape, mut bad)) = scale(failing) else {
            return Ok(None);
        };
        let good = last_pass(failing, results).and_then(|(case, _)| scale(case));
        let (mut good, mut best) = (good.map_or(Sample::LEAST_SCALE - 1, |(_, size)| size), None);
        // The failing size itself comes last, if nothing smaller fails.
        bad += 1;
        while bad - good > 1 {
            let size = good.midpoint(bad);
            let sample = Sample::scaled(shape, size, self.project.interface.term.rules());
            let cases = sample.map(|sample| self.cases_like(failing, &sample)).unwrap_or_default();
            for (case, outcome) in self.try_cases(cases)? {
                match is_bad(&case, &outcome) {
                    None => return Ok(None),
                    Some(true) if bad > size => (bad, best) = (size, Some((case, outcome))),
                    Some(_) => {}
                }
            }
            good = if bad > size { size } else { good };
        }
        Ok(best)
    }

    /// The cases of the same function on `sample`, with the same stand-ins.
    fn cases_like(&self, like: &Case, sample: &Sample) -> Vec<Case> {
        let stand_ins = like.steps.iter().filter(|step| matches!(step, Step::StandIn(..)));
        let stand_ins = Vec::from_iter(stand_ins.cloned());
        let cases = self.cases_on(like.function, sample).into_iter();
        cases.map(|case| case.after(&stand_ins)).collect()
    }
}

fn scale(case: &Case) -> Option<(Shape, usize)> {
    case.sample.as_ref()?.scale
}

/// The largest board that passed, of the same shape as `case` and smaller.
fn last_pass<'a>(case: &Case, results: &'a [Tried]) -> Option<&'a Tried> {
    let (shape, size) = scale(case)?;
    results.iter().rfind(|(other, outcome)| {
        matches!(outcome, Outcome::Passed { .. })
            && scale(other).is_some_and(|other| other.0 == shape && other.1 < size)
    })
}
