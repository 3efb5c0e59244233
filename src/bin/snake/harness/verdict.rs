//! How a program did on one board.

use std::time::Duration;

use anyhow::Result;
use snake::judge::Comparison;
use snake::{Edition, Error, Game, Loader};

#[derive(Debug)]
pub enum Verdict {
    Passed,
    /// A board that is not the expected one, byte for byte.
    WrongBoard(Box<Mismatch>),
    /// Wrong in a way that is no board's difference from another, such as never ending.
    WrongOutput(String),
    /// A signal, or an exit code other than 0, as in "killed by SIGSEGV" or "exit code 1".
    Crashed(String),
    TimedOut(Duration),
    NoOutput(&'static str),
}

/// A verdict, and what else is known of its run.
#[derive(Debug)]
pub struct Judged {
    pub verdict: Verdict,
    /// The last lines of the program's standard error, as it wrote them.
    pub stderr: String,
    pub time: Duration,
}

#[derive(Debug)]
pub struct Mismatch {
    pub comparison: Comparison,
    /// The input, unless it is no valid board.
    pub before: Option<Game>,
}

impl Verdict {
    /// Judges `actual` against `expected`, and explains any difference in the light of `input`.
    pub fn of_output(
        input: &[u8],
        expected: &[u8],
        actual: &[u8],
        edition: Edition,
    ) -> Result<Self> {
        if actual == expected {
            return Ok(Self::Passed);
        }
        let loader = Loader::new().edition(edition);
        let expected = match loader.read(expected) {
            Err(Error::Invalid(fault)) => {
                return Ok(Self::WrongOutput(format!(
                    "it differs from the reference, which is no board: {fault}"
                )));
            }
            other => other?,
        };
        let mut comparison = Comparison::new(expected, actual)?;
        let before = loader.read(input).and_then(Game::new).ok();
        if let Some(before) = &before {
            comparison.explain(before)?;
        }
        Ok(Self::WrongBoard(Box::new(Mismatch { comparison, before })))
    }

    pub fn is_pass(&self) -> bool {
        matches!(self, Self::Passed)
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::WrongBoard(_) | Self::WrongOutput(_) => "wrong output",
            Self::Crashed(_) => "crashed",
            Self::TimedOut(_) => "timed out",
            Self::NoOutput(_) => "no output",
        }
    }
}
