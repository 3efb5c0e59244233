//! `snake update`: advance a board and write it back.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use snake::Game;

use super::options::{BoardArgs, LoadArgs, Script};
use crate::os::input::Input;
use crate::os::output::Output;
use crate::view::message;
use crate::view::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  snake update board.txt -o out.txt
  snake update board.txt | diff - expected.txt
  snake update --default --moves ....s.a -v";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// Write the board to FILE [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace BOARD with the result
    #[arg(long, conflicts_with_all = ["output", "default"])]
    in_place: bool,

    /// Tell what each snake did, on standard error
    #[arg(short, long)]
    verbose: bool,

    #[command(flatten)]
    script: Script,

    #[command(flatten)]
    load: LoadArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let mut output = args.output.as_deref();
    if args.in_place {
        output = args.board.path().filter(|&path| path != Path::new("-"));
        ensure!(output.is_some(), "--in-place needs a BOARD file to replace");
    }
    advance(args.board.open()?, output, &args.load, &args.script, args.verbose)
}

/// Plays `script` on `input`, or on the default board, and saves the result to `output`.
pub fn advance(
    input: Option<Input>,
    output: Option<&Path>,
    load: &LoadArgs,
    script: &Script,
    verbose: bool,
) -> Result<()> {
    let mut output = Output::for_board(output)?;
    if let Some(input) = &input {
        output.protect_if_source_of(input);
    }
    let progress = Progress::new();
    let game =
        load.game(input, output.folder(), &progress).map_err(|error| output.reword_spill(error))?;
    let mut game = script.rules.apply(game);
    if verbose {
        drop(progress);
        narrate(&mut game, script)?;
    } else {
        script.play_quietly(&mut game, &progress)?;
        drop(progress);
    }
    game.warnings().iter().for_each(message::warning);
    output.save_board(game.into_board())
}

fn narrate(game: &mut Game, script: &Script) -> Result<()> {
    let mut log = BufWriter::new(io::stderr().lock());
    // If the events cannot be printed, the game still goes on and the board is still saved.
    let mut can_log = true;
    script.play(game, |game, tick| {
        game.tick_with(|event| {
            if can_log {
                can_log = writeln!(log, "tick {tick}: {event}").is_ok();
            }
        });
        Ok(())
    })
}
