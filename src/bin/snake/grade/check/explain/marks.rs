//! The lines to mark, the most telling first, each with its label.

use super::labels;
use super::replay::TurningPoint;
use super::results::WrittenPart;
use super::scene::Scene;
use crate::grade::course::GamePart;
use crate::grade::course::glyphs::literal;
use crate::grade::driver::trace::ProbeRole;
use crate::grade::finding::{Finding, MAX_MARKS};
use crate::grade::source::Place;

pub struct Marks<'a> {
    scene: &'a Scene<'a>,
    written: &'a [WrittenPart],
    chosen: Vec<(Place, String)>,
}

impl<'a> Marks<'a> {
    pub fn new(scene: &'a Scene<'a>, written: &'a [WrittenPart]) -> Self {
        Self { scene, written, chosen: Vec::new() }
    }

    /// Marks an action's line, unless it has a mark. With no `fact`, the label is what it did.
    pub fn add(&mut self, index: usize, fact: Option<&str>) {
        let action = &self.scene.history.actions[index];
        let cells = self.written.iter().filter(|it| it.writer == index);
        let cells =
            Vec::from_iter(cells.filter(|it| matches!(it.part, GamePart::Cell { .. })).take(2));
        let label = match (fact, &cells[..]) {
            (Some(fact), _) => labels::with_values(fact, action),
            (_, [cell]) if action.event(ProbeRole::Write).is_none() => {
                let (glyph, name) =
                    (literal(cell.value as u8), cell.part.name(self.scene.project.interface));
                labels::with_values(&format!("wrote {glyph} to {name}"), action)
            }
            _ => labels::of(action),
        };
        self.add_at(self.scene.place_of(action.statement), label);
    }

    /// Marks a line that the finding names, and returns the action there if the call has one.
    pub fn add_fact(&mut self, place: &Place, fact: &str) -> Option<usize> {
        let index = self.scene.action_at(place);
        let action = index.map(|index| &self.scene.history.actions[index]);
        let label = action.map_or_else(|| fact.to_owned(), |it| labels::with_values(fact, it));
        self.add_at(Some(place.clone()), label);
        index
    }

    /// Adds a mark, or replaces the label of the one that is there.
    pub fn relabel(&mut self, action: usize, label: String) {
        let place = self.scene.place_of(self.scene.history.actions[action].statement);
        match self.chosen.iter_mut().find(|(other, _)| Some(other) == place.as_ref()) {
            Some(mark) => mark.1 = label,
            None => self.add_at(place, label),
        }
    }

    pub fn add_turning_point(&mut self, point: &TurningPoint) {
        let Some(label) = point.label else { return self.add(point.action, None) };
        let place = self.scene.place_of(&self.scene.outline.statements[label]);
        let switch = &self.scene.history.actions[point.action];
        self.add_at(place, labels::with_values("did not match", switch));
    }

    fn add_at(&mut self, place: Option<Place>, label: String) {
        let is_new = |place: &Place| self.chosen.iter().all(|(other, _)| other != place);
        self.chosen.extend(place.filter(is_new).zip(Some(label)));
    }

    /// The lines that the compiler warns of are marked anyway, and count against the limit.
    pub fn put_in(self, finding: &mut Finding) {
        let mut chosen = self.chosen.into_iter();
        let Some((place, label)) = chosen.next() else { return };
        let has_warning = |place: &Place| finding.warnings.iter().any(|(it, _)| it == place);
        let room = MAX_MARKS - finding.warnings.len() - usize::from(!has_warning(&place));
        let (warned, others): (Vec<_>, Vec<_>) = chosen.partition(|(place, _)| has_warning(place));
        finding.related = warned.into_iter().chain(others.into_iter().take(room)).collect();
        (finding.place, finding.label) = (Some(place), label);
    }
}
