//! What is kept of one outcome for JSON, JUnit and Gradescope. The outcome itself is dropped,
//! because its boards may be huge.

use std::time::Duration;

use serde_json::{Value, json};
use snake::judge::Mismatch;

use super::answer;
use super::outcome::Label;
use crate::formats::{gradescope, json, junit};
use crate::testing::outcome::{Exit, Outcome, Verdict};
use crate::testing::sanitizer::MemoryError;
use crate::view::escape::printable;

pub struct Entry {
    name: String,
    label: Label,
    reason: String,
    /// Lines without styles.
    details: String,
    time: Duration,
    pub json: Value,
}

impl Entry {
    pub fn new(name: String, outcome: &Outcome, reason: String, details: &str) -> Self {
        let label = Label::of(outcome);
        let json = json!({
            "name": name,
            "verdict": label,
            "message": (!outcome.passed()).then_some(&reason),
            "difference": match &outcome.verdict {
                Verdict::Wrong(Mismatch::Boards(boards, _)) => json::comparison(boards),
                Verdict::Wrong(Mismatch::Answer(answer)) => answer::json(answer),
                _ => Value::Null,
            },
            "exit_code": if let Exit::Code(code) = outcome.exit { Some(code) } else { None },
            "signal": if let Exit::Signal(name) = &outcome.exit { Some(name) } else { None },
            "memory_error": outcome.memory_error().map(memory_error),
            "notes": outcome.notes,
            "stdout": outcome.stdout,
            "stderr": outcome.stderr,
            "seconds": outcome.time.as_secs_f64(),
        });
        let details = anstream::adapter::strip_str(details).to_string();
        Self { name, label, reason, details, time: outcome.time, json }
    }

    pub fn passed(&self) -> bool {
        self.label == Label::Passed
    }

    pub fn junit(&self, suite: &str) -> junit::TestCase {
        let cause = (!self.passed()).then_some(junit::Cause {
            is_error: self.label == Label::BrokenCase,
            label: Some(self.label.text()),
            message: &self.reason,
            details: &self.details,
        });
        junit::test(suite, &self.name, Some(self.time), cause)
    }

    /// Each case is worth one point.
    pub fn gradescope(&self) -> gradescope::Test<usize> {
        gradescope::Test {
            name: printable(&self.name),
            score: self.passed().into(),
            max_score: 1,
            passed: self.passed(),
            visibility: None,
            output: format!("{}\n{}", self.label.text(), self.details),
        }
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
