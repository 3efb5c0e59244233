//! `snake update`: advance a board and write it back.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use snake::Game;

use super::exit::ExitKind;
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

pub fn run(args: &Args) -> Result<ExitKind> {
    let mut output = args.output.as_deref();
    if args.in_place {
        output = args.board.path().filter(|&path| path != Path::new("-"));
        ensure!(output.is_some(), "--in-place needs a BOARD file to replace");
    }
    let job = Job {
        input: args.board.open()?,
        output: Output::prepare(output)?,
        load: &args.load,
        script: &args.script,
        verbose: args.verbose,
    };
    job.run()?;
    Ok(ExitKind::Success)
}

/// One board's way from input to output, in either form of the command.
pub struct Job<'a> {
    /// `None` for the default board.
    pub input: Option<Input>,
    pub output: Output,
    pub load: &'a LoadArgs,
    pub script: &'a Script,
    pub verbose: bool,
}

impl Job<'_> {
    pub fn run(mut self) -> Result<()> {
        if let Some(input) = &self.input {
            self.output.protect_if_source_of(input);
        }
        let progress = Progress::new();
        let game = self.load.game(self.input, self.output.folder(), &progress);
        let game = game.map_err(|error| self.output.claim(error))?;
        let mut game = self.script.rules.apply(game);
        if self.verbose {
            drop(progress);
            narrate(&mut game, self.script)?;
        } else {
            self.script.play_quietly(&mut game, &progress)?;
            drop(progress);
        }
        game.warnings().iter().for_each(message::warning);
        self.output.save_board(game.into_board())
    }
}

fn narrate(game: &mut Game, script: &Script) -> Result<()> {
    let mut log = BufWriter::new(io::stderr().lock());
    // The board matters more than its story: a log that cannot be written does not stop it.
    let mut is_heard = true;
    script.play(game, |game, tick| {
        game.tick_with(|event| {
            is_heard = is_heard && writeln!(log, "tick {tick}: {event}").is_ok()
        });
        Ok(())
    })
}
