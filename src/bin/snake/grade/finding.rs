//! One bug as it is told to the student. `explain` makes it, and nothing changes it afterwards.

use std::sync::Arc;

use snake::judge::compare::Comparison;

use super::bug::{BugKind, Symptom};
use super::source::Place;

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: BugKind,
    /// The headline: the cause if that is known, and otherwise what was seen.
    pub message: String,
    /// The line to go to. Without a better one, it is the function's first line.
    pub place: Option<Place>,
    /// The lines that it is about. The one at `place`, if there is one, has the caret.
    pub marks: Vec<Mark>,
    pub notes: Vec<String>,
    pub cause: Option<KnownCause>,
    /// What the compiler warns of nearby, in its own words.
    pub warnings: Vec<Mark>,
    pub call: Option<FailedCall>,
}

/// A line, with what happened there. The label may be empty.
#[derive(Clone, Debug)]
pub struct Mark {
    pub place: Place,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownCause {
    /// Its name in JSON.
    pub name: &'static str,
    pub help: &'static str,
}

/// The call that showed a bug.
#[derive(Clone, Debug)]
pub struct FailedCall {
    pub symptom: Symptom,
    /// What the function was given, in words.
    pub input: Option<String>,
    /// The board that it was given.
    pub board: Option<Arc<[u8]>>,
    /// How the board that it left differs from the right one.
    pub comparison: Option<Arc<Comparison>>,
    /// The start of what it printed.
    pub prints: String,
    /// The student's functions that took part, from top to bottom.
    pub listing: Vec<ListedLine>,
    /// What they did, in order. It is empty if the call was not traced.
    pub story: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct ListedLine {
    pub place: Place,
    /// `None` for a line with no statement, and where the call was not traced.
    pub has_run: Option<bool>,
    pub label: String,
}

#[derive(Clone, Debug)]
pub enum Step {
    Statement(Mark),
    /// This many turns of the loop at this line are left out.
    Turns {
        line: usize,
        count: usize,
    },
    /// Some statements are left out, because there are too many.
    Gap,
    /// The board has changed. These are its rows, or only the changed ones, with their numbers.
    Board(Vec<(usize, Vec<u8>)>),
}

impl Finding {
    /// A finding that is only a sentence.
    pub fn new(kind: BugKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            place: None,
            marks: Vec::new(),
            notes: Vec::new(),
            cause: None,
            warnings: Vec::new(),
            call: None,
        }
    }

    pub fn has_caret(&self, mark: &Mark) -> bool {
        self.place.as_ref() == Some(&mark.place)
    }
}

impl Mark {
    pub fn new(place: Place, label: impl Into<String>) -> Self {
        Self { place, label: label.into() }
    }
}
