//! Gradescope's `results.json`.

use anstream::adapter::strip_str;
use serde::Serialize;
use serde_json::{Value, json};

/// One entry of the results. `output` may have styles, which are dropped.
#[derive(Clone)]
pub struct Test<Score> {
    pub name: String,
    pub score: Score,
    pub max_score: Score,
    pub passed: bool,
    /// When students see it. `None` leaves that to Gradescope.
    pub visibility: Option<&'static str>,
    pub output: String,
}

/// If any test states its visibility, the results state theirs too: students see `output`, but not
/// what the autograder printed, which could give a hidden test away.
pub fn results<Score: Serialize>(score: Score, output: &str, tests: &[Test<Score>]) -> Value {
    let mut results = json!({
        "score": score,
        "output": strip_str(output).to_string().trim(),
        // The default for the first of these is HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
    });
    if tests.iter().any(|test| test.visibility.is_some()) {
        results["visibility"] = "visible".into();
        results["stdout_visibility"] = "hidden".into();
    }
    results["tests"] = tests.iter().map(Test::json).collect();
    results
}

/// A score of 0, with the reason why no test was run.
pub fn without_tests(reason: &str) -> Value {
    json!({ "score": 0, "output": reason, "output_format": "text", "tests": [] })
}

impl<Score: Serialize> Test<Score> {
    fn json(&self) -> Value {
        let mut test = json!({
            "name": self.name,
            "score": self.score,
            "max_score": self.max_score,
            "status": if self.passed { "passed" } else { "failed" },
        });
        if let Some(visibility) = self.visibility {
            test["visibility"] = visibility.into();
        }
        test["output"] = strip_str(&self.output).to_string().into();
        test
    }
}
