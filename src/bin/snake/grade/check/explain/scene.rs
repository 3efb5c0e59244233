//! A failing call, as its replay showed it.

use super::history::History;
use crate::grade::compile::Project;
use crate::grade::course::FunctionCase;
use crate::grade::driver::record::Recording;
use crate::grade::driver::trace::{Outline, ProbeRole, Statement, StatementKind, Trace};
use crate::grade::source::Place;

pub struct Scene<'a> {
    pub project: &'a Project<'a>,
    pub case: &'a FunctionCase,
    pub recording: &'a Recording,
    pub trace: &'a Trace,
    pub outline: &'a Outline,
    pub history: &'a History<'a>,
}

impl Scene<'_> {
    /// The first line of the function that is judged.
    pub fn header(&self) -> Option<Place> {
        self.project.start_of(self.case.function)
    }

    pub fn place_of(&self, statement: &Statement) -> Option<Place> {
        self.project.sources.place(&statement.file, statement.line)
    }

    /// The latest action of the statement that `place` is a line of.
    pub fn action_at(&self, place: &Place) -> Option<usize> {
        self.history.actions.iter().rposition(|action| is_at(action.statement, place))
    }

    /// The latest whole test of the condition of the loop that starts at `place`, or just above it.
    pub fn loop_at(&self, place: &Place) -> Option<usize> {
        let (statements, actions) = (&self.outline.statements, &self.history.actions);
        let start = actions[self.action_at(place)?].id;
        let mut guards = std::iter::successors(Some(start), |&id| statements[id].guard);
        let id = guards
            .find(|&id| statements[id].kind == StatementKind::Condition { is_of_loop: true })?;
        actions.iter().rposition(|it| it.id == id && it.event(ProbeRole::Decision).is_some())
    }
}

fn is_at(statement: &Statement, place: &Place) -> bool {
    let Statement { file, line, last_line, kind, .. } = statement;
    *file == place.file
        && (line..=last_line).contains(&&place.line)
        && *kind != StatementKind::Entry
}
