//! What `--json` prints: any value as text, and boards and their differences as values.

use std::cell::Cell;
use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use snake::judge::compare::{Comparison, Likeness, Mistake};
use snake::{Game, Position};

use crate::view::is_closed_pipe;
use crate::view::window::{Size, Window};

/// How many differing cells are listed. The rest are only counted.
const MAX_CELLS: usize = 20;
/// JSON has no screen to fit, so it is cut only where it would be unreasonable.
const WINDOW: Size = Size { height: 1000, width: 1000 };
const MAX_SNAKES: usize = 100_000;

/// Prints `value`. A closed pipe is no error, because the command's exit code must stand.
pub fn print(value: &impl Serialize) -> Result<()> {
    let printed = write(value, BufWriter::new(io::stdout().lock()));
    match printed.context("cannot write standard output") {
        Err(error) if is_closed_pipe(&error) => Ok(()),
        printed => printed,
    }
}

pub fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(value, &mut bytes)?;
    Ok(bytes)
}

fn write(value: &impl Serialize, mut out: impl Write) -> io::Result<()> {
    serde_json::to_writer_pretty(AsciiOnly(&mut out), value)?;
    writeln!(out)?;
    out.flush()
}

/// Escapes what is not ASCII, since a terminal acts on some characters that JSON leaves alone.
struct AsciiOnly<W>(W);

impl<W: Write> Write for AsciiOnly<W> {
    /// serde_json writes only whole characters.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for unit in String::from_utf8_lossy(bytes).encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte @ ..0x7F) => self.0.write_all(&[byte])?,
                _ => write!(self.0, "\\u{unit:04x}")?,
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A list whose items are made as they are written, so that it takes no memory. It is written once.
pub struct LazyList<I>(Cell<Option<I>>);

impl<I> LazyList<I> {
    pub fn new(items: I) -> Self {
        Self(Cell::new(Some(items)))
    }
}

impl<I: Iterator<Item: Serialize>> Serialize for LazyList<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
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
    let window = json!({
        "row": window.rows.start,
        "column": window.columns.start,
        "rows": Vec::from_iter(rows),
    });
    print(&Overview {
        height: board.height(),
        width: board.width(),
        window,
        snake_count: game.snakes().len(),
        snakes: LazyList::new(snakes),
    })
}

#[derive(Serialize)]
struct Overview<Snakes> {
    height: usize,
    width: usize,
    window: Value,
    snake_count: usize,
    snakes: Snakes,
}
