//! The kinds of bug that JSON and rubrics know.

use crate::memory_error::MemoryErrorKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BugKind {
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

impl BugKind {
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

impl From<MemoryErrorKind> for BugKind {
    fn from(kind: MemoryErrorKind) -> Self {
        Self::Memory(kind)
    }
}
