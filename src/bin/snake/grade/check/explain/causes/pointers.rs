//! Naming a pointer that is NULL or was never set, and why it is.

use super::cause::Cause;
use crate::grade::check::explain::history::{Action, Sighting};
use crate::grade::check::explain::labels;
use crate::grade::check::explain::scene::Scene;
use crate::grade::driver::trace::{ProbeRole, TraceEvent, ValueType};
use crate::grade::help::Help;

const MAY_GIVE_NULL: &[&str] = &["fopen", "fgets", "strchr", "strrchr", "strstr", "strtok"];

pub fn unset(scene: &Scene<'_>, stopped: &Action<'_>) -> Option<Cause> {
    bad_pointer(scene, stopped, "was never set", TraceEvent::is_unset)
}

pub fn null(scene: &Scene<'_>, stopped: &Action<'_>) -> Option<Cause> {
    let cause =
        bad_pointer(scene, stopped, "is NULL", |event| event.value == 0).unwrap_or_default();
    let sources = stopped.causes.iter().map(|&(source, _)| &scene.history.actions[source]);
    let mut results =
        sources.chain([stopped]).flat_map(|action| action.with_role(ProbeRole::Result));
    let is_from_library = results.any(|(probe, event)| {
        event.value == 0 && MAY_GIVE_NULL.iter().any(|name| probe.text.starts_with(name))
    });
    Some(Cause { help: cause.help.or(is_from_library.then_some(Help::NullSource)), ..cause })
}

/// Names the last pointer that was read and `is_bad`, by the student's own name for it if it has one.
fn bad_pointer(
    scene: &Scene<'_>,
    stopped: &Action<'_>,
    state: &str,
    is_bad: fn(&TraceEvent) -> bool,
) -> Option<Cause> {
    let is_bad_read = |(probe, event): &&Sighting<'_>| {
        probe.role == ProbeRole::Read && event.value_type == ValueType::Pointer && is_bad(event)
    };
    let (probe, pointer) = stopped.seen_inside.iter().chain(&stopped.seen).rfind(is_bad_read)?;
    let name = labels::name(probe)?;
    let sets_a_namesake = |other: &Action<'_>| {
        let mut writes = other.with_role(ProbeRole::Write);
        other.statement.function == stopped.statement.function
            && !name.contains(['[', '>', '.', '*'])
            && writes.any(|(probe, event)| probe.text == name && event.address != pointer.address)
    };
    let namesake = scene.history.actions.iter().rposition(sets_a_namesake).map(|action| {
        Cause::shown_by(
            action,
            format!("this set another variable, also named {name}"),
            Help::Shadowed,
        )
    });
    Some(Cause::does(format!("uses {name}, which {state}"), None).because_of(namesake))
}
