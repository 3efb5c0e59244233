//! Numbers and characters in a message.

/// `1 row`, `3 rows`: a number with a noun whose plural ends in `s`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Names a character in a way that shows even if the character does not.
pub(crate) fn quote(character: char) -> String {
    match character {
        '`' => "a backtick".to_owned(),
        '!'..='~' => format!("`{character}`"),
        _ => format!("U+{:04X}", u32::from(character)),
    }
}
