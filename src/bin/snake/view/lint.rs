//! The report of `snake check`, for people and as JSON.

use annotate_snippets::Level;
use serde_json::{Value, json};
use snake::judge::count;
use snake::judge::lint::{Report, WarningKind};
use snake::{Excerpt, Fault, FaultKind};

use super::diagnostic::Diagnostic;
use super::escape::printable;
use super::fault::{diagnose, likely_fix};
use super::style::{BAD, DOUBTFUL, GOOD, paint};

pub fn text(report: &Report, file: &str, width: usize) -> String {
    let errors = report.errors.iter().map(|fault| diagnose(fault, file));
    let warnings = report.warnings.iter().map(|warning| {
        let diagnostic = Diagnostic::new(Level::WARNING, &warning.message);
        diagnostic.at(file, &warning.place).help(describe(warning.kind).1)
    });
    let diagnostics: String = errors.chain(warnings).map(|one| one.render(width) + "\n").collect();

    let counts =
        [count(report.error_count, "error"), count(report.warning_count, "warning")].join(", ");
    let verdict = match (report.error_count, report.warning_count) {
        (0, 0) => paint(GOOD, "ok"),
        (0, _) => paint(DOUBTFUL, counts),
        _ => paint(BAD, counts),
    };
    let hidden =
        report.error_count + report.warning_count - report.errors.len() - report.warnings.len();
    let aside = if hidden > 0 { format!(" ({hidden} not shown)") } else { String::new() };
    format!("{diagnostics}{}: {verdict}{aside}\n", printable(file))
}

pub fn json(report: &Report, file: &str) -> Value {
    let errors = report.errors.iter().map(|Fault { kind, place, .. }| {
        entry("error", code(*kind), &kind.to_string(), Some((place, &likely_fix(*kind))))
    });
    let warnings = report.warnings.iter().map(|warning| {
        let (code, help) = describe(warning.kind);
        entry("warning", code, &warning.message, Some((&warning.place, help)))
    });
    let all = Vec::from_iter(errors.chain(warnings));
    let Report { error_count, warning_count, .. } = report;
    json!({ "file": file, "errors": error_count, "warnings": warning_count, "problems": all })
}

/// The report for a file that could not be read. It has the same fields as any other report.
pub fn json_for_trouble(error: &anyhow::Error, file: &str) -> Value {
    let entry = entry("error", "unreadable", &format!("{error:#}"), None);
    json!({ "file": file, "errors": 1, "warnings": 0, "problems": [entry] })
}

fn entry(severity: &str, code: &str, message: &str, detail: Option<(&Excerpt, &str)>) -> Value {
    let (place, help) = detail.unzip();
    json!({
        "severity": severity,
        "code": code,
        "line": place.map(|place| place.line),
        "column": place.map(|place| place.column),
        "message": message,
        "help": help,
    })
}

fn code(kind: FaultKind) -> &'static str {
    match kind {
        FaultKind::Empty => "empty",
        FaultKind::Binary => "binary",
        FaultKind::LoneCarriageReturn => "lone-cr",
        FaultKind::Character { .. } => "character",
        FaultKind::BrokenSnake { .. } => "broken-snake",
        FaultKind::Loop { .. } => "loop",
        FaultKind::Merge { .. } => "merge",
        FaultKind::AmbiguousHead { .. } => "ambiguous-head",
        _ => "invalid",
    }
}

/// A warning's code, and why it matters.
fn describe(kind: WarningKind) -> (&'static str, &'static str) {
    match kind {
        WarningKind::Encoding => {
            ("encoding", "a C program reads bytes; save the file as plain ASCII")
        }
        WarningKind::LineEnds => {
            ("line-ends", "a C program expects exactly one LF after every row")
        }
        WarningKind::Padding => (
            "padding",
            "a C program counts padding as rows and cells, which moves its fruit; remove it",
        ),
        WarningKind::WallGap => {
            ("wall-gap", "the course's boards are enclosed, with `#` at both ends of every row")
        }
        WarningKind::ShortSnake => ("short-snake", "the course's snakes have at least three cells"),
        WarningKind::DeadSnake => {
            ("dead-snake", "the course's snakes are all alive when a board is read")
        }
        WarningKind::HeadFacesBody => {
            ("head-faces-body", "a C program that looks for this head goes round for ever")
        }
        WarningKind::HeadFacesTail => {
            ("head-faces-tail", "a C program that looks for this head goes on into that tail")
        }
        WarningKind::RaggedRows => ("ragged-rows", "the boards of Spring 2022 are rectangles"),
        WarningKind::StrayCell => {
            ("stray-cell", "it is only an obstacle; give it a tail, or make it a wall")
        }
        WarningKind::Fruit => (
            "fruit",
            "the course's fruit loop never ends here; make room, or change the board's size",
        ),
    }
}
