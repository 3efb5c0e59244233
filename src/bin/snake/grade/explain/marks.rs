//! The lines at which a bug showed, each labelled from the event that it is about.

use super::run::{Action, Focus, Moment, Run, labels};
use super::scene::Scene;
use crate::grade::bug::{Relation, Symptom};
use crate::grade::driver::trace::EventKind;
use crate::grade::finding::Mark;
use crate::grade::source::Place;

const MAX_COMPILERS_NOTES: usize = 2;

/// The line that is most to the point comes first.
pub fn of(scene: &Scene<'_>, focus: Option<&Focus>) -> Vec<Mark> {
    let bug = scene.bug;
    let related = bug.related.iter().map(|(relation, place)| related(scene, *relation, place));
    let mut marks = Vec::from_iter(related);
    let focused = scene.run.zip(focus).and_then(|(run, focus)| focused(run, focus));
    let has_stopped = scene.run.is_some_and(|run| run.recording.stop.is_some());
    match (&bug.place, focused) {
        (Some(_), Some(focused)) if has_stopped => marks.insert(0, focused),
        (None, Some(focused)) => marks.insert(0, focused),
        (Some(place), focused) => {
            let at_place = marks.iter().position(|mark| mark.place == *place);
            let own = match at_place {
                Some(index) => marks.remove(index),
                None if matches!(bug.symptom, Symptom::Leak(_)) => allocation(scene, place),
                None => Mark::new(place.clone(), ""),
            };
            marks.insert(0, own);
            marks.extend(focused);
        }
        (None, None) => {}
    }
    let error = bug.symptom.build_fault().and_then(|fault| fault.compiler_message());
    for note in error.iter().flat_map(|error| &error.notes).take(MAX_COMPILERS_NOTES) {
        marks.extend(note.place.clone().map(|place| Mark::new(place, &note.text)));
    }
    marks
}

fn focused(run: &Run<'_>, focus: &Focus) -> Option<Mark> {
    let action = &run.actions()[focus.action];
    let own = focus.label.clone().unwrap_or_else(|| labels::numbered(run, action));
    // In `if (a) return b;` it is the condition that tells why.
    let mut earlier = run.actions()[..action.index].iter().rev();
    let condition = earlier.find(|other| other.call == action.call).filter(|before| {
        let Action { statement, id, .. } = before;
        statement.is_condition() && *id != action.id && statement.last_line == action.statement.line
    });
    let labels =
        condition.map(|condition| labels::numbered(run, condition)).into_iter().chain([own]);
    Some(Mark { place: run.place_of(action.statement)?, label: labels::joined(labels) })
}

fn related(scene: &Scene<'_>, relation: Relation, place: &Place) -> Mark {
    let freeing = scene.run.and_then(|run| run.latest(EventKind::Free, run.symptom.block()?.start));
    match relation {
        Relation::Allocated => allocation(scene, place),
        Relation::Freed => of_moment(scene, freeing, place, "it was freed here"),
        Relation::Moved => of_moment(scene, freeing, place, "realloc moved it here"),
        Relation::Closed => Mark::new(place.clone(), "it was closed here"),
        Relation::Stopped => Mark::new(place.clone(), "the program stopped here"),
    }
}

/// The line at `place`, which allocated the block that the bug is about.
pub fn allocation(scene: &Scene<'_>, place: &Place) -> Mark {
    let moment = scene.run.and_then(Run::allocation);
    let moment = moment.filter(|moment| scene.actions()[moment.action].is_at(place));
    let size = moment.map(|moment| format!(" of {}", labels::bytes(moment.event)));
    let fact = format!("the block{} was allocated here", size.unwrap_or_default());
    of_moment(scene, moment, place, &fact)
}

/// `fact` at `place`, with the values of that very `moment` if the trace has it.
fn of_moment(scene: &Scene<'_>, moment: Option<Moment<'_>>, place: &Place, fact: &str) -> Mark {
    let action = moment.map(|moment| &scene.actions()[moment.action]);
    match action.filter(|action| action.is_at(place)) {
        Some(action) => Mark::new(place.clone(), labels::with_values(fact, action)),
        None => Mark::new(place.clone(), fact),
    }
}
