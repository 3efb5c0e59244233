//! Describing how a program changed a board's rows, line ends or padding.

use std::collections::BTreeMap;

use super::cells::count_differences;
use super::finding::{BoardFinding, Rule};
use crate::board::{Board, Cell, Irregularities, Irregularity};
use crate::geometry::Position;
use crate::text::{count, quoted};

pub(super) fn endless(limit: u64) -> BoardFinding {
    BoardFinding::new(Rule::Shape, format!("the output goes on for more than {limit} bytes"))
}

/// How the rows of `actual` differ from those of `expected` in number or length, if they do.
pub(super) fn wrong_shape(expected: &Board, actual: &Board) -> Option<BoardFinding> {
    let finding = |message: String| BoardFinding::new(Rule::Shape, message);
    if actual.height() == 0 {
        return Some(BoardFinding::new(Rule::OnlyTheBoard, "the output is empty"));
    }
    let lengths = expected.rows().zip(actual.rows()).map(|(e, a)| (e.len(), a.len()));
    let uneven = lengths.enumerate().find(|(_, (wanted, found))| wanted != found);
    if uneven.is_none() && expected.height() == actual.height() {
        return None;
    }
    if let Some(message) = foreign_start(expected, actual) {
        return Some(BoardFinding::new(Rule::OnlyTheBoard, message).at(Position::default()));
    }
    if let Some(message) = transposed(expected, actual) {
        return Some(finding(message).at(Position::default()));
    }
    Some(match uneven {
        Some((row, (wanted, found))) => {
            let describe = if found < wanted { short_row } else { long_row };
            finding(describe(expected, actual, row)).at(Position::new(row, wanted.min(found)))
        }
        None => {
            let (row, message) = wrong_height(expected, actual);
            finding(message).at(Position::new(row, 0))
        }
    })
}

/// Recognises an output whose first line is no row at all.
fn foreign_start(expected: &Board, actual: &Board) -> Option<String> {
    let wanted = expected.row(0)?;
    let found = actual.row(0)?;
    let is_foreign = found.iter().any(|&byte| Cell::from_glyph(byte).is_none());
    if !is_foreign || found.starts_with(wanted) {
        return None;
    }
    Some(match actual.rows().position(|row| row == wanted) {
        Some(lines) => {
            let lines = count(lines, "line");
            format!("{lines} of other text before the board, starting with {}", quoted(found))
        }
        None => {
            format!("the output does not look like the board: it starts with {}", quoted(found))
        }
    })
}

fn transposed(expected: &Board, actual: &Board) -> Option<String> {
    let height = expected.height();
    let width = expected.width();
    let is_rectangle = |board: &Board| board.rows().all(|row| row.len() == board.width());
    let is_transposed = (actual.width(), actual.height()) == (height, width)
        && is_rectangle(expected)
        && is_rectangle(actual);
    is_transposed.then(|| {
        format!("rows and columns are swapped: {width} rows of {height}, not {height} of {width}")
    })
}

fn length(board: &Board, row: usize) -> usize {
    board.row(row).map_or(0, <[u8]>::len)
}

fn short_row(expected: &Board, actual: &Board, row: usize) -> String {
    let wanted = length(expected, row);
    let found = length(actual, row);
    let cells = count(found, "cell");
    let has_more_rows = actual.height() > expected.height();
    if has_more_rows && (1..=wanted - found).contains(&length(actual, row + 1)) {
        return format!("row {row} is split after {cells} of {wanted}, as by a fixed line buffer");
    }
    if row + 1 == actual.height() && actual.height() < expected.height() {
        return format!("the output is cut off in row {row}, after {cells} of {wanted}");
    }
    let lengths = || expected.rows().zip(actual.rows()).map(|(e, a)| (e.len(), a.len()));
    let short = || lengths().filter(|(wanted, found)| found < wanted);
    let rows = short().count();
    if rows > 1 && short().all(|(_, length)| length == found) {
        format!("{rows} rows are cut at {cells}; the first, row {row}, should have {wanted}")
    } else if rows > 1 {
        format!("{rows} rows are cut short; the first, row {row}, has {cells} of {wanted}")
    } else {
        format!("row {row} is cut at {cells} of {wanted}")
    }
}

fn long_row(expected: &Board, actual: &Board, row: usize) -> String {
    let wanted = length(expected, row);
    let found = actual.row(row).unwrap_or_default();
    let front = &found[..found.len() - wanted];
    let extra = &found[wanted..];
    if extra.len() > 1 && extra[0] == b'\r' && actual.height() < expected.height() {
        return format!("row {row} ends in a lone CR, which is no line end");
    }
    if front.iter().all(|&byte| Cell::from_glyph(byte).is_none()) {
        let bytes = count(front.len(), "stray byte");
        return format!("row {row} has {bytes} before its start: {}", quoted(front));
    }
    let next = expected.row(row + 1).filter(|next| !next.is_empty());
    let could_be_next = |next: &[u8]| extra.len() >= next.len() && extra[0] == next[0];
    if actual.height() < expected.height() && next.is_some_and(could_be_next) {
        return match actual.height() {
            1 => "the newlines are missing: all the rows are on one line".to_owned(),
            _ => format!(
                "the newline after row {row} is missing, so row {} is joined to it",
                row + 1
            ),
        };
    }
    let is_filler = extra.iter().all(|&byte| byte == extra[0]);
    if is_filler && actual.rows().all(|row| row.len() == expected.width()) {
        let width = expected.width();
        let filler = quoted(&extra[..1]);
        return format!(
            "short rows are padded to {width} with {filler}; row {row} should have {wanted} cells"
        );
    }
    format!("row {row} has {} after its end: {}", count(extra.len(), "stray byte"), quoted(extra))
}

/// The first row to look at and a message, for boards whose common rows have equal lengths.
fn wrong_height(expected: &Board, actual: &Board) -> (usize, String) {
    let wanted = expected.height();
    let found = actual.height();
    if found > wanted {
        let rows = count(found - wanted, "extra row");
        let first = actual.row(wanted);
        return if found == wanted + 1 && first == actual.row(wanted - 1) {
            (wanted, "the last row is written twice".to_owned())
        } else {
            let text = quoted(first.unwrap_or_default());
            (wanted, format!("{rows} after the board's {wanted}, starting with {text}"))
        };
    }
    let lost = wanted - found;
    let misfit = |skipped: usize| -> usize {
        expected.rows().skip(skipped).zip(actual.rows()).map(count_differences).sum()
    };
    let ends_alike = found > 1 && actual.row(found - 1) == expected.row(wanted - 1);
    let (row, end) = if misfit(lost) == 0 && misfit(0) > 0 {
        (0, "first")
    } else if ends_alike && misfit(0) > 0 {
        let unequal = expected.rows().zip(actual.rows()).position(|(e, a)| e != a);
        return (unequal.unwrap_or(0), format!("rows are missing: there are {found} of {wanted}"));
    } else {
        (found, "last")
    };
    match lost {
        1 => (row, format!("the {end} row is missing")),
        _ => (row, format!("the {end} {lost} rows are missing: there are {found} of {wanted}")),
    }
}

/// How the line ends, the padding and the encoding of two files differ.
pub(super) fn wrong_layout(expected: &Board, actual: &Board) -> Vec<BoardFinding> {
    layout_differences(expected, actual).into_values().collect()
}

/// How the trailing spaces of two files differ. A fruit that lands in them makes a row too long.
pub(super) fn wrong_padding(expected: &Board, actual: &Board) -> Option<BoardFinding> {
    layout_differences(expected, actual).remove(&Irregularity::TrailingSpaces)
}

fn layout_differences(expected: &Board, actual: &Board) -> BTreeMap<Irregularity, BoardFinding> {
    let wanted = Irregularities::of(expected);
    let found = Irregularities::of(actual);
    let describe = |irregularity: Irregularity| {
        let wanted = wanted.count(irregularity);
        let found = found.count(irregularity);
        let side = if found > wanted { "actual" } else { "expected" };
        let counts = |what: &str| format!("{what}: {found} in actual, {wanted} in expected");
        if found == wanted {
            return None;
        }
        Some(match irregularity {
            Irregularity::Utf16 => format!("only {side} is UTF-16"),
            Irregularity::ByteOrderMark => format!("only {side} starts with a byte order mark"),
            Irregularity::NoBreakSpaces => format!("only {side} has no-break spaces"),
            Irregularity::NoFinalNewline => format!("the final newline is missing in {side}"),
            Irregularity::Crlf => counts("lines that end in CRLF rather than LF"),
            Irregularity::Indentation => counts("spaces of indentation"),
            Irregularity::TrailingSpaces => counts("rows padded with trailing spaces"),
            Irregularity::BlankLines if found > wanted => {
                counts("blank lines, as from a doubled newline")
            }
            Irregularity::BlankLines => counts("blank lines"),
        })
    };
    let kinds = wanted.0.keys().chain(found.0.keys());
    kinds
        .filter_map(|&kind| Some((kind, BoardFinding::new(Rule::Layout, describe(kind)?))))
        .collect()
}

/// The first difference between the texts of two boards that have the same cells.
pub(super) fn first_stray_byte(expected: &[u8], actual: &[u8]) -> BoardFinding {
    if expected == actual {
        return BoardFinding::new(Rule::Layout, "once decoded, the two files are the same");
    }
    let offset = expected.iter().zip(actual).take_while(|(one, other)| one == other).count();
    let line = memchr::memchr_iter(b'\n', &expected[..offset]).count() + 1;
    let [wanted, found] = [expected, actual].map(|text| {
        let rest_of_line = text[offset..].split_inclusive(|&byte| byte == b'\n').next();
        rest_of_line.map_or_else(|| "nothing more".to_owned(), quoted)
    });
    BoardFinding::new(
        Rule::Layout,
        format!("first on line {line} of the file: {found} where {wanted} is expected"),
    )
}
