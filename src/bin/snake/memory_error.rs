//! The kinds of memory error, which `test` and `grade` both report.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MemoryErrorKind {
    Overflow,
    UseAfterFree,
    DoubleFree,
    BadFree,
    Leak,
    Unset,
    Undefined,
    UseAfterScope,
    BadAccess,
    StackOverflow,
    Other,
}

impl MemoryErrorKind {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Overflow => "overflow",
            Self::UseAfterFree | Self::UseAfterScope => "use-after-free",
            Self::DoubleFree => "double-free",
            Self::BadFree => "bad-free",
            Self::Leak => "leak",
            Self::Unset => "unset",
            Self::Undefined => "undefined",
            Self::BadAccess => "bad-access",
            Self::StackOverflow => "stack-overflow",
            Self::Other => "other",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Overflow => "a read or write outside a block or an array",
            Self::UseAfterFree => "a use of memory that is already freed",
            Self::DoubleFree => "a second free of the same block",
            Self::BadFree => "a free of something that malloc did not return",
            Self::Leak => "a block that is never freed",
            Self::Unset => "a use of a value that was never set",
            Self::Undefined => "undefined behaviour",
            Self::UseAfterScope => "a use of a local variable that is gone",
            Self::BadAccess => "a read or write through a bad pointer",
            Self::StackOverflow => "a stack overflow",
            Self::Other => "a misuse of memory",
        }
    }
}
