//! How a command ended, when it had no error left to report.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitKind {
    /// Exit code 0.
    Success,
    /// Exit code 1: boards differ, or a check or a test failed.
    Failure,
    /// Exit code 2: the trouble has been reported already.
    Trouble,
}

impl ExitKind {
    pub fn of(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failure }
    }
}
