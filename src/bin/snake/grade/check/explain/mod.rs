//! From the function to the line: marking where a wrong result or a crash came from.
//!
//! `replay` runs the failing case again with a trace, and `history` links each action in it to its
//! causes. `results` finds the actions that went wrong, `ranking` those that led there, and `causes`
//! the mistakes that have a name. A mark states what happened. It never changes a verdict.

mod causes;
mod history;
mod labels;
mod marks;
mod ranking;
mod replay;
mod results;
mod scene;

use anyhow::Result;

use super::examiner::Examiner;
use crate::grade::course::{Function, FunctionCase};
use crate::grade::driver::record::Recording;
use crate::grade::driver::trace::{Outline, ProbeRole, Statement};
use crate::grade::finding::{Finding, FindingKind};
use crate::grade::help::Help;
use history::History;
use marks::Marks;
use ranking::Leads;
use replay::TurningPoint;
use results::Results;
use scene::Scene;

/// A long chain of conditions can have many turning points, and the values matter too.
const MAX_TURNING_POINTS: usize = 2;

/// Adds to `finding` what a trace of `case` shows. The `examiner` runs the traced library.
pub fn explain(
    examiner: &Examiner<'_>,
    outline: &Outline,
    case: &FunctionCase,
    finding: &mut Finding,
) -> Result<()> {
    let (project, recording) = (examiner.project, replay::traced(examiner, case, finding)?);
    let Some(recording @ Recording { trace: Some(trace), .. }) = &recording else {
        return Ok(());
    };
    let is_own = |it: &Statement| !project.is_anothers(case.function, &it.file, &it.function);
    let history = &History::of(trace, outline, is_own);
    let turning_points = match finding.kind {
        FindingKind::Hang => Vec::new(),
        _ => replay::turning_points(examiner, case, history, outline)?,
    };
    let scene = Scene { project, case, recording, trace, outline, history };
    mark(&scene, &turning_points[..turning_points.len().min(MAX_TURNING_POINTS)], finding);
    Ok(())
}

/// Marks first the lines that the finding is about, and then those that led to them.
fn mark(scene: &Scene<'_>, turning_points: &[TurningPoint], finding: &mut Finding) {
    let results = Results::of(scene);
    let written = results.as_ref().map(Results::written_parts).unwrap_or_default();
    let (mut marks, mut leads) = (Marks::new(scene, &written), Leads::default());

    let own_line = finding.place.clone().filter(|it| Some(it) != scene.header().as_ref());
    let last_turn = own_line.as_ref().filter(|_| finding.help == Some(Help::EndlessLoop));
    if let Some(action) = last_turn.and_then(|place| scene.loop_at(place)) {
        marks.add(action, None);
        // Whatever a turn of the loop does should have brought it nearer to its end.
        let actions = &scene.history.actions;
        let turn = (0..action).rev().take_while(|&it| actions[it].id != actions[action].id);
        leads.others.extend([action].into_iter().chain(turn));
    } else if let Some(place) = &own_line {
        leads.others.extend(marks.add_fact(place, ""));
        // The replay did not get as far, so it has nothing to say.
        if leads.others.is_empty() && results.is_none() {
            return;
        }
    }
    if let Some((action, label)) = causes::name_the_cause(scene, finding) {
        leads.others.push(action);
        marks.relabel(action, label);
    }
    if let Some((subject, results)) = finding.subject.zip(results) {
        if let Some(maker) = results.maker(subject) {
            let is_it = own_line.is_none();
            marks.add(maker, results.label(subject, maker).filter(|_| is_it));
            leads.wrong.push(maker);
        }
        leads.others.extend(results.near_misses(subject, &written));
        finding.notes.extend(results.nothing_wrote(subject, finding.kind));
    }
    for (place, label) in &finding.related {
        // How a block was made says more than the line that came to use it.
        leads.others.splice(..0, marks.add_fact(place, label));
    }
    for action in finding.warnings.iter().filter_map(|(place, _)| scene.action_at(place)) {
        marks.add(action, None);
    }
    for point in turning_points {
        leads.others.push(point.action);
        marks.add_turning_point(point);
    }
    for part in &written {
        if part.is_right { &mut leads.right } else { &mut leads.wrong }.push(part.writer);
    }
    if finding.kind.leaves_results_right() {
        // What led to an allocation says nothing about why it was not freed.
        leads = Leads {
            others: turning_points.iter().map(|it| it.action).collect(),
            ..Leads::default()
        };
    }
    if leads.wrong.is_empty() && leads.others.is_empty() {
        // Something was left undone, and nothing tells why. So show what was done or decided.
        let is_told = !finding.kind.leaves_results_right() || scene.case.function == Function::Free;
        let decision =
            scene.history.actions.iter().position(|it| it.event(ProbeRole::Decision).is_some());
        leads.others = std::mem::take(&mut leads.right);
        leads.others.extend(decision);
        leads.others.retain(|_| is_told);
    }
    for action in leads.rank(scene.history) {
        marks.add(action, None);
    }
    marks.put_in(finding);
}
