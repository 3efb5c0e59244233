//! Numbers in sentences.

/// `1 row`, `3 rows`: a number with a noun whose plural ends in `s`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A small number as a word.
pub(super) fn spelled(number: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(number).map_or_else(|| number.to_string(), |&word| word.to_owned())
}

/// A few of someone's bytes, in backticks and with nothing that a terminal would act on.
pub(super) fn quoted(bytes: &[u8]) -> String {
    const SHOWN: usize = 16;
    let more = if bytes.len() > SHOWN { "..." } else { "" };
    format!("`{}{more}`", bytes[..bytes.len().min(SHOWN)].escape_ascii())
}
