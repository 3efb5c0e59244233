//! What the judge observed to be wrong, as facts. `explain` puts them into words.

mod build;
mod kind;
mod symptom;

use std::mem::discriminant;
use std::sync::Arc;

use super::source::Place;
pub use build::{BuildFault, CompilerMessage};
pub use kind::BugKind;
pub use symptom::{Miss, ProgramFault, Subject, Symptom};

#[derive(Clone, Debug)]
pub struct Bug {
    pub symptom: Symptom,
    /// The line at which it showed, if it showed at one.
    pub place: Option<Place>,
    /// Where in the library it showed, if no line is known for that.
    pub address: Option<u64>,
    pub related: Vec<(Relation, Place)>,
    /// The board that the function left or printed, if that is wrong.
    pub wrong_board: Option<Arc<[u8]>>,
    /// The index of the step of its case that showed it.
    pub step: usize,
    /// The start of what the case printed.
    pub prints: String,
    /// Whether the same call is right in a process of its own.
    pub needs_earlier_calls: bool,
}

/// What another line has to do with a bug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Allocated,
    Freed,
    Moved,
    Closed,
    /// The program stopped there, in another function.
    Stopped,
}

impl Bug {
    pub fn new(symptom: impl Into<Symptom>) -> Self {
        Self {
            symptom: symptom.into(),
            place: None,
            address: None,
            related: Vec::new(),
            wrong_board: None,
            step: 0,
            prints: String::new(),
            needs_earlier_calls: false,
        }
    }

    pub fn at(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    /// Adds a related line, if there is one.
    pub fn and(mut self, relation: Relation, place: Option<Place>) -> Self {
        self.related.extend(place.map(|place| (relation, place)));
        self
    }

    pub fn kind(&self) -> BugKind {
        self.symptom.kind()
    }

    /// Whether the function still gives its callers the right results.
    pub fn is_mild(&self) -> bool {
        self.kind().leaves_results_right()
    }

    /// Whether both are of one kind and at one spot, which most likely means one bug.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.kind(), self.address) == (other.kind(), other.address)
            && (self.address.is_some() || self.place == other.place)
    }

    /// Whether both show in the same way, though perhaps with other values.
    pub fn shows_like(&self, other: &Self) -> bool {
        self.kind() == other.kind() && discriminant(&self.symptom) == discriminant(&other.symptom)
    }
}
