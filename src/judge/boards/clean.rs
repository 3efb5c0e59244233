//! A pair's files in the form that the course promises: ASCII rows that each end in one LF.

use crate::board::{Board, Edition, Error, FaultKind};
use crate::text::UTF8_BOM;

/// The rows of `file` without padding. Text that is no board only loses its CRs.
pub(super) fn input(file: Vec<u8>, edition: Edition) -> Result<Vec<u8>, Error> {
    Ok(match load(&file, edition)? {
        Some(board) => overwrite(file, board.rows()),
        None => without_carriage_returns(file),
    })
}

/// Cleans the expected board in the same way. Its rows must be as long as those of `input`.
pub(super) fn reference(file: Vec<u8>, input: &[u8], edition: Edition) -> Result<Vec<u8>, Error> {
    let Some(board) = load(&file, edition)? else {
        return Ok(without_carriage_returns(file));
    };
    // Where a snake has left an open edge, its empty cells can look like padding.
    let text = board.as_bytes().strip_prefix(UTF8_BOM).unwrap_or(board.as_bytes());
    let height = lines(input).count();
    let as_saved = || lines(text).skip_while(|line| line.is_empty()).take(height);
    let keeps_spaces =
        as_saved().map(<[u8]>::len).eq(lines(input).map(<[u8]>::len)) && board.height() <= height;
    Ok(if keeps_spaces { overwrite(file, as_saved()) } else { overwrite(file, board.rows()) })
}

fn load(file: &[u8], edition: Edition) -> Result<Option<Board>, Error> {
    match Board::from_text(file, edition) {
        // Dropping lone CRs would join the rows, so that fault stays an error.
        Err(Error::Invalid(fault)) if fault.kind != FaultKind::LoneCarriageReturn => Ok(None),
        other => other.map(Some),
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n');
    lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line))
}

/// Reuses the memory of `file`, which may be large.
fn overwrite<'a>(mut file: Vec<u8>, rows: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    file.clear();
    for row in rows {
        file.extend_from_slice(row);
        file.push(b'\n');
    }
    file
}

fn without_carriage_returns(mut file: Vec<u8>) -> Vec<u8> {
    if file.starts_with(UTF8_BOM) {
        file.drain(..UTF8_BOM.len());
    }
    file.retain(|&byte| byte != b'\r');
    file
}
