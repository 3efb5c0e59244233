//! The `snake update` command that plays a round again.

use std::fs;
use std::iter::repeat_n;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use snake::{Board, Cell, Direction};

use super::round::Round;
use crate::os::input::Input;
use crate::view::escape::shell_word;

/// Where a later command can find the starting board.
pub enum Origin {
    Default,
    File(PathBuf),
    /// Nowhere: it came through a pipe, or the final board is about to replace it.
    Lost,
}

impl Origin {
    /// The origin of a board that is read from `source` and finally saved to `output`.
    pub fn of(source: Option<(&Path, &Input)>, output: Option<&Path>) -> Self {
        let Some((path, input)) = source else {
            return Self::Default;
        };
        // Even for a regular file, names such as /dev/stdin mean something else to each process.
        let is_stream = input.size().is_none()
            || path == Path::new("-")
            || ["/dev", "/proc"].iter().any(|root| path.starts_with(root));
        let old_output = output.and_then(|path| fs::metadata(path).ok());
        if is_stream || old_output.is_some_and(|old| input.may_come_from(&old)) {
            Self::Lost
        } else {
            Self::File(path.to_owned())
        }
    }
}

/// The command that replays `round` from `start`. If that board is lost, a copy is saved for it.
pub fn command(
    origin: &Origin,
    start: &Board,
    flags: impl Iterator<Item = String>,
    round: &Round,
) -> Result<String> {
    let board = match origin {
        Origin::Default => "--default".to_owned(),
        Origin::File(path) => operand(path),
        Origin::Lost => operand(&keep_copy(start)?),
    };
    let mut words = vec![format!("snake update {board}")];
    words.extend(flags);
    if round.game().snakes().len() > 1 {
        words.push("--bots".to_owned());
    }
    words.push(format!("--ticks {}", round.stats().ticks));
    words.push(format!("--moves {}", keys(round.turns())));
    Ok(words.join(" "))
}

/// `path` as one shell word that cannot be taken for a flag.
fn operand(path: &Path) -> String {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        shell_word(Path::new(".").join(path).as_os_str())
    } else {
        shell_word(path.as_os_str())
    }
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
