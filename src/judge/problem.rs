//! What a kind of problem supplies. Running, searching, shrinking and reporting know only this.

use std::ops::Range;

use super::mismatch::{Mismatch, MistakeId};
use crate::board::Edition;

/// Why an input has no answer, or an output could not be compared.
pub type ProblemError = Box<dyn std::error::Error + Send + Sync>;

/// An input and the right output for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Case {
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
}

/// The size of a case. Shrinking accepts only a smaller one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CaseSize {
    pub count: usize,
    /// What is counted, such as "cell".
    pub unit: &'static str,
    /// Breaks ties between cases with the same count.
    pub detail: usize,
    /// Whether the case can be read at a glance.
    pub is_tiny: bool,
}

/// One way to simplify a case: leaving out parts of one sort, such as rows.
pub struct Cut<'a> {
    /// How many such parts the case has.
    pub parts: usize,
    /// Gives the case without a range of those parts, or `None` if that is not a fair case.
    pub without: Box<dyn Fn(Range<usize>) -> Option<Case> + 'a>,
}

/// A kind of problem on which programs can be judged.
pub trait Problem: Sync {
    /// The built-in cases, each named for the rule that it tests, the simplest first.
    fn suite(&self) -> Vec<(&'static str, Case)>;

    /// The case with this `number` among those of a `seed`.
    fn random_case(&self, seed: u64, number: u64) -> Case;

    /// A case that can be read at a glance, for when a failing one cannot be cut down.
    fn tiny_case(&self, number: u64) -> Case;

    /// The size of a case that this problem made.
    fn size(&self, case: &Case) -> CaseSize;

    /// The ways to simplify a case that this problem made. All its cases must have the same cuts in
    /// the same order, because the shrinker refers to a cut by its index.
    fn cuts(&self, case: &Case) -> Vec<Cut<'_>>;

    /// The right output for `input`.
    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, ProblemError>;

    /// How `output` is wrong, if it is.
    fn compare(&self, case: &Case, output: &[u8]) -> Result<Option<Mismatch>, ProblemError>;

    /// Whether a program with this common mistake would fail `case`.
    fn shows(&self, case: &Case, mistake: MistakeId) -> bool;

    /// Converts an input file to the plain form that a program is given.
    fn clean(&self, file: Vec<u8>) -> Result<Vec<u8>, ProblemError>;

    /// Converts a reference file in the same way. `input` is already clean.
    fn clean_reference(&self, file: Vec<u8>, _input: &[u8]) -> Result<Vec<u8>, ProblemError> {
        Ok(file)
    }

    /// If `input` is outside what a program must handle, the reason.
    fn outside_contract(&self, input: &[u8]) -> Option<String>;

    /// Advice for a program that handles small cases, but fails on this large one.
    fn note_on_size(&self, _case: &Case) -> Option<String> {
        None
    }

    /// Advice for a program that hangs on this small case, but not on every case.
    fn note_on_hang(&self, _case: &Case) -> Option<String> {
        None
    }

    /// The edition, if the inputs are boards.
    fn edition(&self) -> Option<Edition> {
        None
    }
}
