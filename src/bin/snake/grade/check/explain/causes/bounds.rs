//! Putting an access outside a block in the game's words, and finding why the block is too small.

use snake::judge::count;

use super::cause::Cause;
use crate::grade::check::explain::history::{Action, Sighting};
use crate::grade::check::explain::labels;
use crate::grade::check::explain::scene::Scene;
use crate::grade::course::{CaseStep, Function, GamePart};
use crate::grade::driver::record::{Access, PointerTarget, UNSET_WORDS, Why};
use crate::grade::driver::trace::{EventKind, ProbeRole, TraceEvent, ValueType};
use crate::grade::finding::{Finding, Subject};
use crate::grade::help::Help;

const POINTER_SIZE: u64 = size_of::<usize>() as u64;
const STRING_WRITERS: &[&str] = &["strcpy", "strcat", "strncat"];
const STRING_READERS: &[&str] =
    &["strlen", "strcpy", "strcat", "strchr", "strcmp", "strdup", "fputs", "fprintf", "printf"];

fn access<'a>(scene: &Scene<'a>) -> Option<&'a Access> {
    if let Why::Access(access) = &scene.recording.stop.as_ref()?.why { Some(access) } else { None }
}

/// How many items of an array fit in its block.
fn capacity(item: &TraceEvent) -> Option<i64> {
    Some((item.room()? / item.size.max(1)) as i64)
}

/// The first index that is out of range, of those that the `stopped` action used.
pub fn bad_index(scene: &Scene<'_>, finding: &Finding, stopped: &Action<'_>) -> Option<Cause> {
    let is_unset = |item: &TraceEvent| UNSET_WORDS.contains(&(item.index as u32));
    let is_outside = |(probe, item): &&Sighting<'_>| {
        let is_item =
            matches!(probe.role, ProbeRole::Read | ProbeRole::Address) && probe.text.ends_with(']');
        let is_before = item.index < 0 && scene.trace.pointer_to(item.array()).is_some();
        let is_past = capacity(item).is_some_and(|capacity| item.index >= capacity);
        is_item && (is_before || is_past || is_unset(item))
    };
    let (probe, item) = stopped.seen.iter().chain(&stopped.seen_inside).find(is_outside)?;
    let part = scene.trace.pointer_to(item.array());
    let as_written = || labels::name(probe)?.rsplit_once('[').map(|(array, _)| array.to_owned());
    let array = part.map(|it| it.name(scene.project.interface)).or_else(as_written)?;
    let is_write = probe.role == ProbeRole::Address && access(scene).is_some_and(|it| it.is_write);
    let verb = match probe.role {
        ProbeRole::Read => "reads",
        _ if is_write => "writes",
        _ => "uses",
    };
    if is_unset(item) {
        return Some(Cause::does(format!("{verb} {array} at an index that was never set"), None));
    }
    let is_just_past = Some(item.index) == capacity(item);
    let ends_a_string = is_write && finding.place.as_ref()?.text().contains("= '\\0'");
    let help = match item.index as i32 {
        -100..=-1 if item.index > 0 => Some(Help::UnsignedWraps),
        _ if is_just_past && ends_a_string => Some(Help::StringSize),
        1.. if is_just_past && item.size > 1 => Some(Help::LastIndex),
        _ => None,
    };
    let does = format!("{verb} {array}[{}], but {}", item.index, limit(scene, part, item)?);
    Some(Cause::does(does, help).because_of(wrong_sizeof(
        scene,
        finding,
        Some(item.size),
        item.room(),
    )))
}

/// How much there is of the array that `item` is outside of. That array is `part` of the game.
fn limit(scene: &Scene<'_>, part: Option<GamePart>, item: &TraceEvent) -> Option<String> {
    let given = scene.case.steps.iter().rev().find_map(|step| match step {
        CaseStep::Give(state, _) => Some(state),
        _ => None,
    });
    let (room, capacity) = (item.room()?, capacity(item)? as usize);
    let noun = match part {
        Some(GamePart::Board) => "row",
        Some(GamePart::Snakes) => "snake",
        _ if item.size == 1 => "character",
        _ => "item",
    };
    Some(match (part, given) {
        (Some(GamePart::Board), Some(_)) => format!("the board has {}", count(capacity, noun)),
        (Some(GamePart::Snakes), Some(_)) if scene.case.function != Function::Initialize => {
            format!("the game has {}", count(capacity, noun))
        }
        (Some(GamePart::Row(row)), Some(game)) => {
            format!("that row has {}", count(game.rows().nth(row)?.len(), "column"))
        }
        _ if capacity == 0 => {
            format!("that needs {} and its block has {room}", count(item.size as usize, "byte"))
        }
        _ => format!("its block has room for {}", count(capacity, noun)),
    })
}

/// An access outside a block, by the C library or through a struct's field.
pub fn overflow(scene: &Scene<'_>, finding: &Finding, stopped: &Action<'_>) -> Option<Cause> {
    let access = access(scene)?;
    let block_size = match (access.target, &access.variable) {
        (PointerTarget::Heap(block), _) => block.size as u64,
        (_, variable) => variable.as_ref()?.size as u64,
    };
    let last = stopped.library.last();
    let room = last.and_then(TraceEvent::room).unwrap_or(block_size);
    let (cause, item_size) = match last.map(|event| (event.kind, event.size)) {
        Some((EventKind::FgetsBuffer, size)) if size > room => {
            let does = format!("lets fgets fill {size} bytes, but there is room for {room}");
            (Cause::does(does, Some(Help::FgetsSize)), Some(1))
        }
        Some((EventKind::Copy, size)) if size > room && access.is_write => {
            let lacks_one = size == room + 1 && stopped.statement.calls_any(STRING_WRITERS);
            let does = format!("copies {size} bytes to where there is room for {room}");
            (Cause::does(does, lacks_one.then_some(Help::StringSize)), Some(1))
        }
        _ if !access.is_write && stopped.statement.calls_any(STRING_READERS) => {
            let runs_off = access.size as u64 > block_size;
            return runs_off.then(|| Cause { help: Some(Help::NoTerminator), ..Cause::default() });
        }
        _ => {
            let is_the_field = |(probe, field): &&Sighting<'_>| {
                let is_field = probe.text.contains("->") && !probe.text.ends_with(']');
                is_field && field.size == access.size as u64 && field.room() < Some(field.size)
            };
            let name = labels::name(stopped.seen.iter().rfind(is_the_field)?.0)?;
            let verb = if access.is_write { "writes" } else { "reads" };
            let size = count(block_size as usize, "byte");
            (
                Cause::does(format!("{verb} {name}, which lies outside its block of {size}"), None),
                None,
            )
        }
    };
    Some(cause.because_of(wrong_sizeof(scene, finding, item_size, Some(block_size))))
}

/// For a call that returned, and left a part of the game in a block that is too small.
pub fn small_block(scene: &Scene<'_>, finding: &Finding) -> Option<Cause> {
    let holds_pointers = finding.subject == Some(Subject::Part(GamePart::Board));
    wrong_sizeof(scene, finding, holds_pointers.then_some(POINTER_SIZE), None)
}

/// Looks at how the finding's block was asked for. It holds items of `item_size` bytes, or else
/// structs.
fn wrong_sizeof(
    scene: &Scene<'_>,
    finding: &Finding,
    item_size: Option<u64>,
    block_size: Option<u64>,
) -> Option<Cause> {
    let (actions, origin) =
        (&scene.history.actions, scene.action_at(finding.block_origin.as_ref()?)?);
    // The size may have been worked out on a line of its own.
    let sources = actions[origin].causes.iter().map(|&(source, _)| source);
    let sums = sources.filter(|&source| actions[source].statement.calls.is_empty());
    let action = [origin]
        .into_iter()
        .chain(sums)
        .find(|&it| actions[it].event(ProbeRole::Size).is_some())?;
    let [(probe, sizeof)] = Vec::from_iter(actions[action].with_role(ProbeRole::Size))[..] else {
        return None;
    };
    // Too many bytes for each character cannot be why there are too few.
    let is_generous = item_size == Some(1) && block_size != Some(POINTER_SIZE);
    let (help, what) = match sizeof.value_type {
        _ if item_size == Some(sizeof.size) || is_generous => return None,
        ValueType::Pointer => (Help::PointerSize, ", the size of a pointer"),
        _ if item_size > Some(sizeof.size) => (Help::BlockSize, ""),
        _ => return None,
    };
    Some(Cause::shown_by(
        action,
        format!("{} is {}{what}", labels::name(probe)?, sizeof.size),
        help,
    ))
}
