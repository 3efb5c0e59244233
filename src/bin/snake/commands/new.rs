//! `snake new`: print the default board or a random one.

use std::path::PathBuf;

use anyhow::Result;
use snake::Board;
use snake::judge::boards::Recipe;

use super::options::EditionArg;
use crate::os::output::Output;

const EXAMPLES: &str = "\
With none of the first five options, this prints the default board.

Examples:
  snake new -o board.txt
  snake new --width 30 --height 12 --snakes 4 --fruits 3 --seed 7";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Columns, walls included [default: 20]
    #[arg(long, value_name = "N")]
    width: Option<usize>,

    /// Rows, walls included [default: 18]
    #[arg(long, value_name = "N")]
    height: Option<usize>,

    /// How many snakes [default: 1]
    #[arg(long, value_name = "N")]
    snakes: Option<usize>,

    /// How many fruits [default: 1]
    #[arg(long, value_name = "N")]
    fruits: Option<usize>,

    /// Which random board; the same on every machine [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write the board to FILE [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    rules: EditionArg,
}

pub fn run(args: &Args) -> Result<()> {
    let output = Output::for_board(args.output.as_deref())?;
    let edition = args.rules.edition;
    let counts = [args.width, args.height, args.snakes, args.fruits];
    if counts == [None; 4] && args.seed.is_none() {
        return output.save_board(Board::default_for(edition));
    }
    let recipe = Recipe {
        width: args.width.unwrap_or(20),
        height: args.height.unwrap_or(18),
        snakes: args.snakes.unwrap_or(1),
        fruits: args.fruits.unwrap_or(1),
        seed: args.seed.unwrap_or(1),
        edition,
    };
    output.save_bytes(&recipe.draw()?)
}
