//! Turning a JSON value into text.

use anyhow::Result;
use serde_json::Value;

pub fn print(value: &Value) -> Result<()> {
    crate::view::report(&to_text(value))
}

/// JSON in plain ASCII, since a terminal acts on some of the characters that JSON leaves alone.
pub fn to_text(value: &Value) -> String {
    let mut text = String::new();
    for character in format!("{value:#}\n").chars() {
        if character < '\x7F' {
            text.push(character);
        } else {
            let units = character.encode_utf16(&mut [0; 2]).to_vec();
            text.extend(units.iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    text
}
