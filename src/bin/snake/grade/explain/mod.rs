//! From a bug to a finding: what happened, line by line, and why if the evidence shows that.
//!
//! `wording` says what was seen, and `marks` where. `run` reads a trace of the call. `causes` is the
//! table of mistakes that have a name. Nothing here can change a verdict.

mod boards;
mod causes;
mod marks;
pub mod noise;
mod notes;
mod run;
mod scene;
#[cfg(test)]
mod tests;
mod wording;

use std::sync::Arc;

use super::bug::{Bug, Symptom};
use super::compile::Project;
use super::course::{Function, FunctionCase, Sample};
use super::finding::{FailedCall, Finding, Mark};
use super::source::Place;
pub use causes::GIVEN_HEADER_MISSING;
use causes::Sign;
pub use run::Replay;
use run::{Focus, Run, labels, listing, story};
use scene::Scene;

const MAX_MARKS: usize = 3;

/// The findings for `bugs` that showed before anything ran.
pub fn of_build(project: &Project<'_>, bugs: &[Bug]) -> Vec<Finding> {
    bugs.iter().map(|bug| finding(&Scene::new(project, bug, None, None))).collect()
}

/// The same, for one file's errors. If the first has a known cause, the others only follow from it.
pub fn of_errors(project: &Project<'_>, bugs: &[Bug]) -> Vec<Finding> {
    let mut findings = of_build(project, bugs);
    if findings.first().is_some_and(|first| first.cause.is_some()) {
        findings.truncate(1);
    }
    findings
}

/// The finding for a `bug` that showed in `case`. The function was right on the boards `passed`.
pub fn of_call(
    project: &Project<'_>,
    case: &FunctionCase,
    bug: &Bug,
    replay: Option<&Replay>,
    passed: &[&Sample],
) -> Finding {
    let case = &case.up_to(bug.step);
    let run = replay.and_then(|replay| Run::of(project, case, replay));
    finding(&Scene { passed, ..Scene::new(project, bug, Some(case), run.as_ref()) })
}

fn finding(scene: &Scene<'_>) -> Finding {
    let focus = scene.run.and_then(|run| run.focus(scene.bug));
    let (cause, sign) = causes::find(scene).unzip();
    let Sign { headline, marks: signs, action } = sign.unwrap_or_default();
    let seen = marks::of(scene, focus.as_ref());
    let has_own_line =
        (scene.bug.place.is_some() || focus.is_some()) && !leaks_anothers_block(scene);

    let mut notes = notes::of(scene);
    let (message, place, marks) = match headline {
        Some(headline) => {
            if scene.case.is_some() {
                notes.insert(0, format!("then {}", sentence(scene)));
            }
            let place = signs.first().map(|mark| mark.place.clone());
            // For a compile error, a cause has a headline only if the compiler's line misleads.
            let mut seen = if scene.case.is_some() { seen } else { Vec::new() };
            if let (Some(stopped), Some(first)) = (scene.stopped(), seen.first_mut()) {
                let is_inside = stopped.moments.last().is_some_and(|last| last.is_inside);
                let at = if is_inside { "inside this call" } else { "here" };
                first.label = labels::with_values(&format!("the program stopped {at}"), stopped);
            }
            seen.retain(|mark| !mark.label.is_empty());
            (headline, place, distinct(signs, seen))
        }
        None => {
            let place = seen.first().filter(|_| has_own_line).map(|mark| mark.place.clone());
            (sentence(scene), place, distinct(seen, signs))
        }
    };
    let header = match scene.symptom() {
        Symptom::Program { .. } => None,
        _ => scene.function().and_then(|function| scene.project.start_of(function)),
    };
    let place = place.or(header);
    let turn = action.or(focus.map(|Focus { action, .. }| action));
    Finding {
        kind: scene.bug.kind(),
        message,
        warnings: notes::warnings(scene, &marks),
        call: failed_call(scene, turn, place.as_ref()),
        place,
        marks,
        notes,
        cause,
    }
}

/// Whether the bug is a leak of what another function allocated, whose line is not at fault.
fn leaks_anothers_block(scene: &Scene<'_>) -> bool {
    let (Symptom::Leak(_), Some(function), Some(place)) =
        (scene.symptom(), scene.function(), &scene.bug.place)
    else {
        return false;
    };
    let parts = scene.project.parts_of(function);
    scene.project.around(place).is_some_and(|around| !parts.iter().any(|part| part.is(around)))
}

/// What was seen, in the most exact words that there are.
fn sentence(scene: &Scene<'_>) -> String {
    if let (Some(run), Some(misuse)) = (scene.run, &scene.misuse)
        && let Some(words) = misuse.words(run)
    {
        return format!("{} {words}", scene.name());
    }
    match (scene.function(), scene.call()) {
        (Some(function), Some(call)) => {
            wording::of_call(scene.bug, function, call, scene.project.interface)
        }
        _ => scene.symptom().build_fault().map(wording::of_build).unwrap_or_default(),
    }
}

/// One mark for each line. A line keeps its first label that says anything.
fn distinct(first: Vec<Mark>, then: Vec<Mark>) -> Vec<Mark> {
    let mut marks: Vec<Mark> = Vec::new();
    for mark in first.into_iter().chain(then) {
        match marks.iter_mut().find(|earlier| earlier.place == mark.place) {
            Some(earlier) if earlier.label.is_empty() => *earlier = mark,
            Some(_) => {}
            None => marks.push(mark),
        }
    }
    marks.truncate(MAX_MARKS);
    marks
}

/// `focus` is the action whose turn of each loop is shown, and `centre` the line of the error.
fn failed_call(
    scene: &Scene<'_>,
    focus: Option<usize>,
    centre: Option<&Place>,
) -> Option<FailedCall> {
    let (case, call, Scene { project, bug, run, .. }) = (scene.case?, scene.call()?, scene);
    let board = boards::given(scene);
    let allocation = run.and_then(Run::allocation).map(|moment| moment.action);
    let focus = focus.or(allocation).or_else(|| run.and_then(Run::first_use_of_wrong_snake));
    let listing = match bug.symptom {
        Symptom::Program { .. } => Vec::new(),
        // With no trace, as on a grader's boards, nothing says that `main` itself is at fault.
        _ if run.is_none() && case.function == Function::Main => Vec::new(),
        _ => listing::of(project, case.function, *run, focus, centre),
    };
    Some(FailedCall {
        symptom: bug.symptom.clone(),
        input: (!call.about.is_empty()).then(|| call.about.clone()),
        board: board.cloned(),
        comparison: boards::compare(scene, board.map(|text| &**text)).map(Arc::new),
        prints: bug.prints.clone(),
        listing,
        story: run.map(|run| story::of(run, focus)).unwrap_or_default(),
    })
}
