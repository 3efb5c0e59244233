//! How a command ended, when it had no error left to report. Each value is the exit code.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitKind {
    Success = 0,
    /// Boards differ, or a check or a test failed.
    Failure = 1,
    /// The command could not do its work, and has already said why.
    Trouble = 2,
}

impl ExitKind {
    pub fn of(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failure }
    }
}
