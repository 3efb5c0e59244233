//! Finding the action at which a bug showed.

use super::{Action, Moment, Run, labels};
use crate::grade::bug::{Bug, Subject, Symptom};
use crate::grade::course::GamePart;
use crate::grade::driver::record::{GameDump, Why};
use crate::grade::driver::trace::{EventKind, ProbeRole, StatementKind};
use crate::grade::source::Place;

/// An action, and what to say of it in place of its usual label.
pub struct Focus {
    pub action: usize,
    pub label: Option<String>,
}

impl<'a> Run<'a> {
    /// The action that stopped the call, or that made what is wrong.
    pub fn focus(&self, bug: &Bug) -> Option<Focus> {
        let action = if matches!(bug.symptom, Symptom::Stopped(Why::Overran { .. })) {
            self.last_whole_turn(bug.place.as_ref()?).or_else(|| self.stopped(bug))?
        } else if self.recording.stop.is_some() {
            self.stopped(bug)?
        } else {
            return self.maker(bug.symptom.subject()?);
        };
        Some(Focus { action: action.index, label: None })
    }

    /// The start of the last turn but one, of the loop that `place` is in. The last is cut short.
    pub fn last_whole_turn(&self, place: &Place) -> Option<&Action<'a>> {
        let inside = self.actions().iter().rfind(|action| action.is_at(place))?;
        let of = inside.turn.filter(|_| !inside.statement.loops.is_empty())?.of;
        let starts_a_turn = |action: &&Action<'_>| {
            action.statement.starts_turn && action.turn.is_some_and(|turn| turn.of == of)
        };
        self.actions().iter().filter(starts_a_turn).nth_back(1)
    }

    fn maker(&self, subject: Subject) -> Option<Focus> {
        let action = match subject {
            Subject::Returned => {
                let name = self.project.name(self.case.function);
                let last =
                    self.actions().iter().rfind(|action| action.statement.function == name)?;
                (last.statement.kind == StatementKind::Return).then_some(last.index)?
            }
            Subject::Game => return None,
            Subject::Part(part) => return self.writer_of(part),
            Subject::LineByte(index) => {
                let at = (self.returned()?.value as u64).checked_add(index as u64)?;
                self.history.writer(at..at.checked_add(1)?)?.action
            }
            Subject::PrintedByte(offset) => {
                let prints_it = |moment: &&Moment<'_>| {
                    moment.event.kind == EventKind::PrintToStream
                        && moment.event.source().contains(&(offset as u64))
                };
                self.history.moments.iter().find(prints_it)?.action
            }
        };
        Some(Focus { action, label: None })
    }

    fn writer_of(&self, part: GamePart) -> Option<Focus> {
        let written = self.trace.bytes_of(part).and_then(|bytes| self.history.writer(bytes));
        let Some(Moment { action, event, .. }) = written else {
            // A function such as `sprintf` writes with no event.
            return Some(Focus { action: self.last_change(part)?.action, label: None });
        };
        let is_this_part_alone = Some(event.bytes()) == self.trace.bytes_of(part);
        let label = labels::shown(event).filter(|_| is_this_part_alone).map(|value| {
            let fact = format!("wrote {value} to {}", part.name(self.project.interface));
            labels::with_values(&fact, &self.actions()[action])
        });
        Some(Focus { action, label })
    }

    /// The last snapshot in which `part` has another value than in the one before.
    fn last_change(&self, part: GamePart) -> Option<&Moment<'a>> {
        let value_in = |index: usize| {
            let mut parts = labels::parts(self.recording.snapshots.get(index)?);
            Some(parts.find(|(other, _)| *other == part))
        };
        self.history.moments.iter().rfind(|moment| {
            let index = moment.event.value as usize;
            moment.event.kind == EventKind::Snapshot
                && index > 0
                && value_in(index).is_some_and(|value| Some(value) != value_in(index - 1))
        })
    }

    /// The wrong part of a given game, if it is certain that no statement wrote or changed it.
    pub fn untouched_part(&self) -> Option<GamePart> {
        let Symptom::WrongPart { part, .. } = *self.symptom else { return None };
        let snapshots = &self.recording.snapshots;
        let has_every_change = self.trace.is_whole
            && self.outline.untraced.is_empty()
            && self.history.latest_snapshot == Some(snapshots.len().checked_sub(1)?);
        let has_part = |game: &GameDump| labels::parts(game).any(|(other, _)| other == part);
        let is_untouched =
            has_every_change && has_part(&snapshots[0]) && self.writer_of(part).is_none();
        is_untouched.then_some(part)
    }

    /// The first action that looked at the first snake which the call left wrong.
    pub fn first_use_of_wrong_snake(&self) -> Option<usize> {
        let found = &self.returned()?.game.as_ref()?.snakes;
        let due = &self.case.calls().last()?.game.as_ref()?.snakes;
        let mut pairs = found.iter().zip(due);
        let number =
            pairs.position(|(found, due)| due.numbers() != Some(found.map(|n| n as usize)))?;
        let first_field = self.trace.bytes_of(GamePart::SnakeField { number, field: 0 })?;
        let is_use = |moment: &&Moment<'_>| {
            (moment.has_role(ProbeRole::Read) || moment.has_role(ProbeRole::Address))
                && moment.event.bytes().contains(&first_field.start)
        };
        Some(self.history.moments.iter().find(is_use)?.action)
    }
}
