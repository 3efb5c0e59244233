//! Reading the OD puzzle's input: the commands, the size and the grid.

use std::io::Read;
use std::iter;
use std::str::FromStr;

use super::game::{Command, Game, TileGrid};
use crate::geometry::Position;
use crate::puzzle::comment::LINE_ENDS;
use crate::puzzle::error::{Error, FaultKind};
use crate::puzzle::game::Tile;
use crate::puzzle::label::{self, is_markup};
use crate::puzzle::source::{self, ParseFailure, Parsed, end_of, push};
use crate::puzzle::token::{self, letters};

const SIZE: &str = "the numbers of rows and columns";

/// An input of the OD puzzle. Use [`str::parse`] or [`Input::read`].
///
/// Letters may be spaced or not, in either case, and blank lines count for nothing. The labels,
/// comment marks and answer that get copied with a sample may come too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The game before its first command.
    pub game: Game,
    /// The commands, in order. There may be none.
    pub commands: Vec<Command>,
    /// The length, if one was pasted after the input. It is not checked.
    pub pasted_answer: Option<usize>,
}

impl Input {
    /// Reads UTF-8, or UTF-16 with a byte order mark.
    ///
    /// # Errors
    ///
    /// If the reader fails, its text takes more than `max_size` bytes, or the input is faulty.
    pub fn read(reader: impl Read, max_size: u64) -> Result<Self, Error> {
        source::read(reader, max_size)?.parse()
    }
}

impl FromStr for Input {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        source::parse_input(text, &FaultKind::OdInput, input)
    }
}

fn input(text: &str) -> Parsed<'_, Input> {
    let (commands, rest) = commands(label::input_in(text))?;
    let (height, rest) = first_word(rest);
    let (width, rest) = first_word(rest);
    let height = token::side(height, "the number of rows")?;
    let width = token::side(width, "the number of columns")?;
    let (grid, pasted_answer) = grid_and_answer(rest)?;
    Ok(Input { game: game(grid, height, width)?, commands, pasted_answer })
}

/// The commands, and the text from the size on.
fn commands(text: &str) -> Parsed<'_, (Vec<Command>, &str)> {
    let mut commands = Vec::new();
    for (letter, rest) in letters(text) {
        match command(letter) {
            Some(command) => push(&mut commands, command)?,
            None if starts_with_number(rest) => return Ok((commands, rest)),
            None => return Err(not_a_command(letter, rest, text)),
        }
    }
    Err(FaultKind::Expected(SIZE).at(end_of(text)))
}

fn command(letter: char) -> Option<Command> {
    match letter {
        'G' | 'g' => Some(Command::Go),
        _ => token::direction(letter).map(Command::Turn),
    }
}

fn starts_with_number(text: &str) -> bool {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    unsigned.starts_with(|character: char| character.is_ascii_digit())
}

/// Tells a mistyped command from a grid that comes too early. `rest` is the end of `text`.
fn not_a_command<'a>(letter: char, rest: &'a str, text: &str) -> ParseFailure<'a> {
    let before = text[..text.len() - rest.len()].trim_end_matches([' ', '\t']);
    let starts_line = before.is_empty() || before.ends_with(LINE_ENDS);
    let line = rest.split(LINE_ENDS).next().unwrap_or(rest);
    if starts_line && letters(line).all(|(letter, _)| "FHEfhe".contains(letter)) {
        FaultKind::Expected(SIZE).at(rest)
    } else {
        FaultKind::UnknownCommand(letter).at(rest)
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

/// Splits the text after the size into the grid and a pasted answer. Text that is neither a cell
/// nor a later section stays in the grid, where it is reported as a fault.
fn grid_and_answer(text: &str) -> Parsed<'_, (&str, Option<usize>)> {
    let in_grid =
        |byte| matches!(byte, b'F' | b'H' | b'E' | b'f' | b'h' | b'e' | b' ' | b'\t'..=b'\r');
    let mut end = text.bytes().position(|byte| !in_grid(byte)).unwrap_or(text.len());
    // The `E` of `Expected` or `Explanation` is not an empty cell.
    if text[..end].ends_with(['E', 'e']) && label::starts_later_section(&text[end - 1..]) {
        end -= 1;
    }
    let grid = text[..end].trim_end();
    let rest = text[end..].trim_start_matches(is_markup);
    let is_end = |text: &str| text.chars().all(is_markup) || label::starts_later_section(text);
    let (answer, sections) = match leading_number(rest) {
        Some((answer, after)) if is_end(after) => (Some(answer), after),
        _ if is_end(rest) => {
            let labelled = label::answer_in(rest).and_then(leading_number);
            (labelled.map(|(answer, _)| answer), rest)
        }
        _ => return Ok((text, None)),
    };
    match label::next_sample(sections) {
        Some(heading) => Err(FaultKind::SecondGame.at(heading.trim_start())),
        None => Ok((grid, answer)),
    }
}

fn leading_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

/// The rows of a grid: its lines, or pieces of `width` cells if it is all on the line of the size.
fn rows(mut text: &str, width: usize) -> impl Iterator<Item = &str> + Clone {
    let is_one_line = !text.contains(LINE_ENDS);
    iter::from_fn(move || {
        text = text.trim_start();
        let end = if is_one_line {
            letters(text).nth(width).map(|(_, rest)| text.len() - rest.len())
        } else {
            text.find(LINE_ENDS)
        };
        let (row, rest) = text.split_at(end.unwrap_or(text.len()));
        text = rest;
        (!row.is_empty()).then(|| row.trim_end())
    })
}

/// Reads the grid. Tiles are added as they are read, so a huge false size takes no memory.
fn game(text: &str, height: usize, width: usize) -> Parsed<'_, Game> {
    let rows = rows(text, width);
    let mut tiles = Vec::new();
    let mut start = None;
    for (row, line) in rows.clone().enumerate() {
        for (column, (letter, rest)) in letters(line).enumerate() {
            let tile = match letter.to_ascii_uppercase() {
                'F' => Tile::Food,
                'E' => Tile::Empty,
                'H' if start.is_some() => return Err(FaultKind::SecondStart.at(rest)),
                'H' => {
                    start = Some(Position::new(row, column));
                    Tile::Empty
                }
                _ => return Err(FaultKind::UnknownCell(letter).at(rest)),
            };
            push(&mut tiles, tile)?;
        }
        let found = tiles.len() - row * width;
        if found != width {
            let extra = letters(line).nth(width).map(|(_, rest)| rest);
            let kind = FaultKind::RowLength { stated: width, found };
            return Err(kind.at(extra.unwrap_or(end_of(line))));
        }
    }
    let found = tiles.len() / width;
    if found != height {
        let extra = rows.clone().nth(height);
        let kind = FaultKind::RowCount { stated: height, found };
        return Err(kind.at(extra.unwrap_or(end_of(text))));
    }
    let start = start.ok_or(FaultKind::NoStart.at(text.trim_start()))?;
    Ok(Game::new(TileGrid { tiles, height, width }, start))
}
