//! The mistakes that a trace shows beyond doubt. Each gets its own words and its own help.

mod bounds;
mod cause;
mod pointers;

use super::history::Action;
use super::scene::Scene;
use crate::grade::course::{GamePart, Returns};
use crate::grade::driver::trace::{EventKind, ProbeRole};
use crate::grade::finding::{Finding, FindingKind, Subject};
use crate::grade::help::Help;
use crate::memory_error::MemoryErrorKind::{Overflow, Unset};
use cause::Cause;

/// Rewords `finding` if its cause is known, and returns the action that shows it, with a label.
pub fn name_the_cause(scene: &Scene<'_>, finding: &mut Finding) -> Option<(usize, String)> {
    let deeper = failed_seek(scene)
        .or_else(|| dropped_game(scene))
        .or_else(|| changed_copy(scene, finding.subject?));
    let cause = of_memory(scene, finding).unwrap_or_default().because_of(deeper);
    if let Some(does) = cause.does {
        finding.message = format!("{} {does}", scene.project.name(scene.case.function));
    }
    finding.help = cause.help.or(finding.help);
    cause.mark
}

fn of_memory(scene: &Scene<'_>, finding: &Finding) -> Option<Cause> {
    if scene.recording.stop.is_none() {
        return bounds::small_block(scene, finding).filter(|_| finding.kind == Overflow.into());
    }
    let stopped = &scene.history.actions[scene.action_at(finding.place.as_ref()?)?];
    let bad_index = || bounds::bad_index(scene, finding, stopped);
    match finding.kind {
        FindingKind::Hang | FindingKind::Exit => None,
        FindingKind::Memory(Overflow) => {
            bad_index().or_else(|| bounds::overflow(scene, finding, stopped))
        }
        FindingKind::Null => bad_index().or_else(|| pointers::null(scene, stopped)),
        FindingKind::Memory(Unset) => bad_index().or_else(|| pointers::unset(scene, stopped)),
        _ => bad_index(),
    }
}

fn failed_seek(scene: &Scene<'_>) -> Option<Cause> {
    let has_failed = |it: &Action<'_>| it.library.iter().any(|it| it.kind == EventKind::FailedSeek);
    let action = scene.history.actions.iter().position(has_failed)?;
    Some(Cause::shown_by(action, "this failed, because the stream is a pipe", Help::PipeCannotSeek))
}

/// A function made a game, and its caller did not take it.
fn dropped_game(scene: &Scene<'_>) -> Option<Cause> {
    let action = scene.history.actions.iter().rposition(|Action { statement, .. }| {
        let called = statement.calls.first().and_then(|name| scene.project.interface.named(name));
        statement.drops_result && called.is_some_and(|it| it.returns() == Returns::NewGame)
    })?;
    Some(Cause::shown_by(action, "the game that this returned was not kept", Help::DroppedResult))
}

/// A snake's field was set in a local struct, and never in the game's own.
fn changed_copy(scene: &Scene<'_>, subject: Subject) -> Option<Cause> {
    let Subject::Part(part @ GamePart::SnakeField { .. }) = subject else { return None };
    let name = part.name(scene.project.interface);
    let field = &name[name.find('.')?..];
    let action = scene.history.actions.iter().rposition(|action| {
        let mut writes = action.with_role(ProbeRole::Write);
        writes.any(|(probe, event)| probe.text.ends_with(field) && !event.is_in_heap())
    })?;
    let is_unwritten = scene.history.writer(&scene.trace.bytes_of(part)?).is_none();
    is_unwritten
        .then(|| Cause::shown_by(action, "this set the field of a local struct", Help::StructCopy))
}
