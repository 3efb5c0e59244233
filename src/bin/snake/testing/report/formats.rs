//! The results of `snake test` for other programs: JSON, JUnit XML and Gradescope's results.json.

use anyhow::Result;
use serde_json::{Value, json};

use super::outcome::Label;
use super::results::{Entry, Results};
use crate::formats::{gradescope, junit};
use crate::testing::outcome::Exit;
use crate::testing::sanitizer::MemoryError;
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
                "memory_error": entry.memory_error.as_ref().map(memory_error),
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
        let tests = self.entries.iter().map(|entry| {
            let cause = (!entry.passed()).then_some(junit::Cause {
                is_error: entry.label == Label::BROKEN,
                label: Some(entry.label.text),
                message: &entry.reason,
                details: &entry.details,
            });
            junit::test("snake", &entry.name, Some(entry.time), cause)
        });
        let skipped =
            self.unreferenced.iter().map(|input| junit::skipped_test(input, "no reference"));
        let mut report = junit::Report::new("snake test");
        report.add_test_suite(junit::suite("snake", tests.chain(skipped)));
        junit::to_text(&report)
    }

    /// One point for each case.
    pub fn gradescope(&self) -> Value {
        let test = |entry: &Entry| gradescope::Test {
            name: printable(&entry.name),
            score: usize::from(entry.passed()),
            max_score: 1,
            passed: entry.passed(),
            visibility: None,
            output: format!("{}\n{}", entry.label.text, entry.details),
        };
        let tests = Vec::from_iter(self.entries.iter().map(test));
        gradescope::results(self.passed(), &self.summary(None, None), &tests)
    }
}

fn memory_error(error: &MemoryError) -> Value {
    let frame = error.frames.first();
    json!({
        "kind": error.kind.name(),
        "function": frame.and_then(|frame| frame.function.as_ref()),
        "file": frame.and_then(|frame| Some(&frame.place.as_ref()?.0)),
        "line": frame.and_then(|frame| Some(frame.place.as_ref()?.1)),
    })
}
