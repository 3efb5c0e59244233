//! Running a failing case again in the traced library: once as it was, and then with detours.
//!
//! A detour takes one condition or switch the other way. If the case then passes, that decision
//! led to the failure, even where the fault is that something did not happen.

use std::collections::BTreeMap;

use anyhow::Result;

use super::history::History;
use crate::grade::check::case::Trial;
use crate::grade::check::examiner::Examiner;
use crate::grade::course::{Detour, FunctionCase, Replay, Step};
use crate::grade::driver::record::Recording;
use crate::grade::driver::trace::{Outline, Role, StatementKind};
use crate::grade::finding::{Finding, FindingKind};

/// Far more steps than a call takes on a small board, and few enough to trace a hang quickly.
const SMALL_BUDGET: usize = 300_000;
/// Each costs a process.
const MAX_DETOURS: usize = 64;

/// A decision that makes the case pass when it goes another way.
pub struct TurningPoint {
    pub action: usize,
    /// For a switch, the statement of the label to go to.
    pub label: Option<usize>,
}

/// The recording of `case` with a trace of its last call, if that fails as `finding` says.
pub fn traced(
    examiner: &Examiner<'_>,
    case: &FunctionCase,
    finding: &Finding,
) -> Result<Option<Recording>> {
    let is_quick = finding.kind == FindingKind::Hang && !case.is_about_size();
    let case = replayed(case, if is_quick { SMALL_BUDGET } else { case.budget() }, None);
    let recording = examiner.driver.run(std::slice::from_ref(&case))?.into_iter().next();
    let is_same = |other: &Finding| {
        other.kind == finding.kind
            && (other.message == finding.message || other.kind != FindingKind::WrongResult)
    };
    Ok(recording.filter(|recording| {
        let evidence = examiner.check(case, recording).into_evidence();
        if !evidence.as_ref().is_some_and(|evidence| evidence.findings.iter().any(is_same)) {
            eprintln!(
                "DBG {:?} {:?} {}",
                evidence.as_ref().map(|e| &e.findings[0].message),
                recording.stop,
                String::from_utf8_lossy(&recording.stderr)
            );
        }
        evidence.is_some_and(|evidence| evidence.findings.iter().any(is_same))
    }))
}

pub fn turning_points(
    examiner: &Examiner<'_>,
    case: &FunctionCase,
    history: &History<'_>,
    outline: &Outline,
) -> Result<Vec<TurningPoint>> {
    let (points, detours): (Vec<_>, Vec<_>) =
        candidates(history, outline).take(MAX_DETOURS).unzip();
    let cases =
        Vec::from_iter(detours.into_iter().map(|it| replayed(case, SMALL_BUDGET, Some(it))));
    let recordings = examiner.run_past_hangs(&cases)?;
    let trials = cases.into_iter().zip(&recordings).map(|(case, it)| examiner.check(case, it));
    let passes = |(point, trial): (_, Trial)| trial.has_passed().then_some(point);
    Ok(points.into_iter().zip(trials).filter_map(passes).collect())
}

/// The detours that are worth a try: the first and the last time that each statement decided each
/// way, the latest first.
fn candidates(
    history: &History<'_>,
    outline: &Outline,
) -> impl Iterator<Item = (TurningPoint, Detour)> {
    let mut times = BTreeMap::new();
    for (index, action) in history.actions.iter().enumerate() {
        if let Some(event) = action.event(Role::Decision) {
            let time = (index, event.size);
            times.entry((action.id, event.value)).or_insert([time; 2])[1] = time;
        }
    }
    let mut times = Vec::from_iter(times.into_values().flatten());
    times.sort_unstable();
    times.dedup();
    times.into_iter().rev().flat_map(|(action, decision)| {
        let decider = &history.actions[action];
        let labels = outline.statements.iter().enumerate().filter_map(|(id, it)| match it.kind {
            StatementKind::Case { choice } if it.guard == Some(decider.id) => {
                Some((Some(id), choice?))
            }
            _ => None,
        });
        let opposite = (decider.statement.kind == StatementKind::Condition).then_some((None, 1));
        let ways = opposite.into_iter().chain(labels);
        ways.map(move |(label, choice)| {
            (TurningPoint { action, label }, Detour { decision, choice })
        })
    })
}

fn replayed(case: &FunctionCase, budget: usize, detour: Option<Detour>) -> FunctionCase {
    let mut case = case.clone();
    case.steps.insert(case.steps.len().saturating_sub(1), Step::Replay(Replay { budget, detour }));
    case
}
