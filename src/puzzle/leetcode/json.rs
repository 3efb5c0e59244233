//! JSON values that remember where they were written.
//!
//! `serde_json` checks the syntax and finds where each value ends. The values stay slices of the
//! text, so a fault has an exact place, and even ten million values need no tree in memory.

use std::iter;

use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::puzzle::error::FaultKind;
use crate::puzzle::source::{ParseFailure, Parsed, end_of};

/// The text of one valid JSON value, with no blanks around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value<'a>(&'a str);

impl<'a> Value<'a> {
    /// The array that starts `text`, and the text after it. `what` describes the array.
    pub(super) fn leading_array(text: &'a str, what: &'static str) -> Parsed<'a, (Self, &'a str)> {
        if !text.starts_with('[') {
            return Err(FaultKind::Expected(what).at(text));
        }
        refuse_deep_nesting(text)?;
        let value = Self::leading(text).map_err(|error| syntax_fault(&error, text))?;
        value.ok_or(FaultKind::Expected(what).at(text))
    }

    fn leading(text: &'a str) -> serde_json::Result<Option<(Self, &'a str)>> {
        let mut values = Deserializer::from_str(text).into_iter::<&RawValue>();
        let value = values.next().transpose()?;
        Ok(value.map(|value| (Self(value.get()), &text[values.byte_offset()..])))
    }

    pub(super) fn text(self) -> &'a str {
        self.0
    }

    pub(super) fn string(self) -> Option<String> {
        serde_json::from_str(self.0).ok()
    }

    /// The items of this array. If this is not an array, the fault says "expected `what`".
    pub(super) fn items(self, what: &'static str) -> Parsed<'a, impl Iterator<Item = Self>> {
        let inside = self.0.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let mut rest = inside.ok_or(FaultKind::Expected(what).at(self.0))?;
        Ok(iter::from_fn(move || {
            let (item, after) = Self::leading(rest).ok()??;
            rest = after.trim_start().trim_start_matches(',');
            Some(item)
        }))
    }

    /// The [`items`](Self::items) of an array that must have exactly `N`.
    pub(super) fn tuple<const N: usize>(self, what: &'static str) -> Parsed<'a, [Self; N]> {
        let wrong_length = || FaultKind::Expected(what).at(self.0);
        let mut items = self.items(what)?;
        let mut tuple = [self; N];
        for slot in &mut tuple {
            *slot = items.next().ok_or_else(wrong_length)?;
        }
        if items.next().is_some() {
            return Err(wrong_length());
        }
        Ok(tuple)
    }
}

/// Fails if the array that starts `text` is nested too deeply.
fn refuse_deep_nesting(text: &str) -> Parsed<'_, ()> {
    // Far above the format's four levels, so that a missing `]` is reported as a syntax error.
    const DEEPEST: usize = 32;
    let mut depth = 0;
    for (offset, byte) in text.bytes().enumerate() {
        match byte {
            b'[' if depth == DEEPEST => return Err(FaultKind::TooDeep.at(&text[offset..])),
            b'[' => depth += 1,
            b']' if depth <= 1 => break,
            b']' => depth -= 1,
            _ => {}
        }
    }
    Ok(())
}

/// Turns the line and byte column that `serde_json` counted in `text` back into a slice.
fn syntax_fault<'a>(error: &serde_json::Error, text: &'a str) -> ParseFailure<'a> {
    if error.is_eof() {
        return FaultKind::Json("the text ends inside an array".to_owned()).at(end_of(text));
    }
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let past_fault = lines_before.map(str::len).sum::<usize>() + error.column();
    let offset = (0..past_fault).rfind(|&offset| text.is_char_boundary(offset));
    let rest = &text[offset.unwrap_or(0)..];
    if rest.starts_with('\'') {
        return FaultKind::Expected("double quotes, not single ones").at(rest);
    }
    let message = error.to_string();
    let reason = message.split(" at line ").next().unwrap_or(&message);
    FaultKind::Json(reason.to_owned()).at(rest)
}
