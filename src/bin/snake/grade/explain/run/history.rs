//! A trace as a list of actions, each with its events and the turn of the loop that it ran in.

use std::ops::Range;

use crate::grade::driver::trace::{
    EventKind, Outline, Probe, ProbeRole, Statement, StatementKind, Trace, TraceEvent,
};
use crate::grade::source::Place;

/// One event, and the action that it belongs to.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub action: usize,
    pub event: &'a TraceEvent,
    /// `None` for what the driver saw, such as a call of `malloc`.
    pub probe: Option<&'a Probe>,
    /// Whether it happened in a function that the action called.
    pub is_inside: bool,
}

/// One run of one statement. It includes all that happens in the functions which it calls, unless
/// those are the student's own additions.
pub struct Action<'a> {
    pub index: usize,
    /// Its statement's index in the outline.
    pub id: usize,
    pub statement: &'a Statement,
    pub moments: Vec<Moment<'a>>,
    /// The first action of the call that it is a part of.
    pub call: usize,
    /// The innermost turn that it runs in, which may be of a caller's loop.
    pub turn: Option<Turn>,
    /// The index of the game's latest snapshot before it.
    pub snapshot: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    /// An index into [`History::loops`].
    pub of: usize,
    /// Counted from 1. The test that ends a loop has the number after the last turn's.
    pub number: usize,
}

/// One run of a loop, from its start to its end.
pub struct LoopRun {
    /// Its number in the outline.
    number: usize,
    pub line: usize,
    pub turns: usize,
    outer: Option<Turn>,
}

#[derive(Default)]
pub struct History<'a> {
    pub actions: Vec<Action<'a>>,
    /// All the actions' moments, in the order of time.
    pub moments: Vec<Moment<'a>>,
    pub loops: Vec<LoopRun>,
    pub latest_snapshot: Option<usize>,
    /// The calls that have not returned, the outermost first.
    frames: Vec<Frame>,
    /// The frame of the call whose statements get no actions, while one is running.
    foreign_frame: Option<u64>,
}

struct Frame {
    address: u64,
    first: usize,
    current: usize,
    callers_turn: Option<Turn>,
    /// The loops that are running in it, as indices into [`History::loops`].
    loops: Vec<usize>,
}

impl Moment<'_> {
    pub fn has_role(&self, role: ProbeRole) -> bool {
        self.probe.is_some_and(|probe| probe.role == role)
    }
}

impl<'a> Action<'a> {
    /// What the statement's own probes with this `role` saw.
    pub fn saw(
        &self,
        role: ProbeRole,
    ) -> impl DoubleEndedIterator<Item = (&'a Probe, &'a TraceEvent)> {
        let own = self.moments.iter().filter(move |one| !one.is_inside && one.has_role(role));
        own.filter_map(|moment| Some((moment.probe?, moment.event)))
    }

    /// The events of this `kind`, including those in the functions that it called.
    pub fn events(&self, kind: EventKind) -> impl DoubleEndedIterator<Item = &'a TraceEvent> {
        self.moments.iter().map(|moment| moment.event).filter(move |event| event.kind == kind)
    }

    pub fn decision(&self) -> Option<bool> {
        self.saw(ProbeRole::Decision).next().map(|(_, event)| event.value != 0)
    }

    pub fn is_at(&self, place: &Place) -> bool {
        self.statement.covers(&place.file, place.line)
    }
}

impl<'a> History<'a> {
    /// `is_own` tells whether a statement gets actions.
    pub fn of(trace: &'a Trace, outline: &'a Outline, is_own: impl Fn(&Statement) -> bool) -> Self {
        let is_own = Vec::from_iter(outline.statements.iter().map(is_own));
        let mut history = Self::default();
        for event in &trace.events {
            if event.kind != EventKind::Probe {
                history.record(event, None);
            } else if let Some(probe) = outline.probes.get(event.probe) {
                let statement = &outline.statements[probe.statement];
                history.follow(statement, probe, event, is_own[probe.statement]);
                history.record(event, Some(probe));
            }
        }
        history
    }

    /// The turns that `action` runs in, the innermost first.
    pub fn turns(&self, action: &Action<'_>) -> impl Iterator<Item = Turn> {
        std::iter::successors(action.turn, |turn| self.loops[turn.of].outer)
    }

    /// Whether `turn` is only the test that ended its loop.
    pub fn is_exit(&self, turn: Turn) -> bool {
        turn.number > self.loops[turn.of].turns
    }

    /// The last write to any of `bytes`, wherever `realloc` has moved them since.
    pub fn writer(&self, mut bytes: Range<u64>) -> Option<Moment<'a>> {
        for moment in self.moments.iter().rev() {
            let touched = moment.event.bytes();
            if touched.end <= bytes.start || bytes.end <= touched.start {
                continue;
            }
            match moment.event.kind {
                EventKind::Move => {
                    let shift = moment.event.source().start.wrapping_sub(touched.start);
                    bytes = bytes.start.wrapping_add(shift)..bytes.end.wrapping_add(shift);
                }
                EventKind::Copy => return Some(*moment),
                _ if moment.has_role(ProbeRole::Write) => return Some(*moment),
                _ if moment.has_role(ProbeRole::Declare) => return None,
                _ => {}
            }
        }
        None
    }

    /// Keeps track of calls, returns and new statements.
    fn follow(
        &mut self,
        statement: &'a Statement,
        probe: &Probe,
        event: &TraceEvent,
        is_own: bool,
    ) {
        let is_start = probe.role == ProbeRole::Start;
        let is_call = is_start && statement.kind == StatementKind::Entry;
        let has_returned = |frame: u64| frame < event.frame || is_call && frame == event.frame;
        while self.frames.pop_if(|frame| has_returned(frame.address)).is_some() {}
        self.foreign_frame = self.foreign_frame.filter(|&frame| !has_returned(frame));
        if !is_own && self.foreign_frame.is_none() {
            self.foreign_frame = Some(event.frame);
        }
        if self.foreign_frame.is_some() {
            return;
        }
        let is_in_frame = self.frames.last().is_some_and(|frame| frame.address == event.frame);
        // A trace that has lost its start may begin in the middle of a statement.
        if is_start || !is_in_frame {
            self.start(probe.statement, statement, event.frame);
        }
        let is_false = probe.role == ProbeRole::Decision && event.value == 0;
        if is_false
            && statement.starts_turn
            && let Some(&innermost) = self.frames.last().and_then(|frame| frame.loops.last())
        {
            self.loops[innermost].turns = self.loops[innermost].turns.saturating_sub(1);
        }
    }

    fn start(&mut self, id: usize, statement: &'a Statement, address: u64) {
        let index = self.actions.len();
        let mut frame = self.frames.pop_if(|frame| frame.address == address).unwrap_or_else(|| {
            let callers_turn =
                self.frames.last().and_then(|caller| self.actions[caller.current].turn);
            Frame { address, first: index, current: index, callers_turn, loops: Vec::new() }
        });
        frame.current = index;
        let turn = self.enter_loops(&mut frame, statement);
        let (call, snapshot) = (frame.first, self.latest_snapshot);
        self.actions.push(Action {
            index,
            id,
            statement,
            moments: Vec::new(),
            call,
            turn,
            snapshot,
        });
        self.frames.push(frame);
    }

    /// Leaves the loops that `statement` is not in, and enters its own. Returns its turn.
    fn enter_loops(&mut self, frame: &mut Frame, statement: &Statement) -> Option<Turn> {
        let pairs = frame.loops.iter().zip(&statement.loops);
        let shared = pairs.take_while(|&(&run, &number)| self.loops[run].number == number).count();
        frame.loops.truncate(shared);
        let current_turn = |loops: &[LoopRun], frame: &Frame| match frame.loops.last() {
            Some(&of) => Some(Turn { of, number: loops[of].turns }),
            None => frame.callers_turn,
        };
        for &number in &statement.loops[shared..] {
            let outer = current_turn(&self.loops, frame);
            frame.loops.push(self.loops.len());
            self.loops.push(LoopRun { number, line: statement.line, turns: 0, outer });
        }
        if statement.starts_turn {
            let innermost = &mut self.loops[*frame.loops.last()?];
            innermost.turns += 1;
            // A trace that has lost its start may have entered the loop in its body.
            innermost.line = statement.line;
        }
        current_turn(&self.loops, frame)
    }

    fn record(&mut self, event: &'a TraceEvent, probe: Option<&'a Probe>) {
        if event.kind == EventKind::Snapshot {
            self.latest_snapshot = Some(event.value as usize);
        }
        let Some(frame) = self.frames.last() else { return };
        let is_inside = self.foreign_frame.is_some();
        let moment = Moment { action: frame.current, event, probe, is_inside };
        self.moments.push(moment);
        self.actions[frame.current].moments.push(moment);
    }
}
