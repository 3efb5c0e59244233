//! A failing call, as its trace shows it.
//!
//! `history` turns the trace's events into actions, and `labels` says what each did. `focus` finds
//! the action at which the bug showed. `listing` and `story` are the two views of the whole call.

mod focus;
mod history;
pub mod labels;
pub mod listing;
pub mod misuse;
pub mod story;

use std::sync::Arc;

use crate::grade::bug::{Bug, Symptom};
use crate::grade::compile::Project;
use crate::grade::course::FunctionCase;
use crate::grade::driver::record::{Recording, Return};
use crate::grade::driver::trace::{EventKind, Outline, Statement, Trace};
use crate::grade::finding::Mark;
use crate::grade::source::Place;
pub use focus::Focus;
pub use history::{Action, History, Moment};

/// A case that was run again, with a trace of its last call.
pub struct Replay {
    pub outline: Arc<Outline>,
    pub recording: Recording,
    /// How the bug showed this time, if there is one. Only these addresses fit the trace.
    pub symptom: Option<Symptom>,
}

pub struct Run<'a> {
    pub project: &'a Project<'a>,
    pub case: &'a FunctionCase,
    pub outline: &'a Outline,
    pub recording: &'a Recording,
    pub symptom: &'a Symptom,
    pub trace: &'a Trace,
    pub history: History<'a>,
}

impl<'a> Run<'a> {
    pub fn of(
        project: &'a Project<'a>,
        case: &'a FunctionCase,
        Replay { outline, recording, symptom }: &'a Replay,
    ) -> Option<Self> {
        let (trace, symptom) = (recording.trace.as_ref()?, symptom.as_ref()?);
        let is_own = |statement: &Statement| {
            !project.is_anothers(case.function, &statement.file, &statement.function)
        };
        let history = History::of(trace, outline, is_own);
        Some(Self { project, case, outline, recording, symptom, trace, history })
    }

    pub fn actions(&self) -> &[Action<'a>] {
        &self.history.actions
    }

    /// What the traced call left, if it returned.
    pub fn returned(&self) -> Option<&'a Return> {
        self.recording.returns.last().filter(|_| self.recording.stop.is_none())
    }

    pub fn place_of(&self, statement: &Statement) -> Option<Place> {
        self.project.sources.place(&statement.file, statement.line)
    }

    /// The line of `action`, labelled with `fact` and the values that it used.
    pub fn mark(&self, action: &Action<'_>, fact: &str) -> Option<Mark> {
        Some(Mark::new(self.place_of(action.statement)?, labels::with_values(fact, action)))
    }

    /// The latest event of this `kind` for the block at `start`.
    pub fn latest(&self, kind: EventKind, start: u64) -> Option<Moment<'a>> {
        let is_it =
            |moment: &&Moment<'_>| (moment.event.kind, moment.event.address) == (kind, start);
        self.history.moments.iter().rfind(is_it).copied()
    }

    /// The allocation of the block that the symptom is about.
    pub fn allocation(&self) -> Option<Moment<'a>> {
        let start = match self.symptom {
            Symptom::Leak(leak) => leak.start,
            other => other.block()?.start,
        };
        self.latest(EventKind::Allocate, start)
    }

    /// The action that was running when the call stopped, if that agrees with the line of `bug`.
    pub fn stopped(&self, bug: &Bug) -> Option<&Action<'a>> {
        self.recording.stop.as_ref()?;
        let action = &self.actions()[self.history.moments.last()?.action];
        action.is_at(bug.place.as_ref()?).then_some(action)
    }
}
