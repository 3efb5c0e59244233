//! What is kept of one outcome for JSON, JUnit and Gradescope. The outcome itself is dropped,
//! because its boards may be huge.

use serde_json::{Value, json};
use snake::judge::Mismatch;

use super::answer;
use super::outcome::Label;
use crate::formats::{gradescope, json, junit};
use crate::testing::outcome::{Exit, Outcome, Verdict};
use crate::testing::sanitizer::MemoryError;
use crate::view::escape::printable;

pub struct Entry {
    pub json: Value,
    pub junit: junit::TestCase,
    pub gradescope: gradescope::Test<usize>,
}

impl Entry {
    pub fn new(name: &str, outcome: &Outcome, reason: &str, details: &str) -> Self {
        let (label, passed) = (Label::of(outcome), outcome.passed());
        let json = json!({
            "name": name,
            "verdict": label,
            "message": (!passed).then_some(reason),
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
        let cause = (!passed).then_some(junit::NotPassed {
            is_error: label == Label::BrokenCase,
            label: Some(label.text()),
            message: reason,
            details: &details,
        });
        // Each case is worth one point.
        let gradescope = gradescope::Test {
            name: printable(name),
            score: passed.into(),
            max_score: 1,
            passed,
            visibility: None,
            output: format!("{}\n{details}", label.text()),
        };
        Self { json, junit: junit::test("snake", name, Some(outcome.time), cause), gradescope }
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
