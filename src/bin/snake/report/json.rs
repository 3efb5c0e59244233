//! The pieces of JSON that several commands print.

use anyhow::Result;
use serde_json::{Value, json};
use snake::Position;
use snake::judge::compare::{Comparison, Likeness, Mistake};
use snake::judge::memory::MemoryError;

/// The rest are only counted.
const MAX_CELLS: usize = 20;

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

pub fn position(Position { row, column }: Position) -> Value {
    json!({ "row": row, "column": column })
}

pub fn comparison(comparison: &Comparison) -> Value {
    let cell = |at: Position| {
        let (expected, actual) = comparison.glyphs(at);
        let text = |byte: u8| String::from_utf8_lossy(&[byte]).into_owned();
        json!({
            "row": at.row,
            "column": at.column,
            "expected": expected.map(text),
            "actual": actual.map(text),
        })
    };
    let mistake =
        |mistake: &Mistake| json!({ "rule": mistake.rule.name(), "habit": mistake.description });
    let findings = comparison.findings.iter().map(|finding| {
        json!({
            "rule": finding.rule.name(),
            "message": finding.message,
            "at": finding.at.map(position),
        })
    });
    json!({
        "result": match comparison.likeness {
            Likeness::Identical => "identical",
            Likeness::SameCells => "same-cells",
            Likeness::Different => "different",
        },
        "differing_cells": comparison.differing_cells,
        "cells": Vec::from_iter(comparison.differences().take(MAX_CELLS).map(cell)),
        "rule": comparison.rule().map(|rule| rule.name()),
        "findings": Vec::from_iter(findings),
        "suspects": Vec::from_iter(comparison.mistakes.iter().map(mistake)),
    })
}

pub fn memory_error(error: &MemoryError) -> Value {
    let frame = error.frames.first();
    json!({
        "kind": error.kind.code,
        "function": frame.and_then(|frame| frame.function.as_ref()),
        "file": frame.and_then(|frame| Some(&frame.place.as_ref()?.0)),
        "line": frame.and_then(|frame| Some(frame.place.as_ref()?.1)),
    })
}
