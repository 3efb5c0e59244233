//! One thing that is wrong with a function.

use std::sync::Arc;

use snake::judge::compare::Comparison;

use super::course::GamePart;
use super::help::Help;
use super::source::Place;
use crate::memory_error::MemoryErrorKind;

/// How many lines a finding marks at most.
pub const MAX_MARKS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingKind {
    WrongResult,
    Memory(MemoryErrorKind),
    Null,
    Crash,
    Hang,
    Waste,
    Exit,
    WeakTest,
    WrongTest,
    /// A function ends without its value, and the results are right by luck.
    MissingReturn,
    Compile,
    /// The course's own build refuses or breaks what ours can judge.
    CourseBuild,
    ChangedFile,
    NoFgets,
}

impl FindingKind {
    pub const LEAK: Self = Self::Memory(MemoryErrorKind::Leak);
    /// The bugs that leave every result right.
    pub const MILD: [Self; 4] = [Self::LEAK, Self::Waste, Self::WeakTest, Self::MissingReturn];
    pub const COURSE_RULES: [Self; 3] = [Self::CourseBuild, Self::ChangedFile, Self::NoFgets];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongResult => "wrong-result",
            Self::Memory(kind) => kind.name(),
            Self::Null => "null",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Waste => "waste",
            Self::Exit => "exit",
            Self::WeakTest => "weak-test",
            Self::WrongTest => "wrong-test",
            Self::MissingReturn => "missing-return",
            Self::Compile => "compile",
            Self::CourseBuild => "course-build",
            Self::ChangedFile => "changed-file",
            Self::NoFgets => "no-fgets",
        }
    }

    /// Whether a function with this bug still gives its callers the right results.
    pub fn leaves_results_right(self) -> bool {
        Self::MILD.contains(&self)
    }
}

impl From<MemoryErrorKind> for FindingKind {
    fn from(kind: MemoryErrorKind) -> Self {
        Self::Memory(kind)
    }
}

/// One true statement about how a function is wrong.
#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: FindingKind,
    /// A sentence that starts with the function's name.
    pub message: String,
    /// The first thing that is wrong, if the call returned.
    pub subject: Option<Subject>,
    /// The line to look at, and what happened there. Without a better one, it is the function's
    /// first line.
    pub place: Option<Place>,
    pub label: String,
    /// Where in the library it happened, if no line is known for that.
    pub address: Option<u64>,
    /// Other lines that bear on it, each with a label.
    pub related: Vec<(Place, String)>,
    /// What the compiler warns of in the function, in our words.
    pub warnings: Vec<(Place, &'static str)>,
    /// The line that allocated the block which it is about.
    pub block_origin: Option<Place>,
    /// For a leak, how many blocks were lost.
    pub lost_blocks: usize,
    /// What the function was given, in words.
    pub input: Option<String>,
    /// Whether the message says what the input was, so that a report need not say it again.
    pub message_has_input: bool,
    pub notes: Vec<String>,
    pub help: Option<Help>,
    /// The board that the function was given.
    pub board: Option<Arc<[u8]>>,
    /// The board that it left, if that is wrong.
    pub wrong_board: Option<WrongBoard>,
    /// How `wrong_board` differs. Comparing is slow, so only the findings that are shown get this.
    pub comparison: Option<Arc<Comparison>>,
    /// The start of what the function printed.
    pub prints: String,
    /// The index of the step of its case that showed it.
    pub step: usize,
}

/// Something that a call left, which can be traced back to a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Returned,
    Part(GamePart),
    /// A byte of the line that it returned.
    LineByte(usize),
    PrintedByte(usize),
    /// What it printed, as a whole.
    Output,
}

#[derive(Clone, Debug)]
pub struct WrongBoard {
    pub expected: Arc<[u8]>,
    pub actual: Arc<[u8]>,
    /// Whether it was printed, and not left in memory.
    pub is_printed: bool,
    /// Whether the expected board is one tick after the given one, so that the rules explain it.
    pub is_a_tick: bool,
}

impl Finding {
    pub fn new(kind: impl Into<FindingKind>, message: impl Into<String>) -> Self {
        Self {
            kind: kind.into(),
            message: message.into(),
            subject: None,
            place: None,
            label: String::new(),
            address: None,
            related: Vec::new(),
            warnings: Vec::new(),
            block_origin: None,
            lost_blocks: 0,
            input: None,
            message_has_input: false,
            notes: Vec::new(),
            help: None,
            board: None,
            wrong_board: None,
            comparison: None,
            prints: String::new(),
            step: 0,
        }
    }

    pub fn at(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    pub fn help(self, help: Help) -> Self {
        Self { help: Some(help), ..self }
    }

    pub fn about(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    /// Adds a related line, if there is one.
    pub fn and(mut self, place: Option<Place>, label: &str) -> Self {
        self.related.extend(place.map(|place| (place, label.to_owned())));
        self
    }

    /// Adds the line that allocated the block which it is about.
    pub fn allocated_at(self, place: Option<Place>) -> Self {
        Self { block_origin: place.clone(), ..self }.and(place, "the block was allocated here")
    }

    /// The marked lines other than `place`, each once, with its label.
    pub fn other_marks(&self) -> Vec<(&Place, &str)> {
        let related = self.related.iter().map(|(place, label)| (place, &**label));
        let warned = self.warnings.iter().map(|(place, _)| (place, "the compiler warns here"));
        let mut marks: Vec<(&Place, &str)> = Vec::new();
        for (place, label) in related.chain(warned) {
            let is_marked = marks.iter().any(|(marked, _)| *marked == place);
            if self.place.as_ref() != Some(place) && !is_marked {
                marks.push((place, label));
            }
        }
        marks.truncate(MAX_MARKS - 1);
        marks
    }

    /// Each of the compiler's warnings, as a sentence.
    pub fn warning_texts(&self) -> impl Iterator<Item = String> {
        let text = |(place, words): &(Place, &str)| format!("on line {}, {words}", place.line);
        self.warnings.iter().map(text)
    }

    /// Whether both are of one kind and at one spot, which most likely means one bug.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.kind, self.address) == (other.kind, other.address)
            && (self.address.is_some() || self.place == other.place)
    }
}
