//! The result of one run of a program on one case. Every report reads this and nothing else.

use std::time::Duration;

use snake::judge::compare::Comparison;
use snake::judge::{Mismatch, MistakeId};

use super::sanitizer::MemoryError;

#[derive(Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    pub exit: Exit,
    /// The first and last lines of the input, unless it is a board.
    pub input: String,
    /// The first and last lines of standard output, if the answer did not go there.
    pub stdout: String,
    /// The first and last lines of standard error.
    pub stderr: String,
    pub time: Duration,
    /// Likely causes of a failure, and other remarks on it.
    pub notes: Vec<String>,
}

/// How a process ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    /// By itself, with this code.
    Code(i32),
    /// By the signal with this name.
    Signal(String),
    /// It was stopped at this limit.
    TimedOut(Duration),
    /// It was stopped for writing more than this many bytes.
    Flooded(Stream, u64),
}

/// Somewhere that a program writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// The output file that it was told to write.
    File,
    Stdout,
    Stderr,
}

/// Whether a run passed, and if not, why.
#[derive(Debug)]
pub enum Verdict {
    /// The program exited as it should, with the right output.
    Passed,
    /// The program exited as it should, but its output is wrong.
    Wrong(Mismatch),
    /// A sanitizer or valgrind reported this, and the output was right or missing.
    Memory(MemoryError),
    /// The program crashed, was stopped or gave an error code. [`Exit`] says which.
    BadExit,
    /// It should have refused its input with this exit code.
    WrongCode(i32),
    /// It did not create the output file.
    NoFile,
    /// It wrote nothing to the stream where the answer belongs.
    Empty(Stream),
    /// The case's own files cannot be used, for this reason.
    BrokenCase(String),
}

impl Outcome {
    /// The outcome of a case for which no process ran.
    pub fn of(verdict: Verdict) -> Self {
        Self {
            verdict,
            exit: Exit::Code(0),
            input: String::new(),
            stdout: String::new(),
            stderr: String::new(),
            time: Duration::ZERO,
            notes: Vec::new(),
        }
    }

    pub fn passed(&self) -> bool {
        matches!(self.verdict, Verdict::Passed)
    }

    /// The two boards, if a wrong one was written.
    pub fn comparison(&self) -> Option<&Comparison> {
        match &self.verdict {
            Verdict::Wrong(Mismatch::Boards(comparison, _)) => Some(comparison),
            _ => None,
        }
    }

    /// Whether the program wrote anything like a board, in the right place or not.
    pub fn has_board(&self) -> bool {
        let has_wall = |comparison: &Comparison| comparison.actual.as_bytes().contains(&b'#');
        self.passed() || self.comparison().is_some_and(has_wall) || self.stdout.contains('#')
    }

    pub fn has_crashed(&self) -> bool {
        matches!(self.exit, Exit::Signal(_)) || self.memory_error().is_some()
    }

    pub fn memory_error(&self) -> Option<&MemoryError> {
        if let Verdict::Memory(error) = &self.verdict { Some(error) } else { None }
    }

    /// The common mistakes that would give exactly this output.
    pub fn mistakes(&self) -> Vec<MistakeId> {
        if let Verdict::Wrong(mismatch) = &self.verdict { mismatch.mistakes() } else { Vec::new() }
    }

    pub fn keep_mistakes(&mut self, kept: &[MistakeId]) {
        if let Verdict::Wrong(mismatch) = &mut self.verdict {
            mismatch.keep_mistakes(kept);
        }
    }

    /// Whether `later` may well have the same cause.
    pub fn is_like(&self, later: &Self) -> bool {
        if let (Some(first), Some(later)) = (self.comparison(), later.comparison()) {
            return first.is_like(later);
        }
        if let (Some(first), Some(later)) = (self.memory_error(), later.memory_error()) {
            return first.kind == later.kind && first.frames.first() == later.frames.first();
        }
        let is_same_end = match (&self.exit, &later.exit) {
            (Exit::TimedOut(_), Exit::TimedOut(_)) | (Exit::Flooded(..), Exit::Flooded(..)) => true,
            (first, second) => first == second && self.stated_cause() == later.stated_cause(),
        };
        is_same_end
            && std::mem::discriminant(&self.verdict) == std::mem::discriminant(&later.verdict)
    }

    /// The words in which a crashed program explained its crash, without the values that differ
    /// from case to case.
    pub fn stated_cause(&self) -> Vec<&str> {
        // Only an error exit or an abort gives a program the chance to print a reason.
        let gave_up = match &self.exit {
            Exit::Code(code) => *code != 0,
            Exit::Signal(name) => name == "SIGABRT",
            Exit::TimedOut(_) | Exit::Flooded(..) => false,
        };
        if !gave_up || self.memory_error().is_some() {
            return Vec::new();
        }
        let mut lines = Vec::from_iter(self.stderr.lines().filter(|line| states_cause(line)));
        if lines.is_empty() {
            lines.extend(self.stderr.lines().last());
        }
        let words = lines.into_iter().flat_map(str::split_whitespace);
        words.filter(|word| is_source_place(word) || is_plain_word(word)).collect()
    }
}

fn states_cause(line: &str) -> bool {
    const MARKS: [&str; 6] = ["assert", "error", "exception", "fatal", "panicked", "file \""];
    let line = line.to_lowercase();
    MARKS.iter().any(|mark| line.contains(mark))
}

/// Whether `word` is like `game.c:12`.
fn is_source_place(word: &str) -> bool {
    let Some((file, line)) = word.split_once(':') else { return false };
    file.contains('.') && line.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether `word` is made of letters, and so is unlikely to be a value.
fn is_plain_word(word: &str) -> bool {
    let bare = word.trim_matches([':', ',', '.', '`', '(', ')']);
    word.len() > 2 && bare.chars().all(|c| c.is_alphabetic() || c == '_')
}
