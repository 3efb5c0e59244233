//! `snake play`: steer snake 0 from the keyboard.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use snake::Game;

use super::options::units::parse_seconds;
use super::options::{LoadArgs, RuleArgs, open_input};
use crate::os::output::Output;
use crate::os::signals::Interrupts;
use crate::os::terminal::Terminal;
use crate::play::{DELAYS, PLAYER, Session, Setup, replay};
use crate::view::diagnostic::Diagnostic;
use crate::view::progress::Progress;
use crate::view::{self, message};

const KEYS_AND_EXAMPLES: &str = "\
Keys:
  w a s d, arrows  steer            space  pause                r       restart
  ] [              faster, slower   .      step while paused    q, Esc  quit

Examples:
  snake play
  snake play board.txt -d 0.3 -o final.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = KEYS_AND_EXAMPLES)]
pub struct Args {
    /// The board file, or - for standard input [default: the default board]
    board: Option<PathBuf>,

    /// The course's flag for BOARD, accepted because people type it from habit.
    #[arg(short, hide = true, conflicts_with = "board", value_name = "BOARD")]
    input: Option<PathBuf>,

    /// Accepted because the other commands need it to start from the default board.
    #[arg(long, hide = true, conflicts_with_all = ["board", "input"])]
    default: bool,

    /// The time between ticks
    #[arg(short, long, value_name = "SECONDS", default_value = "0.15")]
    #[arg(value_parser = parse_delay)]
    delay: Duration,

    /// Save the final board to FILE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    load: LoadArgs,
}

fn parse_delay(text: &str) -> Result<Duration, &'static str> {
    let delay = parse_seconds(text).ok().filter(|delay| DELAYS.contains(delay));
    delay.ok_or("expected a number of seconds from 0.001 to 3600, such as 0.2")
}

pub fn run(args: &Args) -> Result<()> {
    let path = args.board.as_deref().or(args.input.as_deref());
    ensure_terminal(path.is_some() || args.default)?;
    let input = match path {
        Some(path) => Some(open_input(Some(path), "a board")?),
        None => None,
    };
    let mut output = match &args.output {
        Some(path) => Some(Output::for_board(Some(path))?),
        None => None,
    };
    if let (Some(output), Some(input)) = (&mut output, &input) {
        output.protect_if_source_of(input);
    }
    let board = replay::board_argument(path.zip(input.as_ref()), args.output.as_deref());
    let game = args.load.game(input, None, &Progress::new())?;
    ensure_playable(&game)?;
    let setup =
        Setup { board: game.into_board(), seed: args.rules.seed(), fruit: args.rules.fruit };
    let mut session = Session::new(&setup, args.delay)?;

    let interrupts = Interrupts::hold()?;
    let terminal = Terminal::take_over(&interrupts).context("cannot use the terminal")?;
    let played = session.run(&terminal);
    drop(terminal);

    let round = session.round;
    for warning in round.game.warnings() {
        message::warning(warning);
    }
    let score = round.stats.score;
    let ticks = round.stats.ticks;
    message::plain(&format!("Score {score} at tick {ticks}. To replay this game:"));
    let flags = args.load.flags().chain(args.rules.flags());
    let command = replay::command(board, flags, &round)?;
    view::print(&format!("{command}\n"))?;
    // A signal takes effect here, so that a killed game leaves the old output as it was.
    drop(interrupts);
    played?;
    if let Some(output) = output {
        output.save_board(round.game.into_board())?;
    }
    Ok(())
}

fn ensure_terminal(is_board_named: bool) -> Result<()> {
    ensure!(
        io::stdout().is_terminal(),
        Diagnostic::error("play needs a terminal, and standard output is not one")
            .help("to run a game without one, use `snake update` with --moves or --bots")
    );
    // Playing the default board would silently ignore a board that is being piped in.
    ensure!(
        is_board_named || io::stdin().is_terminal(),
        Diagnostic::error("play needs a terminal, and standard input is not one")
            .help("to play a board from standard input, run `snake play -`")
    );
    Ok(())
}

fn ensure_playable(game: &Game) -> Result<()> {
    ensure!(!game.is_over(), "this board has no live snake to play");
    ensure!(
        game.snake(PLAYER).is_some_and(|snake| snake.is_alive()),
        "you steer snake 0, whose tail comes first in reading order, and it is dead on this board"
    );
    Ok(())
}
