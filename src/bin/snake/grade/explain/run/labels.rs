//! Saying what one action did, from its own events alone.

use snake::judge::count;

use super::{Action, Run};
use crate::grade::course::GamePart;
use crate::grade::course::glyphs::literal;
use crate::grade::driver::record::{GameDump, UNSET_WORDS};
use crate::grade::driver::trace::{
    EventKind, Form, Probe, ProbeRole, Statement, StatementKind, TraceEvent, ValueType,
};

/// Beyond these, a list ends in `...`.
const MAX_VALUES: usize = 12;
const MAX_CHANGES: usize = 4;
/// A longer call is shown without its arguments.
const MAX_CALL_CHARACTERS: usize = 30;

/// What `action` did, and with which values. It is empty if the line itself says as much.
pub fn of(run: &Run<'_>, action: &Action<'_>) -> String {
    let mut deeds = Vec::from_iter(outcome(action));
    let own = action.moments.iter().filter(|moment| !moment.is_inside);
    let allocations = own.filter(|moment| moment.event.kind == EventKind::Allocate);
    deeds.extend(allocations.map(|moment| format!("got {}", bytes(moment.event))));
    deeds.extend(assignments(action));
    deeds.extend(printed(run, action));
    deeds.extend(changes_by_callees(run, action));
    with_values(&deeds.join(", "), action)
}

/// The same, but at the start of a loop's turn with the number of that turn, if it is known.
pub fn numbered(run: &Run<'_>, action: &Action<'_>) -> String {
    let label = of(run, action);
    match action.turn {
        Some(turn)
            if action.statement.starts_turn && run.trace.is_whole && !run.history.is_exit(turn) =>
        {
            let colon = if label.is_empty() { "" } else { ": " };
            format!("turn {}{colon}{label}", turn.number)
        }
        _ => label,
    }
}

/// `fact`, followed by every value that `action` used.
pub fn with_values(fact: &str, action: &Action<'_>) -> String {
    let is_entry = action.statement.kind == StatementKind::Entry;
    let role = if is_entry { ProbeRole::Write } else { ProbeRole::Read };
    let mut used = Vec::from_iter(action.saw(role).chain(action.saw(ProbeRole::Result)));
    // The compiler may evaluate arguments from the right, and people read them from the left.
    used.sort_by_key(|(probe, _)| probe.span.end);
    let mut values = Vec::new();
    for (probe, event) in used {
        let (Some(name), Some(value)) = (name(probe), shown_in(action, probe, event)) else {
            continue;
        };
        let is_told = fact.contains(&value)
            && (is_whole_value(action.statement, probe) || old_value(action, event).is_some());
        let pair = format!("{name} = {value}");
        if !is_told && !values.contains(&pair) {
            values.push(pair);
        }
    }
    match (fact, list(values, MAX_VALUES)) {
        (_, values) if values.is_empty() => fact.to_owned(),
        ("", values) => format!("with {values}"),
        (_, values) => format!("{fact}, with {values}"),
    }
}

/// One label for the statements of one line.
pub fn joined(labels: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(labels.into_iter().filter(|label| !label.is_empty())).join("; ")
}

fn list(mut items: Vec<String>, max: usize) -> String {
    if items.len() > max {
        items.splice(max.., ["...".to_owned()]);
    }
    items.join(", ")
}

pub fn bytes(event: &TraceEvent) -> String {
    count(event.size as usize, "byte")
}

/// What a condition came to, or what was returned.
fn outcome(action: &Action<'_>) -> Option<String> {
    if action.statement.is_condition() {
        return Some(action.decision()?.to_string());
    }
    let (_, returned) = action.saw(ProbeRole::Return).next()?;
    let value = shown(returned).filter(|_| !is_constant(action.statement))?;
    Some(format!("returned {value}"))
}

fn assignments(action: &Action<'_>) -> Option<String> {
    let statement = action.statement;
    if statement.kind == StatementKind::Entry || is_constant(statement) {
        return None;
    }
    let writes = Vec::from_iter(action.saw(ProbeRole::Write));
    // Beside `row = ...`, the name would only be in the way.
    let counts = statement.has("++") || statement.has("--");
    let needs_names = writes.len() > 1 || counts || statement.is_condition() || !statement.has("=");
    let mut phrases = Vec::new();
    for (probe, event) in writes {
        let (Some(name), Some(value)) = (name(probe), shown_in(action, probe, event)) else {
            continue;
        };
        let name = if needs_names { format!("{name} ") } else { String::new() };
        let old = old_value(action, event).map(|old| format!("from {old} ")).unwrap_or_default();
        phrases.push(format!("{name}{old}to {value}"));
    }
    (!phrases.is_empty()).then(|| format!("set {}", phrases.join(", ")))
}

/// What `action` read at the address of `event`, if it went on to write there.
fn old_value(action: &Action<'_>, event: &TraceEvent) -> Option<String> {
    let is_there = |(_, other): &(&Probe, &TraceEvent)| other.bytes() == event.bytes();
    action.saw(ProbeRole::Write).find(is_there)?;
    let (probe, read) = action.saw(ProbeRole::Read).find(is_there)?;
    shown_in(action, probe, read)
}

/// The tokens that give the value which `statement` assigns, returns or tests.
fn value_tokens(statement: &Statement) -> &[String] {
    let tokens = &statement.tokens;
    let sign = tokens.iter().position(|token| token == "=" || token == "return");
    &tokens[sign.map_or(0, |at| at + 1)..]
}

fn is_constant(statement: &Statement) -> bool {
    // `NULL` has become `((void *)0)`.
    let is_name = |token: &String| token.starts_with(|c: char| c.is_alphabetic() || c == '_');
    !value_tokens(statement).iter().any(|token| is_name(token) && token != "void")
}

/// Whether `statement` does no more with what `probe` watches than assign, return or test it.
pub fn is_whole_value(statement: &Statement, probe: &Probe) -> bool {
    value_tokens(statement).concat().replace(' ', "") == probe.text.replace(' ', "")
}

fn printed(run: &Run<'_>, action: &Action<'_>) -> Option<String> {
    let to_stream = run.returned().and_then(|returned| returned.text.as_ref());
    let to_stream = to_stream.map_or(&[][..], |text| &text.0);
    let mut text = Vec::new();
    for moment in &action.moments {
        let output = match moment.event.kind {
            EventKind::PrintToStream => to_stream,
            EventKind::PrintToStdout => &run.recording.stdout,
            _ => continue,
        };
        let range = moment.event.source();
        text.extend(output.get(range.start as usize..range.end as usize)?);
    }
    (!text.is_empty()).then(|| format!("printed {}", string_literal(&text)))
}

/// What the functions that `action` called did to a game whose shape stayed the same.
fn changes_by_callees(run: &Run<'_>, action: &Action<'_>) -> Option<String> {
    let is_own = |name: &String| {
        let callee = run.project.code.definition(name);
        callee.is_some_and(|found| !run.project.is_anothers(run.case.function, &found.file, name))
    };
    let calls = &action.statement.calls;
    if calls.is_empty() || calls.iter().any(is_own) {
        return None;
    }
    let snapshots = &run.recording.snapshots;
    let before = snapshots.get(action.snapshot?)?;
    let after = snapshots.get(action.events(EventKind::Snapshot).next_back()?.value as usize)?;
    if (before.rows.0.len(), before.snakes.len()) != (after.rows.0.len(), after.snakes.len()) {
        return None;
    }
    let is_by_a_write = action.saw(ProbeRole::Write).any(|(_, event)| event.is_in_heap());
    let mut changes = Vec::new();
    for ((part, old), (_, new)) in parts(before).zip(parts(after)) {
        if old != new && !is_by_a_write && !UNSET_WORDS.contains(&new) {
            let name = part.name(run.project.interface);
            changes.push(format!("{name} to {}", part_value(part, new as usize)));
        }
    }
    (!changes.is_empty()).then(|| format!("changed {}", list(changes, MAX_CHANGES)))
}

/// Each cell of `game` and each field of its snakes, with its value.
pub fn parts(game: &GameDump) -> impl Iterator<Item = (GamePart, u32)> {
    let cells = game.rows().enumerate().flat_map(|(row, (cells, _))| {
        let cell = move |(column, &glyph)| (GamePart::Cell { row, column }, u32::from(glyph));
        cells.iter().enumerate().map(cell)
    });
    let fields = game.snakes.iter().enumerate().flat_map(|(number, fields)| {
        let field = move |(field, &value)| (GamePart::SnakeField { number, field }, value);
        fields.iter().enumerate().map(field)
    });
    cells.chain(fields)
}

pub fn part_value(part: GamePart, value: usize) -> String {
    match part {
        GamePart::Cell { .. } => literal(value as u8),
        _ if part.is_truth() => (value != 0).to_string(),
        _ => value.to_string(),
    }
}

/// What a probe watches, unless that came from one of the library's macros.
pub fn name(probe: &Probe) -> Option<String> {
    let name = match &probe.form {
        Form::Call { name } if probe.text.len() > MAX_CALL_CHARACTERS => format!("{name}(...)"),
        _ => probe.text.clone(),
    };
    (name.is_ascii() && !name.contains("__")).then_some(name)
}

/// The same as [`shown`], but without a string that says nothing about this action.
fn shown_in(action: &Action<'_>, probe: &Probe, event: &TraceEvent) -> Option<String> {
    let start =
        if event.value_type == ValueType::Array { event.address } else { event.value as u64 };
    let is_here = |other: &TraceEvent| other.address == start;
    let is_replaced = probe.role == ProbeRole::Read
        && (action.events(EventKind::FgetsBuffer).any(is_here)
            || action.events(EventKind::Copy).any(is_here));
    let is_only_a_block = action.statement.calls_any(&["malloc", "calloc", "realloc"]);
    if event.text.is_some() && (probe.is_followed || is_replaced || is_only_a_block) {
        return None;
    }
    shown(event)
}

/// A value as C has it. An address tells a beginner nothing, so it is not shown.
pub fn shown(event: &TraceEvent) -> Option<String> {
    if let Some(text) = &event.text {
        return text.0.is_ascii().then(|| string_literal(&text.0));
    }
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

/// `text` as it is written in C. A trace has only the start of a long string, so that ends in `...`.
pub fn string_literal(text: &[u8]) -> String {
    const MAX: usize = TraceEvent::MAX_QUOTED - 1;
    let more = if text.len() > MAX { "..." } else { "" };
    format!("\"{}\"{more}", text[..text.len().min(MAX)].escape_ascii())
}
