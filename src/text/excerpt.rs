//! A place in a file, with the text around it.

use std::fmt;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr};

/// How many columns an excerpt keeps on each side of its place.
const REACH: usize = 100;

/// A place in a file, counted from 1 as editors do, with the text around it.
///
/// It displays as `line 3, column 7`. For a place in a *game*, see [`Position`](crate::Position).
/// The text is the user's own and may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The line, from 1.
    pub line: usize,
    /// The character within the line, from 1.
    pub column: usize,
    /// The column at which `text`, `above` and `below` begin: more than 1 on a long line.
    pub first_column: usize,
    /// The part of the line around `column`.
    pub text: String,
    /// The same columns of the line before, where that line helps.
    pub above: Option<String>,
    /// The same columns of the line after, where that line helps.
    pub below: Option<String>,
}

impl Excerpt {
    /// The place of byte `offset` in `text`, which has one byte for each character. `decode` gives
    /// the character at an offset. With `neighbours`, the lines above and below are quoted too.
    pub(crate) fn in_grid(
        text: &[u8],
        offset: usize,
        neighbours: bool,
        decode: impl Fn(usize) -> char,
    ) -> Self {
        let line = line_around(text, offset);
        let column = offset - line.start;
        let skipped = column.saturating_sub(REACH);
        let quote = |line: Range<usize>| -> String {
            let end = line.end - usize::from(text[line.clone()].ends_with(b"\r"));
            let kept = (line.start..end).take(column + REACH + 1).skip(skipped);
            kept.map(&decode).collect()
        };
        let has_above = neighbours && line.start > 0;
        let has_below = neighbours && line.end + 1 < text.len();
        Self {
            line: memchr_iter(b'\n', &text[..offset]).count() + 1,
            column: column + 1,
            first_column: skipped + 1,
            above: has_above.then(|| quote(line_around(text, line.start - 1))),
            below: has_below.then(|| quote(line_around(text, line.end + 1))),
            text: quote(line),
        }
    }

    /// The place of the character that starts at byte `offset` of `text`.
    #[doc(hidden)]
    pub fn in_text(text: &str, offset: usize) -> Self {
        let span = line_around(text.as_bytes(), offset);
        let column = text[span.start..offset].chars().count();
        let skipped = column.saturating_sub(REACH);
        let line = text[span].trim_end_matches('\r').chars();
        Self {
            line: memchr_iter(b'\n', &text.as_bytes()[..offset]).count() + 1,
            column: column + 1,
            first_column: skipped + 1,
            text: line.take(column + REACH + 1).skip(skipped).collect(),
            above: None,
            below: None,
        }
    }
}

/// The line that holds `offset`, without its LF.
pub(crate) fn line_around(text: &[u8], offset: usize) -> Range<usize> {
    let start = memrchr(b'\n', &text[..offset]).map_or(0, |newline| newline + 1);
    let end = memchr(b'\n', &text[offset..]).map_or(text.len(), |length| offset + length);
    start..end
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}
