//! Decoding an input for the parsers, and finding the line and column of a fault that they report.

use std::borrow::Cow;
use std::collections::TryReserveError;
use std::io::{self, Read};

use memchr::memchr;

use super::comment::uncomment;
use super::error::{Error, Fault, FaultKind};
use crate::text::{Excerpt, PuzzleKind, decode_utf16};

/// Why a parser stopped.
#[derive(Debug)]
pub(super) enum ParseFailure<'a> {
    /// A fault at the start of this slice of the text. With a slice, parsers need not count lines.
    At(FaultKind, &'a str),
    OutOfMemory,
}

impl From<TryReserveError> for ParseFailure<'_> {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// What a parser made of a text that lives for `'a`.
pub(super) type Parsed<'a, T> = Result<T, ParseFailure<'a>>;

impl FaultKind {
    /// This fault, at the start of `slice`.
    pub(super) fn at(self, slice: &str) -> ParseFailure<'_> {
        ParseFailure::At(self, slice)
    }
}

impl ParseFailure<'_> {
    /// Finds this fault in the `parsed` text that its slice was cut from, and quotes the same place
    /// of the `original`.
    fn locate(self, parsed: &str, original: &str) -> Error {
        let Self::At(kind, slice) = self else {
            return Error::Read(io::ErrorKind::OutOfMemory.into());
        };
        let offset = slice.as_ptr().addr() - parsed.as_ptr().addr();
        Error::Invalid(Box::new(Fault { kind, place: Excerpt::in_text(original, offset) }))
    }
}

/// Like `Vec::push`, but a lack of memory is an error instead of an abort.
pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), TryReserveError> {
    list.try_reserve(1)?;
    list.push(item);
    Ok(())
}

/// Like `Iterator::collect`, but a lack of memory is an error instead of an abort.
pub(super) fn collect<'a, T>(items: impl Iterator<Item = Parsed<'a, T>>) -> Parsed<'a, Vec<T>> {
    let mut list = Vec::new();
    for item in items {
        push(&mut list, item?)?;
    }
    Ok(list)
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
    kind.at(&text[last..]).locate(text, text)
}

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// Runs `parser` on a normalised `text` with no blanks at its end.
pub(super) fn parse<T>(text: &str, parser: impl FnOnce(&str) -> Parsed<'_, T>) -> Result<T, Error> {
    let text = normalise(text.trim_start_matches(BYTE_ORDER_MARK))?;
    parser(text.trim_end()).map_err(|fault| fault.locate(&text, &text))
}

/// Like [`parse`], for a puzzle's whole input. `own` is the fault that names this puzzle.
pub(super) fn parse_input<T>(
    text: &str,
    own: &FaultKind,
    parser: impl FnOnce(&str) -> Parsed<'_, T>,
) -> Result<T, Error> {
    let text = normalise(text.trim_start_matches(BYTE_ORDER_MARK))?;
    let plain = uncomment(&text)?;
    parser(plain.trim_end()).map_err(|fault| match recognise(text.trim()) {
        Some(kind) if kind != *own => kind.at(text.trim()).locate(&text, &text),
        _ => fault.locate(&plain, &text),
    })
}

/// The fault that says what kind of text the trimmed `text` is: a board, a puzzle's input or empty.
/// For input of the wrong kind, that helps more than the parser's first fault.
fn recognise(text: &str) -> Option<FaultKind> {
    let is_glyph =
        |character: char| character.is_whitespace() || "#*wasd^<v>WASDx".contains(character);
    Some(match PuzzleKind::of(text.as_bytes()) {
        Some(PuzzleKind::Leetcode) => FaultKind::LeetcodeInput,
        Some(PuzzleKind::Od) => FaultKind::OdInput,
        None if text.is_empty() => FaultKind::Empty,
        None if text.chars().all(is_glyph) && text.contains(['#', '^', '<', 'v', '>']) => {
            FaultKind::Board
        }
        None => return None,
    })
}

/// Undoes what web pages and word processors do to spaces and quotes. One character becomes one
/// character, so places in the result are places in the file.
fn normalise(text: &str) -> io::Result<Cow<'_, str>> {
    if text.is_ascii() {
        return Ok(Cow::Borrowed(text));
    }
    let plain = |character: char| match character {
        '“' | '”' => '"',
        '\u{200B}' | BYTE_ORDER_MARK => ' ',
        _ if character.is_whitespace() && !character.is_ascii() => ' ',
        _ => character,
    };
    let mut copy = String::new();
    copy.try_reserve_exact(text.len())?;
    copy.extend(text.chars().map(plain));
    Ok(copy.into())
}

/// The empty slice at the end of `text`, which is the place of a fault about something missing.
pub(super) fn end_of(text: &str) -> &str {
    &text[text.len()..]
}
