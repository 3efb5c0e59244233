//! The results of `snake test`, and how they are shown to people.

use std::fmt::Write;
use std::time::Duration;

use serde_json::Value;

use super::{json, verdict};
use crate::harness::{Judged, Verdict};
use crate::view::escape::printable;
use crate::view::style::{BAD, DOUBTFUL, GOOD, paint};

const INDENT: &str = "    ";
/// The verdict on a case whose own files are at fault.
pub(super) const BROKEN: &str = "broken case";
/// One bug fails many cases, so only the first failures are shown in full.
const MAX_SHOWN_IN_FULL: usize = 3;

/// One run, reduced to what the reports need.
pub struct Entry {
    pub(super) name: String,
    pub(super) verdict: &'static str,
    pub(super) passed: bool,
    pub(super) reason: String,
    /// Styled lines.
    details: String,
    pub(super) difference: Option<Value>,
    pub(super) stderr: String,
    pub(super) time: Duration,
}

impl Entry {
    pub fn new(name: String, judged: &Judged, width: usize) -> Self {
        Self {
            name,
            verdict: judged.verdict.name(),
            passed: judged.verdict.is_pass(),
            reason: verdict::reason(&judged.verdict),
            details: verdict::details(judged, width - INDENT.len()),
            difference: match &judged.verdict {
                Verdict::WrongBoard(mismatch) => Some(json::comparison(&mismatch.comparison)),
                _ => None,
            },
            stderr: judged.stderr.clone(),
            time: judged.time,
        }
    }

    pub fn broken(name: String, error: &anyhow::Error) -> Self {
        let reason = printable(&format!("{error:#}"));
        Self {
            name,
            verdict: BROKEN,
            passed: false,
            details: format!("{reason}\n"),
            reason,
            difference: None,
            stderr: String::new(),
            time: Duration::ZERO,
        }
    }

    pub(super) fn plain_details(&self) -> String {
        anstream::adapter::strip_str(&self.details).to_string()
    }
}

#[derive(Default)]
pub struct Results {
    pub entries: Vec<Entry>,
    /// The inputs that were not run for want of a reference.
    pub unreferenced: Vec<String>,
}

impl Results {
    pub(super) fn passed(&self) -> usize {
        self.entries.iter().filter(|entry| entry.passed).count()
    }

    pub(super) fn failed(&self) -> usize {
        self.entries.len() - self.passed()
    }

    pub fn all_passed(&self) -> bool {
        !self.entries.is_empty() && self.failed() == 0
    }

    /// What to print for the `entry` that is about to be added.
    pub fn line_for(&self, entry: &Entry) -> String {
        let verdict = paint(if entry.passed { GOOD } else { BAD }, format!("{:12}", entry.verdict));
        let mut text = format!("{verdict}  {}\n", printable(&entry.name));
        let details =
            if entry.passed || self.failed() < MAX_SHOWN_IN_FULL || entry.difference.is_none() {
                entry.details.clone()
            } else {
                crate::view::wrap(&entry.reason, crate::view::width() - INDENT.len()).join("\n")
            };
        for line in details.lines() {
            let _ = writeln!(text, "{}{line}", if line.is_empty() { "" } else { INDENT });
        }
        text
    }

    pub fn summary(&self) -> String {
        let mut text = String::new();
        for input in &self.unreferenced {
            let _ = writeln!(
                text,
                "{}  {} (--bless writes one)",
                paint(DOUBTFUL, "no reference"),
                printable(input)
            );
        }
        let mut tally = format!("{} passed, {} failed", self.passed(), self.failed());
        if !self.unreferenced.is_empty() {
            let _ = write!(tally, ", {} without a reference", self.unreferenced.len());
        }
        if self.entries.is_empty() {
            tally += ": no case ran";
        } else if self.failed() > MAX_SHOWN_IN_FULL {
            tally += "; --filter NAME shows one in full";
        }
        format!("{text}\n{}\n", paint(if self.all_passed() { GOOD } else { BAD }, tally))
    }
}
