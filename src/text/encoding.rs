//! The encodings that editors and shells give to plain ASCII.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The byte order mark that Windows editors put before UTF-8.
pub(crate) const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// Whether `character` is one of the spaces that text pasted from a web page brings along.
pub(crate) fn is_no_break_space(character: char) -> bool {
    matches!(character, '\u{A0}' | '\u{2007}' | '\u{202F}')
}

/// Turns UTF-16 with a byte order mark into UTF-8 without one. Other input passes untouched.
/// Also tells whether it was UTF-16, which `check` and `diff` report and the decoder does not say.
pub(crate) fn decode_utf16(mut reader: impl Read) -> io::Result<(impl Read, bool)> {
    let mut start = Vec::new();
    reader.by_ref().take(UTF8_BOM.len() as u64).read_to_end(&mut start)?;
    let is_utf16 = Encoding::for_bom(&start).is_some_and(|(encoding, _)| encoding != UTF_8);
    // The decoder reads on after the end of a very short input, but a terminal reports the end only
    // once. So a reader that has ended is not asked again.
    let remaining = if start.len() < UTF8_BOM.len() { 0 } else { u64::MAX };
    let whole = io::Cursor::new(start).chain(reader.take(remaining));
    Ok((DecodeReaderBytesBuilder::new().utf8_passthru(true).build(whole), is_utf16))
}
