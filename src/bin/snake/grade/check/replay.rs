//! Running a case again in the traced library, so that it can be explained.

use std::sync::Arc;

use anyhow::Result;

use super::examiner::Examiner;
use crate::grade::bug::{Bug, BugKind, Symptom};
use crate::grade::course::{CaseStep, FunctionCase};
use crate::grade::driver::record::Recording;
use crate::grade::driver::trace::{Outline, ProbeRole};
use crate::grade::explain::Replay;

/// The probes take steps of their own.
const STEPS_WITH_PROBES: usize = 4;
/// A loop has been reached if its line has run this often.
const MIN_RUNS_OF_A_LOOP: usize = 12;

/// Whether a trace of `case` could say more about `bug`.
pub fn can_tell_more(case: &FunctionCase, bug: &Bug) -> bool {
    let is_in_own_call = matches!(case.steps.get(bug.step), Some(CaseStep::Call(call)) if call.function == case.function);
    is_in_own_call
        && !matches!(bug.symptom, Symptom::Program { .. } | Symptom::MissesWrongHelper(_))
}

/// A replay of `case` up to its `bug`, if that shows the same bug. The `examiner` runs the traced
/// library.
pub fn of_failure(
    examiner: &Examiner<'_>,
    outline: &Arc<Outline>,
    case: &FunctionCase,
    bug: &Bug,
) -> Result<Option<Replay>> {
    let case = &case.up_to(bug.step);
    let whole_budget = case.budget().saturating_mul(STEPS_WITH_PROBES);
    // A hang is cut short if it can be, so that the trace still has what came before its loop.
    let budgets = match bug.kind() {
        BugKind::Hang => vec![1000 + 40 * case.size().min(100), 100_000, case.budget()],
        _ => vec![whole_budget],
    };
    for budget in budgets {
        let (traced, recording) = run(examiner, case, budget)?;
        let bugs = examiner.check(traced, &recording).into_evidence().unwrap_or_default().bugs;
        let symptom = match bug.symptom {
            // The traced library cannot notice these.
            Symptom::MissingReturn { .. }
            | Symptom::WastefulRow { .. }
            | Symptom::WastefulBoard { .. } => Some(bug.symptom.clone()),
            _ => bugs.into_iter().rfind(|other| is_same(bug, other)).map(|other| other.symptom),
        };
        if symptom.is_some()
            && (bug.kind() != BugKind::Hang || has_looped(outline, &recording, bug))
        {
            return Ok(Some(Replay { outline: Arc::clone(outline), recording, symptom }));
        }
    }
    Ok(None)
}

/// A replay of a `case` that passes.
pub fn of_pass(
    examiner: &Examiner<'_>,
    outline: &Arc<Outline>,
    case: &FunctionCase,
) -> Result<Replay> {
    let (_, recording) = run(examiner, case, case.budget().saturating_mul(STEPS_WITH_PROBES))?;
    Ok(Replay { outline: Arc::clone(outline), recording, symptom: None })
}

fn run(
    examiner: &Examiner<'_>,
    case: &FunctionCase,
    budget: usize,
) -> Result<(FunctionCase, Recording)> {
    let mut case = case.clone();
    case.steps.insert(case.steps.len().saturating_sub(1), CaseStep::Trace { budget });
    let recording = examiner.driver.run(std::slice::from_ref(&case))?.pop();
    Ok((case, recording.unwrap_or_default()))
}

/// Whether `traced` is `bug` again. Its lines mean nothing, so they are not compared.
fn is_same(bug: &Bug, traced: &Bug) -> bool {
    match (&bug.symptom, &traced.symptom) {
        (Symptom::Leak(one), Symptom::Leak(other)) => {
            (one.bytes, one.blocks) == (other.bytes, other.blocks)
        }
        (Symptom::WrongPart { found, .. }, Symptom::WrongPart { found: again, .. })
            if found != again =>
        {
            false
        }
        (Symptom::WrongValue { found, .. }, Symptom::WrongValue { found: again, .. }) => {
            found == again
        }
        (Symptom::EndlessCall, _) => traced.kind() == BugKind::Hang,
        (one, other) => {
            bug.shows_like(traced)
                && one.subject() == other.subject()
                && bug.wrong_board == traced.wrong_board
        }
    }
}

/// Whether a call that was cut short had come to the loop in which the real one hangs.
fn has_looped(outline: &Outline, recording: &Recording, bug: &Bug) -> bool {
    let (Some(trace), Some(place)) = (&recording.trace, &bug.place) else { return false };
    let probes = trace.events.iter().filter_map(|event| outline.probes.get(event.probe));
    let starts = probes.filter(|probe| probe.role == ProbeRole::Start);
    let runs =
        starts.filter(|probe| outline.statements[probe.statement].covers(&place.file, place.line));
    let needed = if matches!(bug.symptom, Symptom::EndlessCall) { 1 } else { MIN_RUNS_OF_A_LOOP };
    runs.count() >= needed
}
