//! Reading each label as a student does, and looking for its values in the raw trace.

use crate::grade::driver::trace::{Probe, ProbeRole, TraceEvent};
use crate::grade::explain::Replay;
use crate::grade::explain::run::labels::{name, shown};
use crate::grade::finding::{Finding, Step};
use crate::grade::source::Place;

/// Returns how many values there were.
pub fn check(finding: &Finding, replay: &Replay) -> usize {
    let call = finding.call.as_ref().unwrap();
    let mut labels = Vec::from_iter(finding.marks.iter().map(|mark| (&mark.place, &mark.label)));
    for line in &call.listing {
        labels.push((&line.place, &line.label));
        let is_whole = replay.recording.trace.as_ref().unwrap().is_whole;
        let has_events = !runs_of(replay, &line.place).is_empty();
        match line.has_run {
            Some(false) => assert!(!has_events, "line {} did run", line.place.line),
            Some(true) => assert!(has_events || !is_whole, "line {} did not run", line.place.line),
            None => {}
        }
    }
    for step in &call.story {
        if let Step::Statement(mark) = step {
            labels.push((&mark.place, &mark.label));
        }
    }

    let mut count = 0;
    for (place, label) in labels {
        let runs = runs_of(replay, place);
        for (_, values) in label.split("; ").filter_map(|part| part.rsplit_once("with ")) {
            // All the values of a label have to come from one and the same run of a statement.
            assert!(runs.iter().any(|run| has_all(run, values)), "line {}: {label}", place.line);
            count += values.matches(" = ").count();
        }
    }
    count
}

type Seen<'a> = Vec<(&'a Probe, &'a TraceEvent)>;

/// What the probes saw in each run of a statement on this line.
fn runs_of<'a>(Replay { outline, recording, .. }: &'a Replay, place: &Place) -> Vec<Seen<'a>> {
    let mut runs: Vec<Seen<'a>> = Vec::new();
    let events = recording.trace.iter().flat_map(|trace| &trace.events);
    for event in events.filter(|event| event.frame != 0) {
        let probe = &outline.probes[event.probe];
        let statement = &outline.statements[probe.statement];
        if statement.file != place.file
            || !(statement.line..=statement.last_line).contains(&place.line)
        {
            continue;
        }
        match runs.last_mut() {
            Some(run) if probe.role != ProbeRole::Start => run.push((probe, event)),
            _ => runs.push(vec![(probe, event)]),
        }
    }
    runs
}

/// Whether `values`, a list such as `i = 0, c = 'w'`, has only what was `seen`.
fn has_all(seen: &Seen<'_>, values: &str) -> bool {
    let mut pairs = seen
        .iter()
        .filter_map(|(probe, event)| Some(format!("{} = {}", name(probe)?, shown(event)?)));
    values == "..."
        || pairs.any(|pair| match values.strip_prefix(&pair) {
            Some("") => true,
            Some(rest) => rest.strip_prefix(", ").is_some_and(|rest| has_all(seen, rest)),
            None => false,
        })
}
