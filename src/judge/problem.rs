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

/// How much there is to read in a case. Shrinking accepts only what is smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub count: usize,
    /// What is counted, such as "cell".
    pub unit: &'static str,
    /// Decides between cases of the same count.
    pub detail: usize,
}

/// One way to simplify a case: by leaving out some of its like parts, such as its rows.
pub struct Cut<'a> {
    pub parts: usize,
    /// The case without a range of them, if that is still a fair one.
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

    /// The largest size of such a case.
    fn tiny_size(&self) -> usize;

    /// The size of a case that this problem made.
    fn size(&self, case: &Case) -> Size;

    /// The ways to simplify a case that this problem made. Every case has as many.
    fn cuts(&self, case: &Case) -> Vec<Cut<'_>>;

    /// The right output for `input`.
    fn answer(&self, input: &[u8]) -> Result<Vec<u8>, ProblemError>;

    /// How `output` is wrong, if it is.
    fn compare(&self, case: &Case, output: &[u8]) -> Result<Option<Mismatch>, ProblemError>;

    /// Whether a program with this common mistake would fail `case`.
    fn shows(&self, _case: &Case, _mistake: MistakeId) -> bool {
        false
    }

    /// An input, however it was saved, in the plain form that a program is given.
    fn clean(&self, file: Vec<u8>) -> Result<Vec<u8>, ProblemError> {
        Ok(file)
    }

    /// Likewise for the reference of a clean `input`.
    fn clean_reference(&self, file: Vec<u8>, _input: &[u8]) -> Result<Vec<u8>, ProblemError> {
        Ok(file)
    }

    /// Why a program need not cope with `input`, if it need not.
    fn outside_contract(&self, _input: &[u8]) -> Option<String> {
        None
    }

    /// What to look for in a program that copes with small cases, but not with this one.
    fn note_on_size(&self, _case: &Case) -> Option<String> {
        None
    }

    /// What to look for in a program that hangs on this small case, but not on all.
    fn note_on_hang(&self, _case: &Case) -> Option<String> {
        None
    }

    /// The edition, if the inputs are boards.
    fn edition(&self) -> Option<Edition> {
        None
    }
}
