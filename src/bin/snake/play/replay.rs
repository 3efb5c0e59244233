//! The `snake update` command that plays a round again.

use std::fs;
use std::iter::repeat_n;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use snake::{Board, Cell, Direction};

use super::round::Round;
use crate::os::input::Input;
use crate::view::escape::shell_path;

/// How a later command can name the board that is read from `source` and finally saved to `output`.
/// `None` if it came through a pipe, or if the final board will replace it.
pub fn board_argument(source: Option<(&Path, &Input)>, output: Option<&Path>) -> Option<String> {
    let Some((path, input)) = source else {
        return Some("--default".to_owned());
    };
    // Even for a regular file, names such as /dev/stdin mean something else to each process.
    let is_stream = input.size().is_none()
        || path == Path::new("-")
        || ["/dev", "/proc"].iter().any(|root| path.starts_with(root));
    let old_output = output.and_then(|path| fs::metadata(path).ok());
    let is_replaced = old_output.is_some_and(|old| input.may_come_from(&old));
    (!is_stream && !is_replaced).then(|| shell_path(path))
}

/// The command that replays `round`. With no [`board_argument`], it saves a copy of the start.
pub fn command(
    board: Option<String>,
    flags: impl Iterator<Item = String>,
    round: &Round,
) -> Result<String> {
    let board = match board {
        Some(board) => board,
        None => shell_path(&keep_copy(&round.setup.board)?),
    };
    let mut words = vec![format!("snake update {board}")];
    words.extend(flags);
    if round.game.snakes().len() > 1 {
        words.push("--bots".to_owned());
    }
    words.push(format!("--ticks {}", round.stats.ticks));
    words.push(format!("--moves {}", keys(&round.turns)));
    Ok(words.join(" "))
}

/// A key for each tick up to the last turn. Without at least one, `--bots` would steer snake 0.
fn keys(turns: &[(u64, Direction)]) -> String {
    let mut keys = String::new();
    for &(ticks_before, toward) in turns {
        keys.extend(repeat_n('.', ticks_before as usize - keys.len()));
        keys.push(Cell::Tail(toward).glyph().into());
    }
    if keys.is_empty() {
        keys.push('.');
    }
    keys
}

fn keep_copy(board: &Board) -> Result<PathBuf> {
    let keep = || -> Result<PathBuf> {
        let mut builder = tempfile::Builder::new();
        let mut file = builder.prefix("snake-start-").suffix(".snk").tempfile()?;
        board.write_to(&mut file)?;
        Ok(file.keep()?.1)
    };
    keep().context("cannot keep a copy of the starting board for the replay")
}
