//! What to tell someone whose puzzle input is faulty.

use snake::puzzle::{Error, FaultKind};

use super::diagnostic::Diagnostic;
use super::fault;

pub const OD_FORMAT: &str =
    "the input is a line of commands, a line with the size, such as `3 3`, and then the grid";

pub const LEETCODE_FORMAT: &str =
    r#"the input is two arrays, such as ["SnakeGame","move"] and [[3,2,[[1,2]]],["R"]]"#;

/// Words an error from reading `file`. `format` is the help for a fault with none of its own.
pub fn explain_error(error: Error, file: &str, format: &str) -> anyhow::Error {
    match error {
        Error::Invalid(fault) => Diagnostic::error(&fault.kind)
            .at(file, &fault.place)
            .help(likely_fix(&fault.kind).unwrap_or(format))
            .into(),
        Error::Read(cause) => fault::explain_error(snake::Error::Read(cause), file),
        Error::TooLarge { limit } => fault::explain_error(snake::Error::TooLarge { limit }, file),
        other => anyhow::Error::new(other).context(format!("cannot read {file}")),
    }
}

fn likely_fix(kind: &FaultKind) -> Option<&'static str> {
    Some(match kind {
        FaultKind::Binary => "check the path; if this is UTF-16 text, save it as UTF-8",
        FaultKind::Encoding => "save the file as UTF-8",
        FaultKind::Board => "to advance a board, use `snake update`",
        FaultKind::OdInput => "use `snake puzzle od`",
        FaultKind::LeetcodeInput => "use `snake puzzle leetcode`",
        FaultKind::Negative | FaultKind::Overflow | FaultKind::ZeroSide => {
            "sides count from 1, and rows and columns from 0"
        }
        FaultKind::UnknownCommand(_) => {
            "the commands are U, D, L and R to turn and G to go, with only spaces between them"
        }
        FaultKind::UnknownCell(_) => "the grid holds only H (the start), F (food) and E (empty)",
        FaultKind::RowLength { .. } | FaultKind::RowCount { .. } => {
            "the size is the number of rows, then of columns, and each row has a line of its own"
        }
        FaultKind::NoStart | FaultKind::SecondStart => {
            "mark the one cell where the snake starts with H"
        }
        FaultKind::ArrayLengths { .. } => {
            r#"each "move" in the first array needs a direction, such as ["R"], in the second"#
        }
        FaultKind::SecondGame => "give one game at a time",
        _ => return None,
    })
}
