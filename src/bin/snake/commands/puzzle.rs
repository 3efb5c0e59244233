//! `snake puzzle`: answer the OD interview puzzle or LeetCode 353.

use std::ffi::OsString;
use std::fmt::Write;
use std::mem;
use std::path::PathBuf;

use anyhow::Result;
use snake::Direction;
use snake::puzzle::leetcode::{self, SnakeGame};
use snake::puzzle::{self, od};

use super::options::units::parse_size;
use super::options::{TAILS, one_of, open_input};
use crate::os::input::Input;
use crate::view::diagnostic::Diagnostic;
use crate::view::escape::shell_word;
use crate::view::puzzle_fault::{LEETCODE_FORMAT, OD_FORMAT, explain_error};
use crate::view::{self, message, trace};

/// A long answer is printed in pieces of this many bytes, so that it is never all in memory.
const PRINTED_AT_ONCE: usize = 64 << 10;

const EXAMPLES: &str = "\
Examples:
  snake puzzle od input.txt
  snake puzzle leetcode input.txt --trace";

const OD_EXAMPLES: &str = "\
The input is the commands (U D L R turn, G goes), the numbers of rows and
columns, and the grid (H start, F food, E empty):
  G R G G
  1 3
  F H F

Examples:
  snake puzzle od input.txt
  snake puzzle od input.txt --tail solid --trace";

const LEETCODE_EXAMPLES: &str = r#"The input is the judge's two arrays:
  ["SnakeGame","move","move"]
  [[3,2,[[1,2],[0,1]]],["R"],["D"]]

Examples:
  snake puzzle leetcode input.txt --trace
  snake puzzle leetcode --width 3 --height 2 --food '[[1,2]]' --moves RDR"#;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Args {
    #[command(subcommand)]
    puzzle: Puzzle,
}

#[derive(Debug, clap::Subcommand)]
enum Puzzle {
    /// Print the snake's final length in the OD interview puzzle
    #[command(after_help = OD_EXAMPLES)]
    Od(OdArgs),
    /// Print the score after each move in LeetCode 353, Design Snake Game
    #[command(after_help = LEETCODE_EXAMPLES)]
    Leetcode(LeetcodeArgs),
    /// Most likely a file, given without saying which puzzle it is for.
    #[command(external_subcommand)]
    Unknown(Vec<OsString>),
}

#[derive(Debug, clap::Args)]
struct CommonArgs {
    /// The puzzle's input, or - for standard input [default: -]
    file: Option<PathBuf>,

    /// Show the grid after each step, before the answer
    #[arg(long)]
    trace: bool,

    /// Refuse a larger input
    #[arg(long, value_name = "SIZE", value_parser = parse_size, default_value = "256MiB")]
    max_size: u64,
}

#[derive(Debug, clap::Args)]
struct OdArgs {
    /// The cell that the tail is leaving
    #[arg(long, default_value = "free", value_name = "RULE", value_parser = one_of(TAILS))]
    tail: od::Tail,

    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Debug, clap::Args)]
struct LeetcodeArgs {
    #[command(flatten)]
    common: CommonArgs,

    #[command(flatten)]
    flags: Option<GameFlags>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Instead of FILE")]
#[group(conflicts_with = "file", requires_all = ["width", "height", "moves"])]
struct GameFlags {
    /// The number of columns
    #[arg(long, required = false, value_name = "N")]
    #[arg(value_parser = parse_side, allow_negative_numbers = true)]
    width: usize,

    /// The number of rows
    #[arg(long, required = false, value_name = "N")]
    #[arg(value_parser = parse_side, allow_negative_numbers = true)]
    height: usize,

    /// The food, as a JSON list of [row,column] [default: none]
    #[arg(long, value_name = "LIST")]
    food: Option<String>,

    /// One letter for each move: U, D, L or R
    #[arg(long, required = false, value_name = "LETTERS")]
    moves: String,
}

fn parse_side(text: &str) -> Result<usize, String> {
    let side = text.trim().parse().ok().filter(|&side| side > 0);
    side.ok_or_else(|| format!("expected a whole number from 1 to {}", usize::MAX))
}

pub fn run(args: &Args) -> Result<()> {
    match &args.puzzle {
        Puzzle::Od(args) => answer_od(args),
        Puzzle::Leetcode(args) => answer_leetcode(args),
        Puzzle::Unknown(words) => Err(unknown_puzzle(words).into()),
    }
}

fn unknown_puzzle(words: &[OsString]) -> Diagnostic {
    let name = words.first().map(|word| shell_word(word));
    Diagnostic::error(format!("{} is not a puzzle", name.unwrap_or_default()))
        .help("use `snake puzzle od FILE` or `snake puzzle leetcode FILE`")
}

fn answer_od(args: &OdArgs) -> Result<()> {
    let input = args.common.read(od::Input::read, OD_FORMAT)?;
    let (other_tail, other_name) = match args.tail {
        od::Tail::Free => (od::Tail::Solid, "solid"),
        od::Tail::Solid => (od::Tail::Free, "free"),
    };
    let game = input.game.with_tail(args.tail);
    if args.common.trace {
        trace::show(game.clone(), &input.commands)?;
    }
    let pasted = input.pasted_answer.map(|answer| (answer, game.clone().with_tail(other_tail)));
    let length = final_length(game, &input.commands);
    view::print(&format!("{length}\n"))?;
    if let Some((pasted, other_game)) = pasted
        && pasted != length
    {
        message::warning(format!("the pasted answer is {pasted}, but the rules give {length}"));
        if final_length(other_game, &input.commands) == pasted {
            message::note(format!("`--tail {other_name}` gives {pasted}"));
        }
    }
    Ok(())
}

fn final_length(mut game: od::Game, commands: &[od::Command]) -> usize {
    let mut length = 1;
    for &command in commands {
        match game.step(command) {
            Ok(new_length) => length = new_length,
            Err(_) => break,
        }
    }
    length
}

fn answer_leetcode(args: &LeetcodeArgs) -> Result<()> {
    let (mut game, moves, pasted) = match &args.flags {
        Some(flags) => {
            let (game, moves) = flags.read()?;
            (game, moves, None)
        }
        None => {
            let input = args.common.read(leetcode::Input::read, LEETCODE_FORMAT)?;
            (input.game, input.moves, input.pasted_answer)
        }
    };
    if args.common.trace {
        trace::show(game.clone(), &moves)?;
    }
    // LeetCode lists what each call returned, and the constructor returns nothing.
    let mut text = "[null".to_owned();
    let mut difference = None;
    for (index, &toward) in moves.iter().enumerate() {
        let score = game.step(toward).map_or(-1, |score| score as i64);
        write!(text, ",{score}")?;
        if text.len() >= PRINTED_AT_ONCE {
            view::print(&mem::take(&mut text))?;
        }
        if let Some(pasted) = &pasted
            && let Some(&other) = pasted.get(index)
            && other != score
        {
            difference.get_or_insert((index + 1, other, score));
        }
    }
    view::print(&(text + "]\n"))?;
    if let Some((number, other, score)) = difference {
        message::warning(format!(
            "the pasted answer has {other} for move {number}, but the rules give {score}"
        ));
    } else if let Some(pasted) = pasted
        && pasted.len() != moves.len()
    {
        message::warning(format!(
            "the pasted answer ends at move {}, but the input at move {}",
            pasted.len(),
            moves.len()
        ));
    }
    Ok(())
}

impl CommonArgs {
    /// Reads FILE with `reader`. An error shows `format`, which describes a valid input.
    fn read<T>(
        &self,
        reader: impl FnOnce(Input, u64) -> Result<T, puzzle::Error>,
        format: &str,
    ) -> Result<T> {
        let input = open_input(self.file.as_deref(), "the puzzle's input")?;
        let name = input.name().to_owned();
        reader(input, self.max_size).map_err(|error| explain_error(error, &name, format))
    }
}

impl GameFlags {
    fn read(&self) -> Result<(SnakeGame, Vec<Direction>)> {
        let food = leetcode::parse_food(self.food.as_deref().unwrap_or("[]"))
            .map_err(|error| explain_error(error, "--food", "write it as '[[1,2],[0,1]]'"))?;
        let moves = leetcode::parse_moves(&self.moves)
            .map_err(|error| explain_error(error, "--moves", "write it as RDRULU"))?;
        Ok((SnakeGame::new(self.width, self.height, food)?, moves))
    }
}
