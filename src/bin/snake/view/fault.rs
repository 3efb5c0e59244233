//! What to tell someone whose board is faulty.

use snake::{Error, Fault, FaultKind, Slip};

use super::diagnostic::Diagnostic;

/// Words an error from loading `file`.
pub fn explain_error(error: Error, file: &str) -> anyhow::Error {
    match error {
        Error::Invalid(fault) => diagnose(&fault, file).into(),
        Error::Read(cause) => anyhow::Error::new(cause).context(format!("cannot read {file}")),
        Error::TooLarge { limit } => {
            let title = format!("{file} is larger than the limit of {limit} bytes");
            Diagnostic::error(title).help("raise the limit with --max-size").into()
        }
        other => anyhow::Error::new(other).context(format!("cannot load {file}")),
    }
}

pub fn diagnose(fault: &Fault, file: &str) -> Diagnostic {
    let diagnostic = Diagnostic::error(fault.kind).at(file, &fault.place);
    match fault.kind {
        FaultKind::Loop { at, .. } => {
            diagnostic.note(format!("it comes back to the cell at {at}, as (row, column) from 0"))
        }
        FaultKind::Merge { at, .. } | FaultKind::AmbiguousHead { at, .. } => {
            diagnostic.note(format!("both lead to the cell at {at}, as (row, column) from 0"))
        }
        _ => diagnostic,
    }
    .help(likely_fix(fault.kind))
}

pub fn likely_fix(kind: FaultKind) -> String {
    match kind {
        FaultKind::Empty => "a board needs at least one row; `snake new` prints one to start from",
        FaultKind::Binary => "check the path; if this is UTF-16 text, save it as UTF-8",
        FaultKind::LoneCarriageReturn => "save the file with LF or CRLF line ends",
        FaultKind::Character { slip, .. } => match slip {
            Some(Slip::Tab) => "replace each tab with spaces, one for each empty cell",
            Some(Slip::Lookalike(cell)) => {
                return format!("did you mean `{cell}`, {}?", cell.name());
            }
            Some(Slip::HeadLetter) => "the sp22 edition has no head letters; drop `--edition sp22`",
            Some(Slip::Title) => "this looks like a title or a comment; delete the line",
            Some(Slip::Fence) => "this is a Markdown code fence; delete the line",
            Some(Slip::OdInput) => "this looks like input for `snake puzzle od`",
            Some(Slip::LeetcodeInput) => "this looks like input for `snake puzzle leetcode`",
            _ => {
                "a board holds only `#`, `*`, spaces, tails `wasd`, bodies `^<v>` and heads `WASDx`"
            }
        },
        FaultKind::BrokenSnake { maybe_sp22: true, .. } => {
            "end the snake with a head (W, A, S or D); or, for a Spring 2022 board, which has no \
             head letters, pass `--edition sp22`"
        }
        FaultKind::BrokenSnake { .. } => {
            "a tail or body must point at the next body cell or at the head; turn this cell, or \
             give the snake a head"
        }
        FaultKind::Loop { .. } => "make this cell the head, or turn it toward one",
        FaultKind::AmbiguousHead { .. } => {
            "in the sp22 edition a head that faces another snake's body reads as a part of that \
             snake; turn it or move it"
        }
        _ => "each snake needs cells and a head of its own; make this cell a head, or turn it",
    }
    .to_owned()
}
