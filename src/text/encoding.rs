//! The encodings that editors and shells give to plain ASCII.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytes;

/// The byte order mark that Windows editors put before UTF-8.
pub(crate) const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// Whether `character` is one of the spaces that text pasted from a web page brings along.
pub(crate) fn is_no_break_space(character: char) -> bool {
    matches!(character, '\u{A0}' | '\u{2007}' | '\u{202F}')
}

/// Turns UTF-16 with a byte order mark into UTF-8 without one. Other input passes untouched.
/// Also tells whether it was UTF-16.
pub(crate) fn decode_utf16<'a>(
    mut reader: impl Read + 'a,
) -> io::Result<(Box<dyn Read + 'a>, bool)> {
    let mut start = Vec::with_capacity(2);
    reader.by_ref().take(2).read_to_end(&mut start)?;
    let is_utf16 = matches!(start[..], [0xFF, 0xFE] | [0xFE, 0xFF]);
    // A terminal reports the end of input only once, so a reader that ended is not asked again.
    let remaining = if start.len() < 2 { 0 } else { u64::MAX };
    let whole = io::Cursor::new(start).chain(reader.take(remaining));
    Ok(if is_utf16 {
        (Box::new(DecodeReaderBytes::new(whole)), true)
    } else {
        (Box::new(whole), false)
    })
}
