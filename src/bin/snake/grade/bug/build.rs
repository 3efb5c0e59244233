//! What is wrong with a project before any of it runs.

use super::kind::BugKind;
use crate::grade::source::Place;
use crate::process::confinement::Excess;

/// An error or a warning in the compiler's own words.
#[derive(Clone, Debug, PartialEq)]
pub struct CompilerMessage {
    pub place: Option<Place>,
    pub text: String,
    /// The name of a warning, such as `int-conversion`.
    pub flag: Option<String>,
    pub notes: Vec<CompilerMessage>,
}

#[derive(Clone, Debug)]
pub enum BuildFault {
    /// `lacks_brace` if this error or a later one asks for a `}`.
    Error {
        error: CompilerMessage,
        lacks_brace: bool,
    },
    MissingHeader {
        error: CompilerMessage,
        is_given: bool,
    },
    /// It is an error in the course's dialect, and not in ours.
    NotC99(CompilerMessage),
    CompilerStopped(Excess),
    TooLarge {
        file: String,
        max_bytes: u64,
    },
    /// `error` is the compiler's, if the file is the header that should have the structs.
    NoStructs {
        file: String,
        header: String,
        error: Option<String>,
    },
    Undefined(String),
    /// It is defined, but the linker does not see it.
    NotExported(String),
    InMathsLibrary(String),
    /// `can_run` if only the course's linker refuses it.
    DefinedTwice {
        name: String,
        can_run: bool,
    },
    /// A function that the course's program calls is missing, and we can do without it.
    NotYetDefined(String),
    /// A function that returns a pointer is called with no declaration. `is_included` if that
    /// happens only where tests include the file.
    TruncatedPointer {
        name: String,
        is_included: bool,
    },
    ChangedFiles(Vec<String>),
    /// The board is read with this function.
    NoFgets(&'static str),
}

impl BuildFault {
    pub fn kind(&self) -> BugKind {
        match self {
            Self::NotC99(_)
            | Self::InMathsLibrary(_)
            | Self::DefinedTwice { can_run: true, .. }
            | Self::NotYetDefined(_)
            | Self::TruncatedPointer { .. } => BugKind::CourseBuild,
            Self::ChangedFiles(_) => BugKind::ChangedFile,
            Self::NoFgets(_) => BugKind::NoFgets,
            _ => BugKind::Compile,
        }
    }

    pub fn compiler_message(&self) -> Option<&CompilerMessage> {
        match self {
            Self::Error { error, .. } | Self::MissingHeader { error, .. } | Self::NotC99(error) => {
                Some(error)
            }
            _ => None,
        }
    }
}

impl CompilerMessage {
    /// Whether it, or one of its notes, has these `words`.
    pub fn says(&self, words: &str) -> bool {
        self.text.contains(words) || self.notes.iter().any(|note| note.says(words))
    }
}
