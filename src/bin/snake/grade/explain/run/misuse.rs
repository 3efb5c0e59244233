//! What exactly a statement did wrong with memory, where the sanitizer knows only an address.

use snake::judge::count;

use super::{Action, Moment, Run, labels};
use crate::grade::bug::{Bug, BugKind, Symptom};
use crate::grade::course::{CaseStep, Function, GamePart};
use crate::grade::driver::record::{Access, PointerTarget, UNSET_WORDS, Why};
use crate::grade::driver::trace::{EventKind, Form, ProbeRole, TraceEvent, ValueType};
use crate::memory_error::MemoryErrorKind::{Overflow, Unset};

pub enum Misuse<'a> {
    /// `item` lies outside `array`, or its index was never set.
    Index {
        verb: &'static str,
        array: String,
        item: &'a TraceEvent,
    },
    FgetsSize {
        size: u64,
        room: u64,
    },
    Copy {
        size: u64,
        room: u64,
    },
    Field {
        verb: &'static str,
        name: String,
        block_size: u64,
    },
    /// The pointer is NULL, or was never set.
    Pointer {
        name: String,
        read: Moment<'a>,
    },
}

/// How many items of an array fit in its block.
pub fn capacity(item: &TraceEvent) -> Option<i64> {
    Some((item.room()? / item.size.max(1)) as i64)
}

pub fn has_unset_index(item: &TraceEvent) -> bool {
    UNSET_WORDS.contains(&(item.index as u32))
}

impl<'a> Misuse<'a> {
    pub fn of(run: &Run<'a>, bug: &Bug) -> Option<Self> {
        let stopped = run.stopped(bug)?;
        let index = || Self::index(run, stopped);
        match bug.kind() {
            BugKind::Hang | BugKind::Exit => None,
            BugKind::Memory(Overflow) => index().or_else(|| Self::overflow(run, stopped)),
            BugKind::Null => index().or_else(|| Self::pointer(stopped, |event| event.value == 0)),
            BugKind::Memory(Unset) => {
                index().or_else(|| Self::pointer(stopped, TraceEvent::is_unset))
            }
            _ => index(),
        }
    }

    /// The first index that is out of range.
    fn index(run: &Run<'a>, stopped: &Action<'a>) -> Option<Self> {
        stopped.moments.iter().find_map(|&Moment { probe, event: item, .. }| {
            let probe = probe.filter(|probe| probe.role != ProbeRole::Write)?;
            let array = probe.array()?;
            let part = run.trace.pointer_to(item.array());
            let is_before = item.index < 0 && part.is_some();
            let is_past = capacity(item).is_some_and(|capacity| item.index >= capacity);
            if !is_before && !is_past && !has_unset_index(item) {
                return None;
            }
            let verb = match (probe.role, access(run)) {
                (ProbeRole::Read, _) => "reads",
                (_, Some(Access { is_write: true, .. })) => "writes",
                _ => "uses",
            };
            let array =
                part.map_or_else(|| array.to_owned(), |part| part.name(run.project.interface));
            Some(Self::Index { verb, array, item })
        })
    }

    /// An access outside a block, by the C library or through a struct's field.
    fn overflow(run: &Run<'a>, stopped: &Action<'a>) -> Option<Self> {
        let access = access(run)?;
        let block_size = match (access.target, &access.variable) {
            (PointerTarget::Heap(block), _) => block.size as u64,
            (_, variable) => variable.as_ref()?.size as u64,
        };
        let last = stopped.moments.last()?.event;
        // A pointer that is already outside its block has no room to speak of.
        let room = last.room().or(access.variable.as_ref().map(|_| block_size));
        let (size, room) = (last.size, room.unwrap_or(u64::MAX));
        if last.kind == EventKind::FgetsBuffer && size > room {
            return Some(Self::FgetsSize { size, room });
        } else if last.kind == EventKind::Copy && size > room && access.is_write {
            return Some(Self::Copy { size, room });
        }
        let is_the_field = |Moment { probe, event: field, .. }: &&Moment<'_>| {
            probe.is_some_and(|probe| matches!(probe.form, Form::Field { .. }))
                && field.size == access.size as u64
                && field.room() < Some(field.size)
        };
        let name = labels::name(stopped.moments.iter().rfind(is_the_field)?.probe?)?;
        let verb = if access.is_write { "writes" } else { "reads" };
        access.variable.is_none().then_some(Self::Field { verb, name, block_size })
    }

    /// The last pointer that was read and `is_bad`, by the student's own name for it if it has one.
    fn pointer(stopped: &Action<'a>, is_bad: fn(&TraceEvent) -> bool) -> Option<Self> {
        let bad = stopped.moments.iter().filter(|moment| {
            let is_pointer = moment.event.value_type == ValueType::Pointer;
            moment.has_role(ProbeRole::Read) && is_pointer && is_bad(moment.event)
        });
        let last = *bad.clone().next_back()?;
        let mut own = bad.filter(|moment| !moment.is_inside);
        let read = match (own.next_back(), own.next()) {
            (Some(only), None) => *only,
            _ => last,
        };
        Some(Self::Pointer { name: labels::name(read.probe?)?, read })
    }

    /// What follows the function's name in a sentence.
    pub fn words(&self, run: &Run<'_>) -> Option<String> {
        // Of a variable, only the whole size is known.
        let is_variable = access(run).is_some_and(|access| access.variable.is_some());
        let at_most = if is_variable { "at most " } else { "" };
        Some(match self {
            Self::Index { verb, array, item } if has_unset_index(item) => {
                format!("{verb} {array} at an index that was never set")
            }
            Self::Index { verb, array, item } => {
                format!("{verb} {array}[{}], but {}", item.index, limit(run, item)?)
            }
            Self::FgetsSize { size, room } => {
                format!("lets fgets fill {size} bytes, but there is room for {at_most}{room}")
            }
            Self::Copy { size, room } => {
                format!("copies {size} bytes to where there is room for {at_most}{room}")
            }
            Self::Field { verb, name, block_size } => {
                let size = count(*block_size as usize, "byte");
                format!("{verb} {name}, which lies outside its block of {size}")
            }
            Self::Pointer { name, read } => {
                let uses = if read.is_inside { "calls a function that uses" } else { "uses" };
                match read.event.value {
                    0 => format!("{uses} {name}, which is NULL"),
                    _ => format!("{uses} {name}, which was never set and points at no memory"),
                }
            }
        })
    }
}

fn access<'a>(run: &Run<'a>) -> Option<&'a Access> {
    if let Symptom::Stopped(Why::Access(access)) = run.symptom { Some(access) } else { None }
}

/// How much there is of the array that `item` is outside of.
fn limit(run: &Run<'_>, item: &TraceEvent) -> Option<String> {
    let given = run.case.steps.iter().rev().find_map(|step| match step {
        CaseStep::Give(state, _) => Some(state),
        _ => None,
    });
    let part = run.trace.pointer_to(item.array());
    let (room, capacity) = (item.room()?, capacity(item)? as usize);
    let noun = match part {
        Some(GamePart::Board) => "row",
        Some(GamePart::Snakes) => "snake",
        _ if item.size == 1 => "character",
        _ => "item",
    };
    Some(match (part, given) {
        (Some(GamePart::Board), Some(_)) => format!("the board has {}", count(capacity, noun)),
        (Some(GamePart::Snakes), Some(_)) if run.case.function != Function::Initialize => {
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
