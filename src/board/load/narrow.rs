//! Narrowing UTF-8 to one byte a character, so that a column is an offset into its line.

use crate::text::is_no_break_space;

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
/// One beyond ASCII keeps its first byte, which is no glyph, so the scan still objects to it.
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
    let (mut written, mut used) = (0, 0);
    while let Some(&first) = bytes.get(used) {
        let (byte, width) = if first.is_ascii() {
            (first, 1)
        } else {
            match first_character(&bytes[used..]) {
                Decoded::CutOff if !is_last => break,
                Decoded::Valid(space) if is_no_break_space(space) => (b' ', space.len_utf8()),
                Decoded::Valid(other) => {
                    conversions.remember(offset + written, other);
                    (first, other.len_utf8())
                }
                // The no-break space of Latin-1 and Windows-1252.
                Decoded::Invalid if first == 0xA0 => (b' ', 1),
                Decoded::Invalid | Decoded::CutOff => (first, 1),
            }
        };
        if byte == b' ' && first != b' ' {
            conversions.first_no_break_space.get_or_insert(offset + written);
        }
        bytes[written] = byte;
        written += 1;
        used += width;
    }
    (written, used)
}

enum Decoded {
    Valid(char),
    Invalid,
    CutOff,
}

fn first_character(bytes: &[u8]) -> Decoded {
    let width = (bytes[0].leading_ones() as usize).clamp(1, bytes.len());
    match std::str::from_utf8(&bytes[..width]) {
        Ok(text) => text.chars().next().map_or(Decoded::Invalid, Decoded::Valid),
        Err(error) if error.error_len().is_none() => Decoded::CutOff,
        Err(_) => Decoded::Invalid,
    }
}
