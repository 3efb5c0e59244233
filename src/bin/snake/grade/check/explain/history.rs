//! A trace as a list of actions, each with the earlier actions that it depended on.

use std::collections::HashMap;
use std::ops::Range;

use rangemap::RangeMap;

use crate::grade::driver::trace::{
    EventKind, Outline, Probe, ProbeRole, Statement, StatementKind, Trace, TraceEvent, ValueType,
};

/// A probe, and what it saw.
pub type Sighting<'a> = (&'a Probe, TraceEvent);

/// One run of one statement. It includes all that happens in the functions which it calls, unless
/// those are the student's own additions.
pub struct Action<'a> {
    /// Its statement's index in the outline.
    pub id: usize,
    pub statement: &'a Statement,
    /// What its own probes saw, and what those of the functions that it called saw.
    pub seen: Vec<Sighting<'a>>,
    pub seen_inside: Vec<Sighting<'a>>,
    /// What the C library did for it.
    pub library: Vec<TraceEvent>,
    pub causes: Vec<(usize, Link)>,
}

/// How one action depends on an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// That one made a value which this one used.
    Value,
    Pointer,
    /// It passed on a value that was never set, or wrote right beside one.
    UnsetValue,
    /// It is the decision, or the call, that let this one run.
    Guard,
    /// It is a decision that passed over a write to a variable which this one used.
    Skipped,
}

impl<'a> Action<'a> {
    pub fn with_role(&self, role: ProbeRole) -> impl DoubleEndedIterator<Item = &Sighting<'a>> {
        self.seen.iter().filter(move |(probe, _)| probe.role == role)
    }

    pub fn event(&self, role: ProbeRole) -> Option<&TraceEvent> {
        self.with_role(role).next_back().map(|(_, event)| event)
    }
}

#[derive(Default)]
pub struct History<'a> {
    pub actions: Vec<Action<'a>>,
    /// Each action whose write to the heap was replaced before anything had read it, with the one
    /// that replaced it.
    pub overwritten: Vec<(usize, usize)>,
    /// The writer of each place in the heap that has not been read since.
    unread: HashMap<u64, usize>,
    /// For each variable or field, the decisions that guard a write to it.
    guards: HashMap<&'a str, Vec<usize>>,
    /// The latest action of the judged function itself.
    pub last_outermost: Option<usize>,
    /// For each byte, the action that wrote it last.
    writers: RangeMap<u64, usize>,
    /// The calls that have not returned, the outermost first.
    frames: Vec<CallFrame>,
    /// The frame of the call whose statements get no actions, while one is running.
    foreign_frame: Option<u64>,
}

struct CallFrame {
    address: u64,
    caller: Option<usize>,
    current: usize,
    /// The latest action of each statement.
    latest: HashMap<usize, usize>,
}

impl<'a> History<'a> {
    /// `is_own` tells whether a statement is one that may be marked.
    pub fn of(trace: &Trace, outline: &'a Outline, is_own: impl Fn(&Statement) -> bool) -> Self {
        let is_own = Vec::from_iter(outline.statements.iter().map(is_own));
        let mut history = Self::default();
        for probe in outline.probes.iter().filter(|probe| probe.role == ProbeRole::Write) {
            let guard_of = |id: &usize| outline.statements[*id].guard;
            let guards = std::iter::successors(guard_of(&probe.statement), guard_of);
            history.guards.entry(&probe.text).or_default().extend(guards);
        }
        for &event in &trace.events {
            if event.kind != EventKind::Probe {
                history.add_library_event(event);
            } else if let Some(probe) = outline.probes.get(event.probe) {
                let statement = &outline.statements[probe.statement];
                history.add(statement, probe, event, is_own[probe.statement]);
            }
        }
        history
    }

    /// The action that wrote any of `bytes` last.
    pub fn writer(&self, bytes: &Range<u64>) -> Option<usize> {
        self.writers.overlapping(bytes).map(|(_, &action)| action).max()
    }

    /// The actions that wrote right before and after `bytes`.
    pub fn neighbours(&self, bytes: &Range<u64>) -> impl Iterator<Item = usize> + use<> {
        let size = bytes.end - bytes.start;
        let sides = [
            bytes.start.saturating_sub(size)..bytes.start,
            bytes.end..bytes.end.saturating_add(size),
        ];
        sides.map(|side| self.writer(&side)).into_iter().flatten()
    }

    /// The decisions since `writer` that passed over a write to a place whose name `is_it`.
    pub fn skips(&self, is_it: impl Fn(&str) -> bool, writer: Option<usize>) -> Vec<usize> {
        let guards = self.guards.iter().filter(|(name, _)| is_it(name)).flat_map(|(_, it)| it);
        let latest = guards.filter_map(|guard| self.frames.last()?.latest.get(guard).copied());
        let mut skips = Vec::from_iter(latest.filter(|&decision| Some(decision) > writer));
        skips.sort_unstable();
        skips
    }

    fn add(&mut self, statement: &'a Statement, probe: &'a Probe, event: TraceEvent, is_own: bool) {
        let is_start = probe.role == ProbeRole::Start;
        let is_call = is_start && statement.kind == StatementKind::Entry;
        let has_returned = |frame: u64| frame < event.frame || is_call && frame == event.frame;
        while let Some(frame) = self.frames.pop_if(|frame| has_returned(frame.address)) {
            let is_return = self.actions[frame.current].statement.kind == StatementKind::Return;
            if let Some(caller) = frame.caller.filter(|_| is_return) {
                self.actions[caller].causes.push((frame.current, Link::Value));
            }
        }
        self.foreign_frame = self.foreign_frame.filter(|&frame| !has_returned(frame));
        if !is_own && self.foreign_frame.is_none() {
            self.foreign_frame = Some(event.frame);
        }
        let is_in_frame = self.frames.last().is_some_and(|frame| frame.address == event.frame);
        // A trace that has lost its start may begin in the middle of a statement.
        if self.foreign_frame.is_none() && (is_start || !is_in_frame) {
            self.start(probe.statement, statement, event.frame);
        }
        let Some(current) = self.frames.last().map(|frame| frame.current) else { return };
        match probe.role {
            ProbeRole::Read if event.value_type != ValueType::Array => {
                self.read(current, probe, event)
            }
            ProbeRole::Write | ProbeRole::Declare => {
                if event.is_in_heap() {
                    self.overwritten
                        .extend(self.unread.insert(event.address, current).zip(Some(current)));
                }
                self.write(current, event.bytes());
            }
            _ => {}
        }
        let action = &mut self.actions[current];
        let seen =
            if self.foreign_frame.is_none() { &mut action.seen } else { &mut action.seen_inside };
        seen.push((probe, event));
    }

    fn start(&mut self, id: usize, statement: &'a Statement, address: u64) {
        let (new, previous) = (self.actions.len(), self.frames.last().map(|frame| frame.current));
        let is_label = matches!(statement.kind, StatementKind::Case { .. });
        // A label that is only fallen through decides nothing.
        if is_label && previous.map(|it| self.actions[it].id) != statement.guard {
            return;
        }
        let mut frame = self.frames.pop_if(|frame| frame.address == address).unwrap_or_else(|| {
            CallFrame { address, caller: previous, current: new, latest: HashMap::new() }
        });
        let guard = statement.guard.and_then(|guard| frame.latest.get(&guard).copied());
        let guard = guard.or(frame.caller);
        // From here on, the label that was chosen stands for its switch.
        frame.latest.insert(statement.guard.filter(|_| is_label).unwrap_or(id), new);
        frame.current = new;
        if self.frames.is_empty() {
            self.last_outermost = Some(new);
        }
        // The call that starts a function also gives the parameters their values.
        let link = if statement.kind == StatementKind::Entry { Link::Value } else { Link::Guard };
        let causes = Vec::from_iter(guard.zip(Some(link)));
        let (seen, seen_inside, library) = Default::default();
        self.actions.push(Action { id, statement, seen, seen_inside, library, causes });
        self.frames.push(frame);
    }

    fn add_library_event(&mut self, event: TraceEvent) {
        let Some(current) = self.frames.last().map(|frame| frame.current) else { return };
        let source = event.source();
        match event.kind {
            EventKind::Copy => {
                self.link(current, &source, Link::Value);
                self.write(current, event.bytes());
            }
            // Whoever wrote a byte is still its writer after `realloc` has moved it.
            EventKind::Move => {
                let moved = |at: u64| {
                    event.address.saturating_add(at.clamp(source.start, source.end) - source.start)
                };
                let written = self.writers.overlapping(&source);
                let written = written.map(|(at, &action)| (moved(at.start)..moved(at.end), action));
                for (bytes, action) in Vec::from_iter(written) {
                    self.write(action, bytes);
                }
            }
            _ => {}
        }
        self.actions[current].library.push(event);
    }

    fn read(&mut self, reader: usize, probe: &Probe, event: TraceEvent) {
        let (bytes, writer) = (event.bytes(), self.writer(&event.bytes()));
        self.unread.remove(&event.address);
        let is_for_realloc = self.actions[reader].statement.calls_any(&["realloc"]);
        let is_block = event.points_into_heap || is_for_realloc;
        let link = match event.value_type {
            _ if event.is_unset() => Link::UnsetValue,
            ValueType::Pointer if is_block => Link::Pointer,
            _ => Link::Value,
        };
        self.link(reader, &bytes, link);
        let mut others = Vec::new();
        if link == Link::UnsetValue && writer.is_none() {
            others.extend(self.neighbours(&bytes).map(|it| (it, link)));
        }
        if self.foreign_frame.is_none() && link != Link::Pointer {
            let skips = self.skips(|name| name == probe.text, writer).into_iter();
            others.extend(skips.filter(|&it| it != reader).map(|it| (it, Link::Skipped)));
        }
        self.actions[reader].causes.extend(others);
    }

    fn link(&mut self, reader: usize, bytes: &Range<u64>, link: Link) {
        let writers = self.writers.overlapping(bytes).map(|(_, &writer)| (writer, link));
        self.actions[reader].causes.extend(writers.filter(|&(writer, _)| writer != reader));
    }

    fn write(&mut self, writer: usize, bytes: Range<u64>) {
        if !bytes.is_empty() {
            self.writers.insert(bytes, writer);
        }
    }
}
