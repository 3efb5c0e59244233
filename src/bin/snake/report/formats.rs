//! The results of `snake test` for other programs: JSON, JUnit XML and Gradescope's results.json.

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::{Value, json};
use snake::judge::Exit;

use super::outcome::Label;
use super::results::Results;
use crate::view::escape::printable;

impl Results {
    pub fn json(&self) -> Value {
        let cases = self.entries.iter().map(|entry| {
            json!({
                "name": entry.name,
                "verdict": entry.label.code,
                "message": (!entry.passed()).then_some(&entry.reason),
                "difference": entry.difference,
                "exit_code": if let Exit::Code(code) = entry.exit { Some(code) } else { None },
                "signal": if let Exit::Signal(name) = &entry.exit { Some(name) } else { None },
                "memory_error": entry.memory_error,
                "notes": entry.notes,
                "stdout": entry.stdout,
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
            if !entry.passed() {
                let is_broken = entry.label == Label::BROKEN;
                let kind = if is_broken { NonSuccessKind::Error } else { NonSuccessKind::Failure };
                status = TestCaseStatus::non_success(kind);
                status
                    .set_type(entry.label.text)
                    .set_message(&entry.reason)
                    .set_description(&entry.details);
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
        junit_text(&report)
    }

    /// One point for each case.
    pub fn gradescope(&self) -> Value {
        let tests = self.entries.iter().map(|entry| {
            json!({
                "name": printable(&entry.name),
                "score": u8::from(entry.passed()),
                "max_score": 1,
                "status": if entry.passed() { "passed" } else { "failed" },
                "output": format!("{}\n{}", entry.label.text, entry.details),
            })
        });
        json!({
            "score": self.passed(),
            "output": anstream::adapter::strip_str(&self.summary(None, None)).to_string().trim(),
            "output_format": "text",
            "test_output_format": "text",
            "test_name_format": "text",
            "tests": Vec::from_iter(tests),
        })
    }
}

/// The XML of `report`, within Jenkins's `junit-10.xsd`, which has `skipped` only on a suite.
pub fn junit_text(report: &Report) -> Result<String> {
    let xml = report.to_string()?;
    // A quote within a name is escaped, so the first match is the root's own attribute.
    Ok(xml.replacen(&format!(" skipped=\"{}\"", report.skipped), "", 1))
}
