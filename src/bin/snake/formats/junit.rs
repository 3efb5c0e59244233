//! JUnit XML.

use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCaseStatus};
pub use quick_junit::{Report, TestCase, TestSuite};

use crate::view::escape::printable;

/// Why a test did not pass.
pub struct NotPassed<'a> {
    /// Whether the trouble lies with the test or with us, and not with the program.
    pub is_error: bool,
    pub label: Option<&'a str>,
    pub message: &'a str,
    pub details: &'a str,
}

/// A test of the named `suite`, which passed unless there is a `cause`.
pub fn test(
    suite: &str,
    name: &str,
    time: Option<Duration>,
    cause: Option<NotPassed<'_>>,
) -> TestCase {
    let mut status = TestCaseStatus::success();
    if let Some(NotPassed { is_error, label, message, details }) = cause {
        let kind = if is_error { NonSuccessKind::Error } else { NonSuccessKind::Failure };
        status = TestCaseStatus::non_success(kind);
        status.set_message(message).set_description(details);
        if let Some(label) = label {
            status.set_type(label);
        }
    }
    let mut test = TestCase::new(printable(name), status);
    test.set_classname(printable(suite)).time = time;
    test
}

pub fn skipped_test(name: &str, reason: &str) -> TestCase {
    let mut status = TestCaseStatus::skipped();
    status.set_message(reason);
    TestCase::new(printable(name), status)
}

pub fn suite(name: &str, tests: impl IntoIterator<Item = TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(printable(name));
    suite.add_test_cases(tests);
    suite
}

pub fn to_text(report: &Report) -> Result<String> {
    // Jenkins's `junit-10.xsd` allows `skipped` on a suite, but not on the root. A quote within a
    // name is escaped, so the first match is the root's own attribute.
    Ok(report.to_string()?.replacen(&format!(" skipped=\"{}\"", report.skipped), "", 1))
}
