//! What else is worth knowing about a bug: our own notes, and the compiler's warnings.

use super::scene::Scene;
use crate::grade::bug::{BuildFault, CompilerMessage, Symptom};
use crate::grade::course::{Function, FunctionCase, Helper, Parameter, Returns, Stretch, Unit};
use crate::grade::driver::record::Why;
use crate::grade::finding::Mark;
use crate::grade::source::Place;

const MAX_WARNINGS: usize = 3;

pub fn of(scene: &Scene<'_>) -> Vec<String> {
    let mut notes = of_symptom(scene);
    if scene.bug.needs_earlier_calls {
        notes
            .push("it is right on this input in a fresh run, and wrong after earlier calls".into());
    }
    notes.extend(scene.case.and_then(|case| of_stand_ins(scene, case)));
    let Some(run) = scene.run else { return notes };
    if let Some(part) = run.untouched_part() {
        notes.push(format!("nothing wrote {} during this call", part.name(run.project.interface)));
    }
    for part in run.project.parts_of(run.case.function) {
        if run.outline.untraced.contains(&part.name) {
            let name = &part.name;
            notes.push(format!(
                "{name} has C that the judge cannot trace, so its lines have no values"
            ));
        }
    }
    notes
}

fn of_symptom(scene: &Scene<'_>) -> Vec<String> {
    let only_reads = |function: Function| {
        function.returns() != Returns::NewGame
            && scene.project.interface.takes(function, Parameter::Game)
    };
    match scene.symptom() {
        Symptom::Build(fault) => of_build(fault),
        Symptom::Stopped(Why::Undefined { check, message }) if check != "invalid-bool-load" => {
            vec![message.to_lowercase()]
        }
        Symptom::Disturbs(failure) => vec![format!("the judge {failure}")],
        Symptom::DanglingSnakes(_) => {
            vec![format!("{} then frees it", scene.project.name(Function::Free))]
        }
        Symptom::WrongPart { .. } | Symptom::RowLength { .. }
            if scene.bug.wrong_board.is_some() && scene.function().is_some_and(only_reads) =>
        {
            vec!["this function should only read the board".to_owned()]
        }
        Symptom::Program { right_at, .. } => {
            let whose = "this is your program as the course builds it; the judge could not tell \
                         which function is at fault, so the bug need not be in main";
            right_at.map(right_length).into_iter().chain([whose.to_owned()]).collect()
        }
        _ => Vec::new(),
    }
}

/// The compiler's notes that have no line of the student's to stand beside.
fn of_build(fault: &BuildFault) -> Vec<String> {
    if let BuildFault::NoStructs { error, .. } = fault {
        return Vec::from_iter(error.clone());
    }
    let notes = fault.compiler_message().into_iter().flat_map(|error| &error.notes);
    notes.filter(|note| note.place.is_none()).take(2).map(|note| note.text.clone()).collect()
}

fn right_length((stretch, length): (Stretch, usize)) -> String {
    let unit = match stretch {
        Stretch::Tall => "rows",
        Stretch::Crowded => "snakes",
        Stretch::Wide | Stretch::WideAndTall | Stretch::Line => "columns",
    };
    format!("it is right on such a board with {length} {unit}")
}

fn of_stand_ins(scene: &Scene<'_>, case: &FunctionCase) -> Option<String> {
    let replaced = Helper::ALL.into_iter().filter(|&helper| case.stands_in_for(helper));
    let names = Vec::from_iter(replaced.map(|helper| scene.project.name(Function::Helper(helper))));
    (case.function.unit() != Unit::Tests && !names.is_empty())
        .then(|| format!("this happens even with right answers from {}", names.join(", ")))
}

/// The compiler's warnings on the marked lines, and then those in the rest of a failing function.
pub fn warnings(scene: &Scene<'_>, marks: &[Mark]) -> Vec<Mark> {
    let project = scene.project;
    let parts = match scene.function() {
        Some(function) if !scene.bug.is_mild() => project.parts_of(function),
        _ => Vec::new(),
    };
    let is_marked = |place: &Place| marks.iter().any(|mark| mark.place == *place);
    let mut warnings = Vec::new();
    for warning in &project.warnings {
        let Some(place) = &warning.place else { continue };
        let is_inside =
            project.around(place).is_some_and(|at| parts.iter().any(|part| part.is(at)));
        if is_inside || is_marked(place) {
            warnings.push(Mark::new(place.clone(), with_first_note(warning)));
        }
    }
    warnings.sort_by_key(|warning| !is_marked(&warning.place));
    warnings.truncate(MAX_WARNINGS);
    warnings
}

/// gcc names the two types of a mismatch in a note, and clang the name that may be meant.
fn with_first_note(warning: &CompilerMessage) -> String {
    let says_more = |text: &str| text.starts_with("expected") || text.starts_with("did you mean");
    match warning.notes.first() {
        Some(note) if says_more(&note.text) => format!("{}; {}", warning.text, note.text),
        _ => warning.text.clone(),
    }
}
