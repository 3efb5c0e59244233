//! The results of `snake test`, and how they are shown to people.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::Duration;

use serde_json::Value;
use snake::judge::Mismatch;

use super::answer;
use super::outcome::{Label, details, reason};
use crate::formats::json;
use crate::testing::outcome::{Exit, Outcome, Verdict};
use crate::testing::sanitizer::MemoryError;
use crate::view::escape::printable;
use crate::view::style::{BAD, DOUBTFUL, FAINT, GOOD, paint};
use crate::view::{width, wrap, wrapped};

const INDENT: &str = "    ";
/// One bug fails many cases, so only the first wrong outputs are shown in full.
const MAX_SHOWN_IN_FULL: usize = 3;

/// What the reports say of one outcome. The outcome is not kept, because its boards may be huge.
pub(super) struct Entry {
    pub name: String,
    pub label: Label,
    pub reason: String,
    /// Lines without styles.
    pub details: String,
    pub difference: Option<Value>,
    pub memory_error: Option<MemoryError>,
    pub exit: Exit,
    pub stdout: String,
    pub stderr: String,
    pub notes: Vec<String>,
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
    /// The first case that failed in each way.
    first_of_kind: HashMap<String, String>,
    wrong_outputs: usize,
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
        let (reason, details) = (reason(outcome), details(outcome, width));
        let style = if outcome.passed() { GOOD } else { BAD };
        let mut text =
            format!("{}  {}\n", paint(style, format!("{:12}", label.text)), printable(&name));

        let is_wrong_output = matches!(outcome.verdict, Verdict::Wrong(_));
        self.wrong_outputs += usize::from(is_wrong_output);
        let first =
            self.first_of_kind.entry(kind(outcome, &reason)).or_insert_with(|| name.clone());
        let shown = if is_wrong_output && self.wrong_outputs <= MAX_SHOWN_IN_FULL {
            details.clone()
        } else if *first != name && !outcome.passed() {
            let like = paint(FAINT, format!("(like {})", printable(first)));
            if textwrap::core::display_width(&format!("{text} {like}")) <= width + INDENT.len() {
                text = format!("{} {like}\n", text.trim_end());
                String::new()
            } else {
                like
            }
        } else if is_wrong_output {
            wrap(&reason, width).join("\n")
        } else {
            details.clone()
        };
        for line in shown.lines() {
            let _ = writeln!(text, "{}{line}", if line.is_empty() { "" } else { INDENT });
        }
        self.entries.push(Entry {
            name,
            label,
            reason,
            details: anstream::adapter::strip_str(&details).to_string(),
            difference: match &outcome.verdict {
                Verdict::Wrong(Mismatch::Boards(boards, _)) => Some(json::comparison(boards)),
                Verdict::Wrong(Mismatch::Answer(answer)) => Some(answer::json(answer)),
                _ => None,
            },
            memory_error: outcome.memory_error().cloned(),
            exit: outcome.exit.clone(),
            stdout: outcome.stdout.clone(),
            stderr: outcome.stderr.clone(),
            notes: outcome.notes.clone(),
            time: outcome.time,
        });
        text
    }

    /// Records that the test could not go on.
    pub fn add_trouble(&mut self, error: &anyhow::Error) {
        let outcome = Outcome::of(Verdict::BrokenCase(format!("{error:#}")));
        self.add("running the tests".to_owned(), &outcome);
    }

    /// The closing lines, with the command to `rerun` the first failure and what was left `untried`.
    pub fn summary(&self, rerun: Option<&str>, untried: Option<&str>) -> String {
        let mut text = String::new();
        for input in &self.unreferenced {
            let label = paint(DOUBTFUL, "no reference");
            let _ = writeln!(text, "{label}  {} (--bless writes one)", printable(input));
        }
        if let Some(command) = rerun {
            let _ = write!(text, "\n{}  {command}\n", wrapped("To run the first failure again:"));
        }
        if let Some(untried) = untried {
            text += &format!("\n{}", wrapped(untried));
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
        format!("{text}\n{}", wrapped(&paint(if self.all_passed() { GOOD } else { BAD }, tally)))
    }
}

/// The same for failures that are told in the same words. All hangs count as one kind.
fn kind(outcome: &Outcome, reason: &str) -> String {
    let reason = if matches!(outcome.exit, Exit::TimedOut(_)) { "hang" } else { reason };
    format!("{reason} {:?} {:?}", outcome.stated_cause(), outcome.notes)
}
