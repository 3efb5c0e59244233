//! Telling cells from padding, one line at a time.

use std::ops::Range;

use memchr::memchr_iter;

use crate::board::cell::Cell;
use crate::board::error::Error;
use crate::board::rows::{Rows, RowsBuilder};

/// The offsets of each line from `start` on, without its line end.
pub(crate) fn lines(text: &[u8], start: usize) -> impl Iterator<Item = Range<usize>> {
    let unfinished = (start < text.len() && !text.ends_with(b"\n")).then_some(text.len());
    let line_feeds = memchr_iter(b'\n', &text[start..]).map(move |offset| start + offset);
    let mut next = start;
    line_feeds.chain(unfinished).map(move |end| {
        let start = std::mem::replace(&mut next, end + 1);
        start..end - usize::from(text[start..end].ends_with(b"\r"))
    })
}

/// Finds the rows of the text from `start` on, and the indentation that was taken off each.
pub(crate) fn find_rows(text: &[u8], start: usize) -> Result<(Rows, usize), Error> {
    let Some(indent) = indent_if_walled(text, start) else {
        return Ok((unwalled_rows(text, start)?, 0));
    };
    let mut rows = RowsBuilder::default();
    for line in trimmed_lines(text, start) {
        rows.push(line.start + indent..line.end);
    }
    Ok((rows.finish()?, indent))
}

/// The rows of a board that is not walled: all lines but the empty ones at either end.
pub(crate) fn unwalled_rows(text: &[u8], start: usize) -> Result<Rows, Error> {
    let line_ends = text.iter().rev().take_while(|byte| b"\r\n".contains(byte));
    let text = &text[..text.len() - line_ends.count()];
    let mut rows = RowsBuilder::default();
    for line in lines(text, start).skip_while(Range::is_empty) {
        rows.push(line);
    }
    rows.finish()
}

/// The indentation common to all rows, if each ends in a wall.
fn indent_if_walled(text: &[u8], start: usize) -> Option<usize> {
    let mut indent = text.len();
    for line in trimmed_lines(text, start) {
        let line = &text[line];
        if !line.ends_with(&[Cell::Wall.glyph()]) {
            return None;
        }
        indent = indent.min(leading_spaces(line));
    }
    Some(indent)
}

/// The lines that are not blank, without their trailing spaces.
pub(crate) fn trimmed_lines(text: &[u8], start: usize) -> impl Iterator<Item = Range<usize>> {
    lines(text, start).filter_map(|line| trimmed(text, &line))
}

/// `line` without its trailing spaces, unless it is blank.
pub(crate) fn trimmed(text: &[u8], line: &Range<usize>) -> Option<Range<usize>> {
    let last = text[line.clone()].iter().rposition(|&byte| byte != b' ')?;
    Some(line.start..line.start + last + 1)
}

pub(crate) fn leading_spaces(line: &[u8]) -> usize {
    line.iter().take_while(|&&byte| byte == b' ').count()
}
