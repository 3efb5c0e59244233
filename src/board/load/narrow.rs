//! Narrowing UTF-8 to one byte a character, so that a column is an offset into its line.

use crate::text::is_no_break_space;

/// The no-break space of Latin-1 and Windows-1252.
const LATIN1_NO_BREAK_SPACE: u8 = 0xA0;
/// Enough for every excerpt that gets printed.
const MAX_REMEMBERED: usize = 1 << 16;

/// How the text differs from the file that it was read from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conversions {
    pub(crate) from_utf16: bool,
    /// The offset of the first space that was a no-break space.
    pub(crate) first_no_break_space: Option<usize>,
    /// The characters that were cut down to their first byte, by offset and in order.
    replaced: Vec<(usize, char)>,
}

impl Conversions {
    /// The character that the file had at `offset`.
    pub(crate) fn original(&self, text: &[u8], offset: usize) -> char {
        match self.replaced.binary_search_by_key(&offset, |&(offset, _)| offset) {
            Ok(index) => self.replaced[index].1,
            Err(_) if text[offset].is_ascii() => char::from(text[offset]),
            Err(_) => char::REPLACEMENT_CHARACTER,
        }
    }

    fn remember(&mut self, offset: usize, character: char) {
        if self.replaced.len() < MAX_REMEMBERED {
            self.replaced.push((offset, character));
        }
    }
}

/// Rewrites `bytes`, which begin at `offset` in the text, with one byte for each character.
/// A character beyond ASCII keeps its first byte, which is no glyph, so the scan still rejects it.
///
/// Returns how many bytes were written and how many were used. Unless `is_last`, a character cut
/// off by the end of `bytes` is left unused.
pub(super) fn narrow(
    bytes: &mut [u8],
    offset: usize,
    is_last: bool,
    conversions: &mut Conversions,
) -> (usize, usize) {
    if bytes.is_ascii() {
        return (bytes.len(), bytes.len());
    }
    let used = if is_last { bytes.len() } else { bytes.len() - cut_off_length(bytes) };
    let mut narrowed = Vec::with_capacity(used);
    for chunk in bytes[..used].utf8_chunks() {
        for (index, character) in chunk.valid().char_indices() {
            let at = offset + narrowed.len();
            if is_no_break_space(character) {
                conversions.first_no_break_space.get_or_insert(at);
                narrowed.push(b' ');
            } else {
                if !character.is_ascii() {
                    conversions.remember(at, character);
                }
                narrowed.push(chunk.valid().as_bytes()[index]);
            }
        }
        for &byte in chunk.invalid() {
            if byte == LATIN1_NO_BREAK_SPACE {
                conversions.first_no_break_space.get_or_insert(offset + narrowed.len());
                narrowed.push(b' ');
            } else {
                narrowed.push(byte);
            }
        }
    }
    bytes[..narrowed.len()].copy_from_slice(&narrowed);
    (narrowed.len(), used)
}

/// How many bytes at the end of `bytes` start a character that the next read may complete.
fn cut_off_length(bytes: &[u8]) -> usize {
    const LONGEST_CHARACTER: usize = 4;
    let end = &bytes[bytes.len().saturating_sub(LONGEST_CHARACTER)..];
    let invalid = end.utf8_chunks().last().map(|chunk| chunk.invalid()).unwrap_or_default();
    match str::from_utf8(invalid) {
        Err(error) if error.error_len().is_none() => invalid.len(),
        _ => 0,
    }
}
