//! Running a failing case again in the traced library: once as it was, and then with detours.
//!
//! A detour takes one condition or switch the other way. If the case then passes, that decision
//! led to the failure, even where the fault is that something did not happen.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::history::{Action, History};
use crate::grade::check::case::Trial;
use crate::grade::check::examiner::Examiner;
use crate::grade::course::{CaseStep, Detour, Function, FunctionCase, Replay};
use crate::grade::driver::record::Recording;
use crate::grade::driver::trace::{Outline, ProbeRole, StatementKind};
use crate::grade::finding::{Finding, FindingKind};

/// Far more steps than a call takes on a small board, and few enough that a hang costs little.
const DETOUR_BUDGET: usize = 300_000;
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
    // A hang is cut short, so that the trace still has what came before its loop.
    let is_cut_short = finding.kind == FindingKind::Hang && !case.is_about_size();
    let budget = if is_cut_short { 1000 + 40 * case.size() } else { case.budget() };
    let case = replayed(case, budget, None);
    let recording = examiner.driver.run(std::slice::from_ref(&case))?.into_iter().next();
    let is_same = |other: &Finding| {
        other.kind == finding.kind
            && (other.message == finding.message || other.kind != FindingKind::WrongResult)
    };
    Ok(recording.filter(|recording| {
        let evidence = examiner.check(case, recording).into_evidence();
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
        Vec::from_iter(detours.into_iter().map(|it| replayed(case, DETOUR_BUDGET, Some(it))));
    let recordings = examiner.run_past_hangs(&cases)?;
    let trials = cases.into_iter().zip(&recordings).map(|(case, it)| examiner.check(case, it));
    let passes = |(point, trial): (_, Trial)| trial.has_passed().then_some(point);
    let mut points = Vec::from_iter(points.into_iter().zip(trials).filter_map(passes));
    if points.len() > 1 {
        // In a chain of conditions any one may do. Most likely it is one that never works.
        let working = working_ways(examiner, case, outline)?;
        points.sort_by_key(|point| {
            let action = &history.actions[point.action];
            let opposite =
                action.event(ProbeRole::Decision).map_or(0, |event| i64::from(event.value == 0));
            working.contains(&point.label.map_or((action.id, opposite), |label| (label, 0)))
        });
    }
    Ok(points)
}

/// For a helper, each condition's truths and each label that lead to a right answer for one of the
/// characters that its contract lists.
fn working_ways(
    examiner: &Examiner<'_>,
    case: &FunctionCase,
    outline: &Outline,
) -> Result<BTreeSet<(usize, i64)>> {
    let Function::Helper(helper) = case.function else { return Ok(BTreeSet::new()) };
    let rows = examiner.cases.table(helper).into_iter().filter(|&(_, answer)| answer != 0);
    let ask = |row| FunctionCase::new(case.function, vec![examiner.cases.ask(helper, 5, row)]);
    let cases = Vec::from_iter(rows.map(|row| replayed(&ask(row), DETOUR_BUDGET, None)));
    let mut ways = BTreeSet::new();
    for (recording, case) in examiner.run_past_hangs(&cases)?.iter().zip(cases) {
        let is_right = examiner.check(case, recording).has_passed();
        let Some(trace) = recording.trace.as_ref().filter(|_| is_right) else { continue };
        let way = |it: &Action<'_>| (it.id, it.event(ProbeRole::Decision).map_or(0, |it| it.value));
        ways.extend(History::of(trace, outline, |_| true).actions.iter().map(way));
    }
    Ok(ways)
}

/// The detours that are worth a try: the first and the last time that each statement decided each
/// way, the latest first.
fn candidates(
    history: &History<'_>,
    outline: &Outline,
) -> impl Iterator<Item = (TurningPoint, Detour)> {
    let mut times = BTreeMap::new();
    for (index, action) in history.actions.iter().enumerate() {
        if let Some(event) = action.event(ProbeRole::Decision) {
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
        let opposite = (decider.statement.kind != StatementKind::Switch).then_some((None, 1));
        let ways = opposite.into_iter().chain(labels);
        ways.map(move |(label, choice)| {
            (TurningPoint { action, label }, Detour { decision, choice })
        })
    })
}

fn replayed(case: &FunctionCase, budget: usize, detour: Option<Detour>) -> FunctionCase {
    let mut case = case.clone();
    case.steps
        .insert(case.steps.len().saturating_sub(1), CaseStep::Replay(Replay { budget, detour }));
    case
}
