//! Reading what the judge's two arrays mean: a game and its moves.

use std::io::Read;
use std::str::FromStr;

use super::game::SnakeGame;
use super::json::Value;
use super::paste::{self, ARGUMENTS, CALLS};
use crate::geometry::{Direction, Position};
use crate::puzzle::error::{Error, FaultKind};
use crate::puzzle::source::{self, Parsed, collect};
use crate::puzzle::token;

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
    let (calls, arguments, rest) = paste::two_arrays(text)?;
    let pasted_answer = paste::scores(rest)?;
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

/// The number of calls, once they are known to be the constructor and then moves.
fn count_calls(calls: Value<'_>) -> Parsed<'_, usize> {
    let mut names = calls.items(CALLS)?;
    let first = names.next().unwrap_or(calls);
    if first.string().as_deref() != Some("SnakeGame") {
        return Err(FaultKind::Expected(CONSTRUCTOR).at(first.text()));
    }
    names.try_fold(1, |count, name| match name.string().as_deref() {
        Some("move") => Ok(count + 1),
        Some("SnakeGame") => Err(FaultKind::SecondGame.at(name.text())),
        _ => Err(FaultKind::Expected(r#"the call "move""#).at(name.text())),
    })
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
