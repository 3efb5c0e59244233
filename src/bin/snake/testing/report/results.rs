//! The results of `snake test`, for people and for other programs.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::Result;
use serde_json::{Value, json};

use super::entry::Entry;
use super::outcome::{Label, details, reason};
use crate::formats::{gradescope, junit};
use crate::testing::outcome::{Exit, Outcome, Verdict};
use crate::view::escape::printable;
use crate::view::style::{BAD, DOUBTFUL, FAINT, GOOD, paint};
use crate::view::{width, wrap, wrapped};

const INDENT: &str = "    ";
/// One bug fails many cases, so only the first wrong outputs are shown in full.
const MAX_SHOWN_IN_FULL: usize = 3;

#[derive(Default)]
pub struct Results {
    /// Whether no program is run, and the references are only compared with our engine's answers.
    pub checks_references: bool,
    entries: Vec<Entry>,
    passed: usize,
    failed: usize,
    /// The inputs that were not run because they have no reference.
    pub unreferenced: Vec<String>,
    /// The name of the first case that failed in each way.
    first_with: HashMap<Summary, String>,
    wrong_outputs: usize,
    /// The failures that have more to say than their line, each with that line.
    failures: Vec<String>,
}

impl Results {
    pub fn all_passed(&self) -> bool {
        self.passed > 0 && self.failed == 0
    }

    /// Records an outcome, and returns its line. What else there is to say of a failure is kept for
    /// the end.
    pub fn add(&mut self, name: String, outcome: &Outcome) -> String {
        let width = width() - INDENT.len();
        let reason = reason(outcome);
        let details = details(outcome, width);
        let (style, label) = match Label::of(outcome) {
            Label::Passed if self.checks_references => (FAINT, "reference ok"),
            Label::WrongOutput if self.checks_references => (BAD, "wrong ref"),
            Label::Passed => (GOOD, Label::Passed.text()),
            label => (BAD, label.text()),
        };
        let mut text = format!("{}  {}\n", paint(style, format!("{label:12}")), printable(&name));

        let is_wrong_output = matches!(outcome.verdict, Verdict::Wrong(_));
        self.wrong_outputs += usize::from(is_wrong_output);
        let first = self.first_with.entry(Summary::of(outcome)).or_insert_with(|| name.clone());
        let shown = if is_wrong_output && self.wrong_outputs <= MAX_SHOWN_IN_FULL {
            details.clone()
        } else if *first != name && !outcome.passed() {
            let like = paint(FAINT, format!("(like {})", printable(first)));
            if textwrap::core::display_width(&format!("{text} {like}")) <= width + INDENT.len() {
                text = format!("{} {like}\n", text.trim_end());
            } else {
                text += &indented(&like);
            }
            String::new()
        } else if is_wrong_output {
            wrap(&reason, width).join("\n")
        } else {
            details.clone()
        };
        if outcome.passed() {
            text += &indented(&shown);
        } else if !shown.is_empty() {
            self.failures.push(format!("\n{text}{}", indented(&shown)));
        }
        self.passed += usize::from(outcome.passed());
        self.failed += usize::from(!outcome.passed());
        self.entries.push(Entry::new(&name, outcome, &reason, &details));
        text
    }

    /// Records that the test could not go on.
    pub fn add_trouble(&mut self, error: &anyhow::Error) {
        let outcome = Outcome::of(Verdict::BrokenCase(format!("{error:#}")));
        self.add("running the tests".to_owned(), &outcome);
    }

    /// The details of the failures. The first is the simplest, so it comes last and stays on the
    /// screen.
    pub fn failures(&self) -> String {
        self.failures.iter().rev().map(String::as_str).collect()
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
        let Self { passed, failed, .. } = *self;
        let mut tally = if self.checks_references {
            format!("No program was tested. References: {passed} ok, {failed} wrong")
        } else {
            format!("{passed} passed, {failed} failed")
        };
        if !self.unreferenced.is_empty() {
            let _ = write!(tally, ", {} without a reference", self.unreferenced.len());
        }
        if self.entries.is_empty() {
            tally += ": no case ran";
        } else if self.failed > MAX_SHOWN_IN_FULL {
            tally += "; --filter NAME shows one in full";
        }
        let style = if !self.all_passed() {
            BAD
        } else if self.checks_references {
            DOUBTFUL
        } else {
            GOOD
        };
        format!("{text}\n{}", wrapped(&paint(style, tally)))
    }

    pub fn json(&self) -> Value {
        json!({
            "ok": self.all_passed(),
            "tested_program": !self.checks_references,
            "passed": self.passed,
            "failed": self.failed,
            "without_reference": self.unreferenced,
            "cases": Vec::from_iter(self.entries.iter().map(|entry| &entry.json)),
        })
    }

    pub fn junit(&self) -> Result<String> {
        let tests = self.entries.iter().map(|entry| entry.junit.clone());
        let skipped =
            self.unreferenced.iter().map(|input| junit::skipped_test(input, "no reference"));
        let title = if self.checks_references { "references only" } else { "snake test" };
        let mut report = junit::Report::new(title);
        report.add_test_suite(junit::suite("snake", tests.chain(skipped)));
        junit::to_text(&report)
    }

    pub fn gradescope(&self) -> Value {
        let tests = Vec::from_iter(self.entries.iter().map(|entry| entry.gradescope.clone()));
        gradescope::results(self.passed, &self.summary(None, None), &tests)
    }
}

fn indented(text: &str) -> String {
    textwrap::indent(&String::from_iter(text.lines().map(|line| format!("{line}\n"))), INDENT)
}

/// Equal for two failures whose reports would read alike, so that only the first is shown in full.
#[derive(PartialEq, Eq, Hash)]
struct Summary {
    /// `None` for a hang, whatever its time limit was.
    reason: Option<String>,
    stated_cause: String,
    notes: Vec<String>,
}

impl Summary {
    fn of(outcome: &Outcome) -> Self {
        let has_hung = matches!(outcome.exit, Exit::TimedOut(_));
        Self {
            reason: if has_hung { None } else { Some(reason(outcome)) },
            stated_cause: outcome.stated_cause().join(" "),
            notes: outcome.notes.clone(),
        }
    }
}
