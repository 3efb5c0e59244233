//! `snake show`: draw a board and list its snakes.

use anyhow::{Result, ensure};
use snake::Position;

use super::options::units::parse_position;
use super::options::{BoardArgs, LoadArgs};
use crate::formats::json;
use crate::view::progress::Progress;
use crate::view::{self, overview};

const EXAMPLES: &str = "\
Examples:
  snake show board.txt
  snake show huge.txt --at 5000,120
  snake update board.txt | snake show";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// Centre the window on this cell, counted from 0 [default: the head of snake 0]
    #[arg(long, value_name = "ROW,COL", value_parser = parse_position)]
    at: Option<Position>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    load: LoadArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let game = args.load.game(args.board.open()?, None, &Progress::new())?;
    if let Some(at) = args.at {
        let height = game.board().height();
        let width = game.board().width();
        ensure!(
            at.row < height && at.column < width,
            "--at {at} is off the board, whose last row is {} and last column {}",
            height - 1,
            width - 1
        );
    }
    let first_head = game.snake(0).map(|snake| snake.head);
    let centre = args.at.or(first_head).unwrap_or_default();
    if args.json {
        json::print_overview(&game, centre)
    } else {
        view::print(&overview::text(&game, centre, view::width()))
    }
}
