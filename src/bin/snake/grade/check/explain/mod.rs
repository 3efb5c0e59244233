//! From the function to the line: marking where a wrong result or a crash came from.
//!
//! `replay` runs the failing case again with a trace, and `history` links each action in it to its
//! causes. `results` finds the actions that went wrong, `ranking` those that led there, and `causes`
//! the mistakes that have a name. A mark states what happened. It never changes a verdict.

mod causes;
mod history;
mod labels;
mod ranking;
mod replay;
mod results;

use anyhow::Result;

use super::examiner::Examiner;
use crate::grade::build::Project;
use crate::grade::course::glyphs::literal;
use crate::grade::course::{FunctionCase, Part};
use crate::grade::driver::record::Recording;
use crate::grade::driver::trace::{Outline, Role, Statement, StatementKind, Trace};
use crate::grade::finding::{Finding, FindingKind, MAX_MARKS};
use crate::grade::source::Place;
use history::History;
use replay::TurningPoint;
use results::{Results, WrittenPart};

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
        eprintln!("DBG no trace {}", recording.is_some());
        return Ok(());
    };
    let is_own = |it: &Statement| !project.is_anothers(case.function, &it.file, &it.function);
    let history = &History::of(trace, outline, is_own);
    let turning_points = match finding.kind {
        FindingKind::Hang => Vec::new(),
        _ => replay::turning_points(examiner, case, history, outline)?,
    };
    let scene = Scene { project, case, recording, trace, history };
    let results = Results::of(&scene);
    let written = results.as_ref().map(Results::written_parts).unwrap_or_default();

    let mut marks = Marks { scene: &scene, written: &written, chosen: Vec::new() };
    let has_own_line = finding.place != project.start_of(case.function);
    let mut wrong = Vec::new();
    if let Some(place) = finding.place.clone().filter(|_| has_own_line) {
        wrong.extend(scene.action_at(&place));
        marks.chosen.push((place, wrong.first().map(|&it| marks.label(it)).unwrap_or_default()));
    }
    for (action, label) in causes::name_the_cause(&scene, finding) {
        wrong.push(action);
        marks.relabel(action, label);
    }
    if let Some((subject, results)) = finding.subject.zip(results) {
        let maker = results.maker(subject);
        wrong.extend(maker);
        maker.inspect(|&action| marks.add(action, results.label(subject, action)));
        finding.notes.extend(results.nothing_wrote(subject, finding.kind));
    }
    for (place, label) in &finding.related {
        let action = scene.action_at(place);
        wrong.extend(action);
        let with_values = action.map(|it| labels::with_values(label, &history.actions[it]));
        marks.add_at(place.clone(), with_values.unwrap_or_else(|| label.clone()));
    }

    let writers = |is_right| written.iter().filter(move |it| it.is_right == is_right);
    let mut right = Vec::from_iter(writers(true).map(|it| it.writer));
    wrong.extend(writers(false).map(|it| it.writer));
    wrong.extend(turning_points.iter().take(MAX_TURNING_POINTS).map(|it| it.action));
    if wrong.is_empty() {
        // Something was left undone, and nothing tells why. So show what was done instead.
        wrong = std::mem::take(&mut right);
        wrong.extend(results::last_deeds(history));
    }
    for point in turning_points.iter().take(MAX_TURNING_POINTS) {
        marks.add_turning_point(point, outline);
    }
    for action in ranking::rank(history, &wrong, &right) {
        marks.add(action, marks.label(action));
    }
    marks.put_in(finding);
    Ok(())
}

/// A failing call, as its replay showed it.
struct Scene<'a> {
    project: &'a Project<'a>,
    case: &'a FunctionCase,
    recording: &'a Recording,
    trace: &'a Trace,
    history: &'a History<'a>,
}

impl Scene<'_> {
    fn place_of(&self, statement: &Statement) -> Option<Place> {
        self.project.sources.place(&statement.file, statement.line)
    }

    /// The latest action of the statement that `place` is a line of.
    fn action_at(&self, place: &Place) -> Option<usize> {
        self.history.actions.iter().rposition(|action| {
            let Statement { file, line, last_line, kind, .. } = action.statement;
            let has_line = *file == place.file && (line..=last_line).contains(&&place.line);
            has_line && *kind != StatementKind::Entry
        })
    }
}

/// The lines to mark, the most telling first, each with its label.
struct Marks<'a> {
    scene: &'a Scene<'a>,
    written: &'a [WrittenPart],
    chosen: Vec<(Place, String)>,
}

impl Marks<'_> {
    fn label(&self, index: usize) -> String {
        let action = &self.scene.history.actions[index];
        let cells = self.written.iter().filter(|it| it.writer == index);
        let cells = cells.filter(|it| matches!(it.part, Part::Cell { .. }));
        match Vec::from_iter(cells)[..] {
            [cell] if action.event(Role::Write).is_none() => {
                let name = cell.part.name(self.scene.project.interface);
                labels::with_values(
                    &format!("wrote {} to {name}", literal(cell.value as u8)),
                    action,
                )
            }
            _ => labels::of(action),
        }
    }

    fn add(&mut self, action: usize, label: String) {
        if let Some(place) = self.scene.place_of(self.scene.history.actions[action].statement) {
            self.add_at(place, label);
        }
    }

    fn add_at(&mut self, place: Place, label: String) {
        if self.chosen.iter().all(|(other, _)| *other != place) {
            self.chosen.push((place, label));
        }
    }

    /// Adds a mark, or replaces the label of the one that is there.
    fn relabel(&mut self, action: usize, label: String) {
        let place = self.scene.place_of(self.scene.history.actions[action].statement);
        match self.chosen.iter_mut().find(|(other, _)| Some(other) == place.as_ref()) {
            Some(mark) => mark.1 = label,
            None => self.add(action, label),
        }
    }

    fn add_turning_point(&mut self, point: &TurningPoint, outline: &Outline) {
        let action = &self.scene.history.actions[point.action];
        match point.label.and_then(|label| self.scene.place_of(&outline.statements[label])) {
            Some(place) => self.add_at(place, labels::with_values("did not match", action)),
            None => self.add(point.action, labels::of(action)),
        }
    }

    /// The lines that the compiler warns of are marked anyway, and count against the limit.
    fn put_in(self, finding: &mut Finding) {
        let mut chosen = self.chosen.into_iter();
        let Some((place, label)) = chosen.next() else { return };
        let has_warning = |place: &Place| finding.warnings.iter().any(|(it, _)| it == place);
        let mut room = MAX_MARKS - finding.warnings.len() - usize::from(!has_warning(&place));
        let fits = |(place, _): &(Place, String)| {
            has_warning(place) || room.checked_sub(1).inspect(|&left| room = left).is_some()
        };
        finding.related = chosen.filter(fits).collect();
        (finding.place, finding.label) = (Some(place), label);
    }
}
