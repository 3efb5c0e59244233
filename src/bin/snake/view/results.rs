//! The results of `snake test`: for people, and as JSON, JUnit XML and Gradescope's results.json.

use std::fmt::Write;
use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};

use super::escape::printable;
use super::style::{BAD, DOUBTFUL, GOOD, paint};
use super::{json, verdict};
use crate::harness::{Judged, Verdict};

const INDENT: &str = "    ";
/// The verdict on a case whose own files are at fault.
const BROKEN: &str = "broken case";
/// One bug fails many cases, so only the first failures are shown in full.
const MAX_SHOWN_IN_FULL: usize = 3;

/// One run, reduced to what the reports need.
pub struct Entry {
    name: String,
    verdict: &'static str,
    passed: bool,
    reason: String,
    /// Styled lines.
    details: String,
    difference: Option<Value>,
    stderr: String,
    time: Duration,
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

    fn plain_details(&self) -> String {
        anstream::adapter::strip_str(&self.details).to_string()
    }
}

pub struct Results {
    pub entries: Vec<Entry>,
    unreferenced: Vec<String>,
}

impl Results {
    pub fn new(unreferenced: Vec<String>) -> Self {
        Self {
            entries: Vec::new(),
            unreferenced,
        }
    }

    fn passed(&self) -> usize {
        self.entries.iter().filter(|entry| entry.passed).count()
    }

    fn failed(&self) -> usize {
        self.entries.len() - self.passed()
    }

    pub fn all_passed(&self) -> bool {
        !self.entries.is_empty() && self.failed() == 0
    }

    /// What to print for the `entry` that is about to be added.
    pub fn line_for(&self, entry: &Entry) -> String {
        let verdict = paint(
            if entry.passed { GOOD } else { BAD },
            format!("{:12}", entry.verdict),
        );
        let mut text = format!("{verdict}  {}\n", printable(&entry.name));
        let details =
            if entry.passed || self.failed() < MAX_SHOWN_IN_FULL || entry.difference.is_none() {
                entry.details.clone()
            } else {
                super::wrap(&entry.reason, super::width() - INDENT.len()).join("\n")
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
            tally += ": no case ran; a case is a pair of files, NAME-in.snk and NAME-ref.snk";
        } else if self.failed() > MAX_SHOWN_IN_FULL {
            tally += "; --filter NAME shows one in full";
        }
        format!(
            "{text}\n{}\n",
            paint(if self.all_passed() { GOOD } else { BAD }, tally)
        )
    }

    pub fn json(&self) -> Value {
        let cases = self.entries.iter().map(|entry| {
            json!({
                "name": entry.name,
                "verdict": entry.verdict.replace(' ', "-"),
                "message": (!entry.passed).then_some(&entry.reason),
                "difference": entry.difference,
                "stderr": entry.stderr,
                "seconds": entry.time.as_secs_f64(),
            })
        });
        json!({
            "ok": self.all_passed(),
            "passed": self.passed(),
            "failed": self.failed(),
            "without_reference": self.unreferenced,
            "cases": Vec::from_iter(cases),
        })
    }

    pub fn junit(&self) -> Result<String> {
        let mut suite = TestSuite::new("snake");
        for entry in &self.entries {
            let mut status = TestCaseStatus::success();
            if !entry.passed {
                let kind = if entry.verdict == BROKEN {
                    NonSuccessKind::Error
                } else {
                    NonSuccessKind::Failure
                };
                status = TestCaseStatus::non_success(kind);
                status
                    .set_type(entry.verdict)
                    .set_message(&entry.reason)
                    .set_description(entry.plain_details());
            }
            let mut case = TestCase::new(printable(&entry.name), status);
            case.set_classname("snake").set_time(entry.time);
            suite.add_test_case(case);
        }
        for input in &self.unreferenced {
            let mut status = TestCaseStatus::skipped();
            status.set_message("no reference");
            suite.add_test_case(TestCase::new(printable(input), status));
        }
        let mut report = Report::new("snake test");
        report.add_test_suite(suite);
        Ok(report.to_string()?)
    }

    /// One point for each case.
    pub fn gradescope(&self) -> Value {
        let tests = self.entries.iter().map(|entry| {
            json!({
                "name": printable(&entry.name),
                "score": u8::from(entry.passed),
                "max_score": 1,
                "status": if entry.passed { "passed" } else { "failed" },
                "output": format!("{}\n{}", entry.verdict, entry.plain_details()),
            })
        });
        json!({
            "score": self.passed(),
            "output": anstream::adapter::strip_str(&self.summary()).to_string().trim(),
            "output_format": "text",
            "test_output_format": "text",
            "test_name_format": "text",
            "tests": Vec::from_iter(tests),
        })
    }
}
