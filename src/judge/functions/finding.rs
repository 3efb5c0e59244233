//! One thing that is wrong with a function.

use std::sync::Arc;

use crate::judge::compare::Comparison;

/// A line of the student's source.
#[derive(Clone, Debug)]
pub struct Place {
    /// The file, from the project's top.
    pub file: Arc<str>,
    /// The file, from the folder that was given.
    pub shown: String,
    /// From 1.
    pub line: usize,
    /// The whole file, to quote from.
    pub source: Arc<str>,
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        (self.line, &self.file) == (other.line, &other.file)
    }
}

/// The kinds of finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    WrongResult,
    Overflow,
    UseAfterFree,
    DoubleFree,
    BadFree,
    Leak,
    Unset,
    Null,
    Undefined,
    Crash,
    Hang,
    Waste,
    Exit,
    WeakTest,
    WrongTest,
    Compile,
}

impl Kind {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongResult => "wrong-result",
            Self::Overflow => "overflow",
            Self::UseAfterFree => "use-after-free",
            Self::DoubleFree => "double-free",
            Self::BadFree => "bad-free",
            Self::Leak => "leak",
            Self::Unset => "unset",
            Self::Null => "null",
            Self::Undefined => "undefined",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Waste => "waste",
            Self::Exit => "exit",
            Self::WeakTest => "weak-test",
            Self::WrongTest => "wrong-test",
            Self::Compile => "compile",
        }
    }

    /// Whether a function with this fault still gives its callers the right results.
    pub(super) fn leaves_results_right(self) -> bool {
        matches!(self, Self::Leak | Self::Waste)
    }
}

/// One true statement about how a function is wrong.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Its kind.
    pub kind: Kind,
    /// A sentence that starts with the function's name.
    pub message: String,
    /// The line to look at. For a wrong result, that is where the function starts.
    pub place: Option<Place>,
    /// Other lines that bear on it, each with a label.
    pub related: Vec<(Place, &'static str)>,
    /// What the function was given.
    pub input: Option<String>,
    /// What else is known.
    pub notes: Vec<String>,
    /// Where to look, without giving the answer.
    pub help: Option<&'static str>,
    /// The board that it was given.
    pub board: Option<Arc<[u8]>>,
    /// How the board that it left differs from the right one.
    pub comparison: Option<Arc<Comparison>>,
    /// The start of what it printed.
    pub prints: String,
    /// Which of its case's steps showed it.
    pub(super) step: usize,
    /// The boards for `comparison`, which is worked out only for the findings that are kept.
    pub(super) boards: Option<WrongBoard>,
}

#[derive(Clone, Debug)]
pub(super) struct WrongBoard {
    pub(super) expected: Arc<[u8]>,
    pub(super) actual: Arc<[u8]>,
    /// Whether the expected board is one tick on from the given one, so that rules explain it.
    pub(super) is_a_tick: bool,
}

impl Finding {
    /// A finding with nothing but its message.
    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            place: None,
            related: Vec::new(),
            input: None,
            notes: Vec::new(),
            help: None,
            board: None,
            comparison: None,
            prints: String::new(),
            step: 0,
            boards: None,
        }
    }

    /// Points at `place`, if there is one.
    pub fn at(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    /// Adds where to look.
    pub fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    /// Adds a line that bears on it, if there is one.
    pub fn and(mut self, place: Option<Place>, label: &'static str) -> Self {
        self.related.extend(place.map(|place| (place, label)));
        self
    }
}
