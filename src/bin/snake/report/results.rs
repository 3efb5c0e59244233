//! The results of `snake test`, and how they are shown to people.

use std::fmt::Write;
use std::time::Duration;

use serde_json::Value;
use snake::judge::Outcome;

use super::json;
use super::outcome::{Label, details, reason};
use crate::view::escape::printable;
use crate::view::style::{BAD, DOUBTFUL, GOOD, paint};
use crate::view::{width, wrap};

const INDENT: &str = "    ";
/// One bug fails many cases, so only the first failures are shown in full.
const MAX_SHOWN_IN_FULL: usize = 3;

/// What the reports say of one outcome. The outcome is not kept, because its boards may be huge.
pub(super) struct Entry {
    pub name: String,
    pub label: Label,
    pub reason: String,
    /// Lines without styles.
    pub details: String,
    pub difference: Option<Value>,
    pub stderr: String,
    pub time: Duration,
}

impl Entry {
    pub fn passed(&self) -> bool {
        self.label == Label::PASSED
    }
}

#[derive(Default)]
pub struct Results {
    pub(super) entries: Vec<Entry>,
    /// The inputs that were not run for want of a reference.
    pub unreferenced: Vec<String>,
}

impl Results {
    pub(super) fn passed(&self) -> usize {
        self.entries.iter().filter(|entry| entry.passed()).count()
    }

    pub(super) fn failed(&self) -> usize {
        self.entries.len() - self.passed()
    }

    pub fn all_passed(&self) -> bool {
        !self.entries.is_empty() && self.failed() == 0
    }

    /// Records an outcome, and returns the lines to print for it.
    pub fn add(&mut self, name: String, outcome: &Outcome) -> String {
        let (label, width) = (Label::of(outcome), width() - INDENT.len());
        let (reason, mut details) = (reason(outcome), details(outcome, width));
        let style = if outcome.passed() { GOOD } else { BAD };
        let heading = paint(style, format!("{:12}", label.text));
        let mut text = format!("{heading}  {}\n", printable(&name));
        let plain = anstream::adapter::strip_str(&details).to_string();
        if self.failed() >= MAX_SHOWN_IN_FULL && outcome.comparison().is_some() {
            details = wrap(&reason, width).join("\n");
        }
        for line in details.lines() {
            let _ = writeln!(text, "{}{line}", if line.is_empty() { "" } else { INDENT });
        }
        self.entries.push(Entry {
            name,
            label,
            reason,
            details: plain,
            difference: outcome.comparison().map(json::comparison),
            stderr: outcome.stderr.clone(),
            time: outcome.time,
        });
        text
    }

    pub fn summary(&self) -> String {
        let mut text = String::new();
        for input in &self.unreferenced {
            let label = paint(DOUBTFUL, "no reference");
            let _ = writeln!(text, "{label}  {} (--bless writes one)", printable(input));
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
