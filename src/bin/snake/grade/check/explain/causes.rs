//! The mistakes that a trace shows beyond doubt. Each gets its own words and its own help.

use snake::judge::count;

use super::history::Action;
use super::labels;
use super::scene::Scene;
use crate::grade::course::{Function, Part, Returns, Step};
use crate::grade::driver::record::{Access, Target, Why};
use crate::grade::driver::trace::{Event, EventKind, Probe, Role, ValueType};
use crate::grade::driver::unset::UNSET_WORDS;
use crate::grade::finding::{Finding, FindingKind, Subject};
use crate::grade::help::Help;
use crate::memory_error::MemoryErrorKind::{Overflow, Unset};

const POINTER_SIZE: u64 = size_of::<usize>() as u64;
const MAY_GIVE_NULL: &[&str] = &["fopen", "fgets", "strchr", "strrchr", "strstr", "strtok"];
const STRING_WRITERS: &[&str] = &["strcpy", "strcat", "strncat"];
const STRING_READERS: &[&str] =
    &["strlen", "strcpy", "strcat", "strchr", "strcmp", "strdup", "fputs", "fprintf", "printf"];

/// An action, and what to say of it.
type Mark = (usize, String);

/// Rewords `finding` if its cause is known, and returns the marks that show that cause.
pub fn name_the_cause(scene: &Scene<'_>, finding: &mut Finding) -> Vec<Mark> {
    let stopped = finding.place.as_ref().filter(|_| scene.recording.stop.is_some());
    let stopped = stopped.and_then(|place| scene.action_at(place));
    let mut inquiry = Inquiry { scene, finding, marks: Vec::new() };
    if let Some(action) = stopped.map(|index| &scene.history.actions[index]) {
        inquiry.stop(action);
    } else if inquiry.finding.kind == Overflow.into() {
        let holds_pointers = inquiry.finding.subject == Some(Subject::Part(Part::Board));
        inquiry.block_size(holds_pointers.then_some(POINTER_SIZE), None);
    }
    inquiry.dropped_game();
    inquiry.failed_seek();
    inquiry.changed_copy();
    inquiry.marks
}

struct Inquiry<'a> {
    scene: &'a Scene<'a>,
    finding: &'a mut Finding,
    marks: Vec<Mark>,
}

impl<'a> Inquiry<'a> {
    fn reword(&mut self, does: &str) {
        self.finding.message =
            format!("{} {does}", self.scene.project.name(self.scene.case.function));
    }

    fn access(&self) -> Option<&'a Access> {
        match &self.scene.recording.stop.as_ref()?.why {
            Why::Access(access) => Some(access),
            _ => None,
        }
    }

    /// The call was stopped in `action`.
    fn stop(&mut self, action: &Action<'_>) {
        let kind = self.finding.kind;
        if matches!(kind, FindingKind::Hang | FindingKind::Exit) {
            return;
        }
        let is_outside = |(probe, event): &&(&Probe, Event)| {
            let is_item =
                matches!(probe.role, Role::Read | Role::Address) && probe.text.ends_with(']');
            let is_before_a_part =
                event.index < 0 && self.scene.trace.pointer_to(event.array()).is_some();
            let is_past_the_end =
                event.room().is_some_and(|room| event.index >= (room / event.size.max(1)) as i64);
            is_item
                && (is_past_the_end
                    || is_before_a_part
                    || UNSET_WORDS.contains(&(event.index as u32)))
        };
        if let Some((probe, event)) = action.seen.iter().chain(&action.seen_inside).find(is_outside)
        {
            self.bad_index(probe, event);
        } else if kind == Overflow.into() {
            self.overflow(action);
        } else if kind == FindingKind::Null {
            self.bad_pointer(action, "is NULL", |event| event.value == 0);
            self.null_from_library(action);
        } else if kind == Unset.into() {
            self.bad_pointer(action, "was never set", Event::is_unset);
        }
    }

    fn bad_index(&mut self, probe: &Probe, event: &Event) {
        let Scene { project, case, trace, .. } = self.scene;
        let room = event.room().unwrap_or_default();
        let (part, index, fit) =
            (trace.pointer_to(event.array()), event.index, room / event.size.max(1));
        let written = labels::name(probe).and_then(|it| Some(it[..it.rfind('[')?].to_owned()));
        let Some(array) = part.map(|it| it.name(project.interface)).or(written) else { return };
        let given = case.steps.iter().rev().find_map(|step| match step {
            Step::Give(state, _) => Some(state),
            _ => None,
        });
        let columns = |row| Some(given?.rows().nth(row)?.len());
        let limit = match part {
            Some(Part::Board) if given.is_some() => {
                format!("the board has {}", count(fit as usize, "row"))
            }
            Some(Part::Snakes) if given.is_some() && case.function != Function::Initialize => {
                format!("the game has {}", count(fit as usize, "snake"))
            }
            Some(Part::Row(row)) if columns(row).is_some() => {
                format!("that row has {}", count(columns(row).unwrap_or_default(), "column"))
            }
            _ if fit == 0 => {
                format!("that needs {} bytes and its block has {room}", event.size)
            }
            _ => {
                let item = match part {
                    Some(Part::Board) => "row",
                    Some(Part::Snakes) => "snake",
                    _ if event.size == 1 => "character",
                    _ => "item",
                };
                format!("its block has room for {}", count(fit as usize, item))
            }
        };
        let is_write = probe.role == Role::Address && self.access().is_some_and(|it| it.is_write);
        let verb = if is_write {
            "writes"
        } else if probe.role == Role::Read {
            "reads"
        } else {
            "uses"
        };
        if UNSET_WORDS.contains(&(index as u32)) {
            self.finding.help = None;
            return self.reword(&format!("{verb} {array} at an index that was never set"));
        }
        self.reword(&format!("{verb} {array}[{index}], but {limit}"));

        let line = self.finding.place.as_ref().map_or("", |place| place.text());
        let is_just_past = index == fit as i64;
        self.finding.help = match index as i32 {
            -100..0 if index > 0 => Some(Help::UnsignedWraps),
            _ if is_just_past && is_write && line.contains("= '\\0'") => Some(Help::StringSize),
            _ if is_just_past && event.size > 1 && fit > 0 => Some(Help::LastIndex),
            _ => None,
        };
        self.block_size(Some(event.size), Some(room));
    }

    /// An access outside a block, by a struct's field or by the C library.
    fn overflow(&mut self, action: &Action<'_>) {
        let Some(access) = self.access() else { return };
        let block_size = match (access.target, &access.variable) {
            (Target::Heap(block), _) => block.size as u64,
            (_, Some(variable)) => variable.size as u64,
            _ => return,
        };
        let last = action.library.last();
        let room = last.and_then(Event::room).unwrap_or(block_size);
        let statement = action.statement;
        match last.map(|event| (event.kind, event.size)) {
            Some((EventKind::Promise, size)) if size > room => {
                self.reword(&format!("lets fgets fill {size} bytes, but there is room for {room}"));
                self.finding.help = Some(Help::FgetsSize);
                self.block_size(Some(1), Some(block_size));
            }
            Some((EventKind::Copy, size)) if size > room && access.is_write => {
                self.reword(&format!("copies {size} bytes to where there is room for {room}"));
                let lacks_one = size == room + 1 && statement.calls_any(STRING_WRITERS);
                self.finding.help = lacks_one.then_some(Help::StringSize).or(self.finding.help);
                self.block_size(Some(1), Some(block_size));
            }
            _ if !access.is_write
                && statement.calls_any(STRING_READERS)
                && access.size as u64 > block_size =>
            {
                self.finding.help = Some(Help::NoTerminator);
            }
            _ => {
                let is_field = |(probe, event): &&(&Probe, Event)| {
                    probe.role != Role::Write
                        && probe.text.contains("->")
                        && !probe.text.ends_with(']')
                        && event.room() < Some(event.size)
                        && event.size == access.size as u64
                };
                if let Some(name) =
                    action.seen.iter().rfind(is_field).and_then(|it| labels::name(it.0))
                {
                    let verb = if access.is_write { "writes" } else { "reads" };
                    let size = count(block_size as usize, "byte");
                    self.reword(&format!("{verb} {name}, which lies outside its block of {size}"));
                    self.block_size(None, Some(block_size));
                }
            }
        }
    }

    /// Looks at how the block that is too small was asked for. It holds items of `item_size` bytes,
    /// or else structs.
    fn block_size(&mut self, item_size: Option<u64>, block_size: Option<u64>) {
        let origin = self.finding.block_origin.as_ref().and_then(|it| self.scene.action_at(it));
        let Some(origin) = origin else { return };
        // The size may have been worked out on a line of its own.
        let actions = &self.scene.history.actions;
        let is_a_size = |&it: &usize| actions[it].statement.calls.is_empty();
        let mut candidates = [origin]
            .into_iter()
            .chain(actions[origin].causes.iter().map(|&(it, _)| it).filter(is_a_size));
        let Some(origin) = candidates.find(|&it| actions[it].event(Role::Size).is_some()) else {
            return;
        };
        let sizes = Vec::from_iter(actions[origin].with_role(Role::Size));
        let of_pointer = sizes.iter().find(|(_, event)| event.value_type == ValueType::Pointer);
        // Too many bytes for each character cannot be why there are too few.
        let is_harmless = item_size == Some(1) && block_size != Some(POINTER_SIZE);
        if item_size.is_some_and(|size| sizes.iter().any(|(_, event)| event.size == size)) {
            return;
        }
        let (sizeof, help, what) = match of_pointer {
            Some(sizeof) if !is_harmless => (sizeof, Help::PointerSize, ", the size of a pointer"),
            _ => match sizes[..] {
                [ref sizeof] if item_size > Some(sizeof.1.size) => (sizeof, Help::BlockSize, ""),
                _ => return,
            },
        };
        let name = labels::name(sizeof.0).unwrap_or_else(|| "sizeof".to_owned());
        self.marks.push((origin, format!("{name} is {}{what}", sizeof.1.size)));
        self.finding.help = Some(help);
    }

    /// Names the pointer that `action` read last, of those that are bad.
    fn bad_pointer(&mut self, action: &Action<'_>, state: &str, is_bad: fn(&Event) -> bool) {
        let last_bad = |seen: &[(&Probe, Event)]| {
            let is_bad_read = |(probe, event): &&(&Probe, Event)| {
                probe.role == Role::Read && event.value_type == ValueType::Pointer && is_bad(event)
            };
            seen.iter()
                .rfind(is_bad_read)
                .and_then(|(it, event)| Some((labels::name(it)?, event.address)))
        };
        let Some((name, address)) =
            last_bad(&action.seen).or_else(|| last_bad(&action.seen_inside))
        else {
            return;
        };
        self.reword(&format!("uses {name}, which {state}"));
        let sets_a_namesake = |other: &Action<'_>| {
            let is_beside = other.statement.function == action.statement.function
                && !name.contains(['[', '>', '.', '*']);
            is_beside
                && other
                    .with_role(Role::Write)
                    .any(|(it, event)| it.text == name && event.address != address)
        };
        if let Some(other) = self.scene.history.actions.iter().rposition(sets_a_namesake) {
            self.marks.push((other, format!("this set another variable, also named {name}")));
            self.finding.help = Some(Help::Shadowed);
        }
    }

    fn null_from_library(&mut self, action: &Action<'_>) {
        let actions = &self.scene.history.actions;
        let gave_null = |action: &Action<'_>| {
            action.with_role(Role::Result).any(|(probe, event)| {
                event.value == 0 && MAY_GIVE_NULL.iter().any(|name| probe.text.starts_with(name))
            })
        };
        if gave_null(action) || action.causes.iter().any(|&(source, _)| gave_null(&actions[source]))
        {
            self.finding.help = Some(Help::NullSource);
        }
    }

    /// A function made a game, and its caller did not take it.
    fn dropped_game(&mut self) {
        let Scene { project, history, .. } = self.scene;
        let dropped = history.actions.iter().rposition(|action| {
            let called = action.statement.calls.first().and_then(|it| project.interface.named(it));
            action.statement.drops_result
                && called.is_some_and(|it| it.returns() == Returns::NewGame)
        });
        if let Some(action) = dropped {
            self.marks.push((action, "the game that this returned was not kept".to_owned()));
            self.finding.help = Some(Help::DroppedResult);
        }
    }

    /// A snake's field was set in a local struct, and never in the game's own.
    fn changed_copy(&mut self) {
        let Scene { project, trace, history, .. } = self.scene;
        let Some(Subject::Part(part @ Part::SnakeField { .. })) = self.finding.subject else {
            return;
        };
        let name = part.name(project.interface);
        let field = name.find('.').map_or("", |dot| &name[dot..]);
        let sets_a_local = |action: &Action<'_>| {
            action
                .with_role(Role::Write)
                .any(|(it, event)| it.text.ends_with(field) && !event.is_in_heap())
        };
        if trace.bytes_of(part).is_some_and(|bytes| history.writer(&bytes).is_none())
            && let Some(action) = history.actions.iter().rposition(sets_a_local)
        {
            self.marks.push((action, "this set the field of a local struct".to_owned()));
            self.finding.help = Some(Help::StructCopy);
        }
    }

    fn failed_seek(&mut self) {
        let has_failed =
            |it: &Action<'_>| it.library.iter().any(|it| it.kind == EventKind::FailedSeek);
        if let Some(action) = self.scene.history.actions.iter().position(has_failed) {
            self.marks.push((action, "this failed, because the stream is a pipe".to_owned()));
            self.finding.help = Some(Help::PipeCannotSeek);
        }
    }
}
