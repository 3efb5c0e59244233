//! Numbers, characters and bytes in a message.

/// `1 row`, `3 rows`: a number with a noun whose plural ends in `s`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Names a character for a message. One that may be invisible is named by its code point.
pub(crate) fn quote(character: char) -> String {
    match character {
        '`' => "a backtick".to_owned(),
        '!'..='~' => format!("`{character}`"),
        _ => format!("U+{:04X}", u32::from(character)),
    }
}

/// The first few `bytes` in backticks, with control characters escaped.
#[cfg(feature = "judge")]
pub fn quoted(bytes: &[u8]) -> String {
    const SHOWN: usize = 16;
    let more = if bytes.len() > SHOWN { "..." } else { "" };
    format!("`{}{more}`", bytes[..bytes.len().min(SHOWN)].escape_ascii())
}
