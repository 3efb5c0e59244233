//! Saying what happened on a line, with the values of its variables.

use super::history::Action;
use crate::grade::course::glyphs::literal;
use crate::grade::driver::trace::{Probe, ProbeRole, StatementKind, TraceEvent, ValueType};

/// A label has to fit beside its line.
const MAX_CHARACTERS: usize = 58;
const MAX_NAME_CHARACTERS: usize = 32;

/// What `action` did, and with which values.
pub fn of(action: &Action<'_>) -> String {
    let label = with_values(&deed(action).unwrap_or_default(), action);
    if label.is_empty() { "this ran".to_owned() } else { label }
}

fn deed(action: &Action<'_>) -> Option<String> {
    match action.statement.kind {
        StatementKind::Condition { .. } => shown(action.event(ProbeRole::Decision)?),
        StatementKind::Case { .. } => Some("the switch came here".into()),
        StatementKind::Return => {
            Some(format!("returned {}", shown(action.event(ProbeRole::Return)?)?))
        }
        _ => {
            let set = action.with_role(ProbeRole::Write).next_back().and_then(|(probe, event)| {
                let value = shown(event).map(|value| format!(" to {value}"));
                Some(format!("set {}{}", name(probe)?, value.unwrap_or_default()))
            });
            let declared = action.with_role(ProbeRole::Declare).next_back();
            set.or_else(|| Some(format!("{} starts with no value", name(declared?.0)?)))
        }
    }
}

/// `fact`, followed by as many of the values that `action` used as fit.
pub fn with_values(fact: &str, action: &Action<'_>) -> String {
    let (mut label, mut names) = (fact.to_owned(), Vec::new());
    let written = Vec::from_iter(action.with_role(ProbeRole::Write).map(|(probe, _)| &probe.text));
    let reads = action
        .with_role(ProbeRole::Read)
        .filter(|(probe, _)| fact.is_empty() || !written.contains(&&probe.text));
    // The compiler may evaluate arguments from the right, and people read them from the left.
    let mut reads = Vec::from_iter(reads);
    reads.sort_by_key(|(probe, event)| (probe.text.ends_with(']'), event.probe));
    for (probe, event) in reads.into_iter().chain(action.with_role(ProbeRole::Result)) {
        let (Some(name), Some(value)) = (name(probe), shown(event)) else { continue };
        // The value of a call or a field is mostly the one that the fact has just told.
        let is_told = name.contains(['(', '[', '>', '.']) && fact.ends_with(&value);
        let joint = match (label.is_empty(), names.is_empty()) {
            (true, _) => "with ",
            (_, true) => ", with ",
            _ => ", ",
        };
        let longer = format!("{label}{joint}{name} = {value}");
        if !names.contains(&name) && !is_told && longer.chars().count() <= MAX_CHARACTERS {
            label = longer;
            names.push(name);
        }
    }
    label
}

/// What a probe watches, unless that is long or came from one of the library's macros.
pub fn name(probe: &Probe) -> Option<String> {
    let is_plain = probe.text.is_ascii() && !probe.text.contains("__") && !probe.text.contains('"');
    (is_plain && probe.text.len() <= MAX_NAME_CHARACTERS).then(|| probe.text.clone())
}

/// A value as C has it. An address tells a beginner nothing, so it is not shown.
pub fn shown(event: &TraceEvent) -> Option<String> {
    Some(match event.value_type {
        ValueType::Array | ValueType::Other => return None,
        _ if event.is_unset() => "(never set)".to_owned(),
        ValueType::Bool => (event.value != 0).to_string(),
        ValueType::Char => literal(event.value as u8),
        ValueType::Signed => event.value.to_string(),
        ValueType::Unsigned => (event.value as u64).to_string(),
        ValueType::Pointer => (event.value == 0).then(|| "NULL".to_owned())?,
    })
}
