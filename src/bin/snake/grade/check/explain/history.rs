//! A trace as a list of actions, each with the earlier actions that it depended on.

use std::collections::HashMap;
use std::ops::Range;

use rangemap::RangeMap;

use crate::grade::driver::trace::{
    Event, EventKind, Outline, Probe, Role, Statement, StatementKind, Trace, ValueType,
};

/// One run of one statement. It includes all that happens in the functions which it calls, unless
/// those are the student's own additions.
pub struct Action<'a> {
    /// Its statement's index in the outline.
    pub id: usize,
    pub statement: &'a Statement,
    /// What its own probes saw, and what those of the functions that it called saw.
    pub seen: Vec<(&'a Probe, Event)>,
    pub seen_inside: Vec<(&'a Probe, Event)>,
    /// What the C library did for it.
    pub library: Vec<Event>,
    /// The actions that made the values which it used.
    pub sources: Vec<usize>,
    /// The decision, or the call, that let it run.
    pub guard: Option<usize>,
}

impl<'a> Action<'a> {
    pub fn with_role(&self, role: Role) -> impl DoubleEndedIterator<Item = &(&'a Probe, Event)> {
        self.seen.iter().filter(move |(probe, _)| probe.role == role)
    }

    pub fn event(&self, role: Role) -> Option<&Event> {
        self.with_role(role).next_back().map(|(_, event)| event)
    }
}

pub struct History<'a> {
    pub actions: Vec<Action<'a>>,
    /// The latest action of the judged function itself.
    pub last_outermost: Option<usize>,
    /// For each byte, the action that wrote it last.
    writers: RangeMap<u64, usize>,
    /// The calls that have not returned, the outermost first.
    frames: Vec<Frame>,
    /// The frame of the call whose statements get no actions, while one is running.
    foreign_frame: Option<u64>,
}

struct Frame {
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
        let (actions, last_outermost, writers, frames, foreign_frame) = Default::default();
        let mut history = Self { actions, last_outermost, writers, frames, foreign_frame };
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

    fn add(&mut self, statement: &'a Statement, probe: &'a Probe, event: Event, is_own: bool) {
        let is_start = probe.role == Role::Start;
        let is_call = is_start && statement.kind == StatementKind::Entry;
        let has_returned = |frame: u64| frame < event.frame || is_call && frame == event.frame;
        while let Some(frame) = self.frames.pop_if(|frame| has_returned(frame.address)) {
            let is_return = self.actions[frame.current].statement.kind == StatementKind::Return;
            if let Some(caller) = frame.caller.filter(|_| is_return) {
                self.actions[caller].sources.push(frame.current);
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
            Role::Read if event.value_type != ValueType::Array => self.read(current, event.bytes()),
            Role::Write | Role::Declare => self.write(current, event.bytes()),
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
            Frame { address, caller: previous, current: new, latest: HashMap::new() }
        });
        let guard = statement.guard.and_then(|guard| frame.latest.get(&guard).copied());
        let guard = guard.or(frame.caller);
        // From here on, the label that was chosen stands for its switch.
        frame.latest.insert(statement.guard.filter(|_| is_label).unwrap_or(id), new);
        frame.current = new;
        if self.frames.is_empty() {
            self.last_outermost = Some(new);
        }
        let sources = Vec::from_iter(guard.filter(|_| statement.kind == StatementKind::Entry));
        let (seen, seen_inside, library) = Default::default();
        self.actions.push(Action { id, statement, seen, seen_inside, library, sources, guard });
        self.frames.push(frame);
    }

    fn add_library_event(&mut self, event: Event) {
        let Some(current) = self.frames.last().map(|frame| frame.current) else { return };
        let source = Event { address: event.value as u64, ..event }.bytes();
        match event.kind {
            EventKind::Copy => {
                self.read(current, source);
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

    fn read(&mut self, reader: usize, bytes: Range<u64>) {
        let writers = self.writers.overlapping(&bytes).map(|(_, &writer)| writer);
        self.actions[reader].sources.extend(writers.filter(|&writer| writer != reader));
    }

    fn write(&mut self, writer: usize, bytes: Range<u64>) {
        if !bytes.is_empty() {
            self.writers.insert(bytes, writer);
        }
    }
}
