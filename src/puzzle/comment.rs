//! Inputs that were copied out of source code, from a comment or a string.

use std::borrow::Cow;
use std::io;
use std::iter::{self, repeat_n};

use memchr::memchr2;

const COMMENT_MARKS: [char; 7] = ['/', '#', '*', '>', ';', '%', '!'];
pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// `text` with spaces in place of comment marks, and with each `\n` that is spelt out made a real
/// line end. Every byte stays at its offset.
pub(super) fn uncomment(text: &str) -> io::Result<Cow<'_, str>> {
    // Marks are removed only if every line has one. Otherwise the marked lines may be real
    // comments, which the parser refuses. The first line needs none, as a selection often starts
    // after it.
    let mut filled = lines(text).filter(|line| !line.trim().is_empty());
    let has_mark = |line| mark_length(line) > 0;
    let is_comment = filled.clone().skip(1).all(has_mark) && filled.any(has_mark);
    if !is_comment && !text.contains('\\') {
        return Ok(text.into());
    }
    let mut plain = String::new();
    plain.try_reserve_exact(text.len())?;
    for line in lines(text) {
        let (mark, mut rest) = line.split_at(if is_comment { mark_length(line) } else { 0 });
        plain.extend(repeat_n(' ', mark.len()));
        while let Some((before, after)) = rest.split_once('\\') {
            plain.push_str(before);
            if let Some(next_line) = after.strip_prefix(['n', 'r']) {
                plain.push_str(" \n");
                rest = next_line;
            } else {
                plain.push('\\');
                rest = after;
            }
        }
        plain.push_str(rest);
    }
    Ok(plain.into())
}

/// Each line with its end. One may be many megabytes long, for which `str::split` is slow.
fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    iter::from_fn(move || {
        let length = memchr2(b'\n', b'\r', text.as_bytes()).map_or(text.len(), |end| end + 1);
        let (line, rest) = text.split_at(length);
        text = rest;
        (!line.is_empty()).then_some(line)
    })
}

/// The length of the indentation and comment mark that start `line`, or 0 if it has no mark.
fn mark_length(line: &str) -> usize {
    let text = line.trim_start();
    let rest = text.strip_prefix("--").unwrap_or(text).trim_start_matches(COMMENT_MARKS);
    if rest.len() < text.len() { line.len() - rest.len() } else { 0 }
}
