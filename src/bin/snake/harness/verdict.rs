//! How a program did on one board.

use std::time::Duration;

use anyhow::Result;
use snake::judge::{Comparison, count};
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
    /// What else may bear on a failure.
    pub note: Option<String>,
    /// The first and last lines of the program's standard error, as it wrote them.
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

    /// What the boards suggest about a run that left no board to explain.
    pub fn likely_cause(&self, input: &[u8], expected: &[u8]) -> Option<String> {
        /// Below this, no buffer is likely to be too small.
        const LARGE: usize = 100;
        let lines = || input.split_inclusive(|&byte| byte == b'\n');
        let (rows, columns) = (lines().count(), lines().map(|line| line.len() - 1).max()?);
        let size =
            format!("this board has {} and {}", count(rows, "row"), count(columns, "column"));
        let spaces = |text: &[u8]| text.iter().filter(|&&byte| byte == b' ').count();
        match self {
            Self::TimedOut(_) if rows.max(columns) >= LARGE => Some(format!(
                "{size}: look for a buffer or array of fixed size, or give a slow program a \
                 longer --timeout"
            )),
            Self::TimedOut(_) if spaces(expected) < spaces(input) => Some(
                "a snake eats on this board: check that the loop that places fruit can end"
                    .to_owned(),
            ),
            Self::Crashed(_) | Self::NoOutput(_) if rows.max(columns) >= LARGE => {
                Some(format!("{size}: look for a buffer or array of fixed size"))
            }
            _ => None,
        }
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
