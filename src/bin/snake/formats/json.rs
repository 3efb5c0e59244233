//! What `--json` prints: any value as text, and boards and their differences as values.

use anyhow::Result;
use serde_json::{Value, json};
use snake::judge::compare::{Comparison, Likeness, Mistake};
use snake::{Game, Position};

use crate::view;
use crate::view::window::{Size, Window};

/// How many differing cells are listed. The rest are only counted.
const MAX_CELLS: usize = 20;
/// JSON has no screen to fit, so it is cut only where it would be unreasonable.
const WINDOW: Size = Size { height: 1000, width: 1000 };
const MAX_SNAKES: usize = 100_000;

pub fn print(value: &Value) -> Result<()> {
    view::report(&to_text(value))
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

fn position(Position { row, column }: Position) -> Value {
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
    let mistake = |mistake: &Mistake| json!({ "rule": mistake.rule().name(), "habit": mistake.description() });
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

/// Prints the rows around `centre`, and the snakes.
pub fn print_overview(game: &Game, centre: Position) -> Result<()> {
    let board = game.board();
    let window = Window::around(centre, WINDOW, Size::of(board));
    let rows = window.rows.clone().filter_map(|row| board.row(row)).map(|row| {
        let in_view = row.iter().take(window.columns.end).skip(window.columns.start);
        String::from_iter(in_view.copied().map(char::from))
    });
    let snakes = game.snakes().take(MAX_SNAKES).map(|snake| {
        json!({
            "number": snake.number,
            "tail": position(snake.tail),
            "head": position(snake.head),
            "length": game.cells(snake.number).count(),
            "direction": snake.direction.map(|toward| toward.to_string()),
            "alive": snake.is_alive(),
        })
    });
    let head = to_text(&json!({
        "height": board.height(),
        "width": board.width(),
        "window": {
            "row": window.rows.start,
            "column": window.columns.start,
            "rows": Vec::from_iter(rows),
        },
        "snake_count": game.snakes().len(),
        "snakes": [],
    }));
    // As one value, the list would take thousands of bytes of memory for each snake.
    let mut text = head.trim_end_matches([']', '}', '\n']).to_owned();
    for (index, snake) in snakes.enumerate() {
        text += if index == 0 { "\n    " } else { ",\n    " };
        text += &to_text(&snake).trim_end().replace('\n', "\n    ");
        if text.len() > 1 << 16 {
            view::print(&std::mem::take(&mut text))?;
        }
    }
    view::print(&(text + if game.snakes().len() == 0 { "]\n}\n" } else { "\n  ]\n}\n" }))
}
