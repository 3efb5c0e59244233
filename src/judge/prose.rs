//! Numbers and quotations in sentences.

pub use crate::text::count;

/// A small number as a word.
pub(super) fn spelled(number: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(number).map_or_else(|| number.to_string(), |&word| word.to_owned())
}

/// The first few `bytes` in backticks, with control characters escaped.
pub fn quoted(bytes: &[u8]) -> String {
    const SHOWN: usize = 16;
    let more = if bytes.len() > SHOWN { "..." } else { "" };
    format!("`{}{more}`", bytes[..bytes.len().min(SHOWN)].escape_ascii())
}
