//! Reading LeetCode's input: two arrays that give a game and its moves, and perhaps the answer.

use std::io::Read;
use std::str::FromStr;

use super::game::SnakeGame;
use super::json::Value;
use crate::geometry::{Direction, Position};
use crate::puzzle::error::{Error, FaultKind};
use crate::puzzle::label::{self, is_markup};
use crate::puzzle::source::{self, Parsed, collect};
use crate::puzzle::token;

const CALLS: &str = r#"an array of calls, such as ["SnakeGame","move"]"#;
const ARGUMENTS: &str = r#"an array of arguments, such as [[3,2,[]],["R"]]"#;
const CONSTRUCTOR: &str = r#""SnakeGame" as the first call"#;
const SETUP: &str = "[width, height, food], such as [3,2,[[1,2]]]";
const FOOD: &str = "a list of food, such as [[1,2],[0,1]] or []";

/// An input of LeetCode's judge. Use [`str::parse`] or [`Input::read`].
///
/// The two arrays may be on two lines or joined by a comma. The labels, comment marks and answer
/// that get copied with a sample may come too.
///
/// ```
/// use snake::Direction;
/// use snake::puzzle::leetcode::Input;
///
/// let mut input: Input = r#"Input: ["SnakeGame", "move"], [[2, 1, [[0, 1]]], ["R"]]"#.parse()?;
/// assert_eq!(input.moves, [Direction::Right]);
/// assert_eq!(input.game.step(Direction::Right), Ok(1));
/// # Ok::<(), snake::puzzle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The game before its first move.
    pub game: SnakeGame,
    /// The moves, in order. There may be none.
    pub moves: Vec<Direction>,
    /// The scores, if they were pasted after the input: without the `null`, and not checked.
    pub pasted_answer: Option<Vec<i64>>,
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
        source::parse_input(text, &FaultKind::LeetcodeInput, input)
    }
}

/// Reads a list of food on its own: a JSON array of `[row, column]` pairs.
///
/// ```
/// use snake::Position;
/// use snake::puzzle::leetcode::parse_food;
///
/// assert_eq!(parse_food("[[1, 2]]")?, [Position::new(1, 2)]);
/// # Ok::<(), snake::puzzle::Error>(())
/// ```
///
/// # Errors
///
/// If `text` is anything else.
pub fn parse_food(text: &str) -> Result<Vec<Position>, Error> {
    source::parse(text, |text| match Value::leading_array(text.trim_start(), FOOD)? {
        (list, "") => food(list),
        (_, rest) => Err(FaultKind::Expected("nothing after the list").at(rest.trim_start())),
    })
}

/// Reads moves on their own: `U`, `D`, `L` and `R` in either case. Spaces and commas are ignored.
///
/// ```
/// use snake::Direction::{Down, Right};
/// use snake::puzzle::leetcode::parse_moves;
///
/// assert_eq!(parse_moves("RD")?, [Right, Down]);
/// # Ok::<(), snake::puzzle::Error>(())
/// ```
///
/// # Errors
///
/// If `text` holds any other character.
pub fn parse_moves(text: &str) -> Result<Vec<Direction>, Error> {
    source::parse(text, |text| {
        token::letters(text)
            .filter(|&(letter, _)| letter != ',')
            .map(|(letter, rest)| token::direction(letter).ok_or(FaultKind::UnknownMove.at(rest)))
            .collect()
    })
}

fn input(text: &str) -> Parsed<'_, Input> {
    let (calls, arguments, rest) = two_arrays(text)?;
    let pasted_answer = pasted_scores(rest)?;
    let call_count = count_calls(calls)?;
    let mut lists = arguments.items(ARGUMENTS)?;
    let no_setup = FaultKind::Expected(SETUP).at(arguments.text());
    let mut game = game(lists.next().ok_or(no_setup)?)?;
    let moves = collect(lists.map(direction))?;

    let list_count = moves.len() + 1;
    if call_count != list_count {
        let longer = if call_count > list_count { calls } else { arguments };
        let unpaired = longer.items(CALLS)?.nth(call_count.min(list_count));
        let kind = FaultKind::ArrayLengths { calls: call_count, arguments: list_count };
        return Err(kind.at(unpaired.unwrap_or(longer).text()));
    }
    game.reserve_for(moves.len())?;
    Ok(Input { game, moves, pasted_answer })
}

/// The array of calls, the array of their arguments, and the text after them.
fn two_arrays(text: &str) -> Parsed<'_, (Value<'_>, Value<'_>, &str)> {
    let start = label::input_in(text).trim_start_matches(is_filler);
    let (calls, rest) = Value::leading_array(start, CALLS)?;
    let is_separator = |character: char| character.is_whitespace() || ",'+`".contains(character);
    let (arguments, rest) = Value::leading_array(rest.trim_start_matches(is_separator), ARGUMENTS)?;
    Ok((calls, arguments, rest))
}

/// The scores given in `rest`, the text after the arrays, which must hold no more input.
fn pasted_scores(rest: &str) -> Parsed<'_, Option<Vec<i64>>> {
    if let Some(offset) = rest.find("\"SnakeGame\"") {
        return Err(FaultKind::SecondGame.at(&rest[offset..]));
    }
    let is_end = |text: &str| text.chars().all(is_filler) || label::starts_later_section(text);
    let rest = rest.trim_start_matches(is_filler);
    if is_end(rest) {
        let Some(answer) = label::answer_in(rest) else {
            return Ok(None);
        };
        return Ok(leading_scores(answer)?.map(|(scores, _)| scores));
    }
    match leading_scores(rest.trim_start_matches(',').trim_start())? {
        Some((scores, after)) if is_end(after) => Ok(Some(scores)),
        _ => Err(FaultKind::Expected("the end of the input, or an `Output` section").at(rest)),
    }
}

/// The numbers in the array that starts `text`, without the constructor's `null`, and the text
/// after it. `None` if there is no such array.
fn leading_scores(text: &str) -> Parsed<'_, Option<(Vec<i64>, &str)>> {
    let Some((inside, after)) = text.strip_prefix('[').and_then(|rest| rest.split_once(']')) else {
        return Ok(None);
    };
    let mut items = inside.split(',').map(str::trim).peekable();
    items.next_if(|item| ["null", "None", "nil"].contains(item));
    if items.clone().any(|item| item.parse::<i64>().is_err()) {
        return Ok(None);
    }
    let scores = collect(items.flat_map(str::parse).map(Ok))?;
    Ok(Some((scores, after)))
}

/// Markup, or the quote round an input that was written as a string.
fn is_filler(character: char) -> bool {
    is_markup(character) || character == '\''
}

/// The number of calls, once they are known to be the constructor and then moves.
fn count_calls(calls: Value<'_>) -> Parsed<'_, usize> {
    let mut names = calls.items(CALLS)?;
    let first = names.next().unwrap_or(calls);
    if first.string().as_deref() != Some("SnakeGame") {
        return Err(FaultKind::Expected(CONSTRUCTOR).at(first.text()));
    }
    let mut count = 1;
    for name in names {
        match name.string().as_deref() {
            Some("move") => count += 1,
            Some("SnakeGame") => return Err(FaultKind::SecondGame.at(name.text())),
            _ => return Err(FaultKind::Expected(r#"the call "move""#).at(name.text())),
        }
    }
    Ok(count)
}

fn game(setup: Value<'_>) -> Parsed<'_, SnakeGame> {
    let [width, height, list] = setup.tuple(SETUP)?;
    let width = token::side(width.text(), "a whole number for the width")?;
    let height = token::side(height.text(), "a whole number for the height")?;
    SnakeGame::new(width, height, food(list)?).map_err(|kind| kind.at(setup.text()))
}

fn food(list: Value<'_>) -> Parsed<'_, Vec<Position>> {
    collect(list.items(FOOD)?.map(position))
}

fn position(pair: Value<'_>) -> Parsed<'_, Position> {
    let [row, column] = pair.tuple("a piece of food as [row, column]")?;
    Ok(Position::new(
        token::number(row.text(), "a whole number for the row")?,
        token::number(column.text(), "a whole number for the column")?,
    ))
}

fn direction(list: Value<'_>) -> Parsed<'_, Direction> {
    let [name] = list.tuple(r#"one move in brackets, such as ["R"]"#)?;
    let letter = name.string().and_then(|name| name.parse().ok());
    letter.and_then(token::direction).ok_or(FaultKind::UnknownMove.at(name.text()))
}
