//! Decoding an input for the parsers, and finding the line and column of a fault that they report.

use std::borrow::Cow;
use std::io::{self, Read};

use memchr::memchr;

use super::error::{Error, Fault, FaultKind};
use crate::text::{Excerpt, decode_utf16};

/// A fault whose place is still a slice of the text, so that parsers need not count lines.
#[derive(Debug)]
pub(super) struct RawFault<'a> {
    kind: FaultKind,
    at: &'a str,
}

/// What a parser made of a text that lives for `'a`.
pub(super) type Parsed<'a, T> = Result<T, RawFault<'a>>;

impl FaultKind {
    /// This fault, at the start of `slice`.
    pub(super) fn at(self, slice: &str) -> RawFault<'_> {
        RawFault { kind: self, at: slice }
    }
}

impl RawFault<'_> {
    /// Finds this fault in the `text` that its slice was cut from.
    fn locate(self, text: &str) -> Error {
        let offset = self.at.as_ptr().addr() - text.as_ptr().addr();
        let place = Excerpt::in_text(text, offset);
        Error::Invalid(Box::new(Fault { kind: self.kind, place }))
    }
}

/// Reads UTF-8, or UTF-16 with a byte order mark, of at most `limit` bytes once decoded.
pub(super) fn read(reader: impl Read, limit: u64) -> Result<String, Error> {
    const CHUNK: u64 = 1 << 16;
    let (mut reader, _) = decode_utf16(reader)?;
    let mut bytes = Vec::new();
    loop {
        let start = bytes.len();
        // Reserving first makes a lack of memory an error instead of an abort.
        bytes.try_reserve(CHUNK as usize).map_err(io::Error::from)?;
        let length = reader.by_ref().take(CHUNK).read_to_end(&mut bytes)?;
        if let Some(nul) = memchr(0, &bytes[start..]) {
            return Err(not_text(FaultKind::Binary, &bytes, start + nul));
        }
        if bytes.len() as u64 > limit {
            return Err(Error::TooLarge { limit });
        }
        if (length as u64) < CHUNK {
            break;
        }
    }
    String::from_utf8(bytes).map_err(|error| {
        not_text(FaultKind::Encoding, error.as_bytes(), error.utf8_error().valid_up_to())
    })
}

/// The error for the byte at `offset`, quoted with what comes before it.
fn not_text(kind: FaultKind, bytes: &[u8], offset: usize) -> Error {
    let text = String::from_utf8_lossy(&bytes[..=offset]);
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let last = text.char_indices().next_back().map_or(0, |(at, _)| at);
    kind.at(&text[last..]).locate(text)
}

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// Runs `parser` on a normalised `text` with no blanks at its end.
pub(super) fn parse<T>(text: &str, parser: impl FnOnce(&str) -> Parsed<'_, T>) -> Result<T, Error> {
    let text = normalise(text.trim_start_matches(BYTE_ORDER_MARK));
    parser(text.trim_end()).map_err(|fault| fault.locate(&text))
}

/// Undoes what web pages and word processors do to spaces and quotes. One character becomes one
/// character, so places in the result are places in the file.
fn normalise(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let plain = |character: char| match character {
        '“' | '”' => '"',
        '\u{200B}' | BYTE_ORDER_MARK => ' ',
        _ if character.is_whitespace() && !character.is_ascii() => ' ',
        _ => character,
    };
    text.chars().map(plain).collect()
}

/// The empty slice just past `text`, where whatever is missing from it belongs.
pub(super) fn end_of(text: &str) -> &str {
    &text[text.len()..]
}
