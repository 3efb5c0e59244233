//! Which board to read, and how.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use snake::{Board, Edition, Game, Loader};

use super::choice::{Choices, one_of};
use super::units::parse_size;
use crate::os::input::Input;
use crate::os::platform::END_OF_INPUT_KEY;
use crate::view::diagnostic::Diagnostic;
use crate::view::escape::shell_word;
use crate::view::fault::explain_error;
use crate::view::message;
use crate::view::progress::Progress;

/// The file at `path`, or standard input if that is `-` or missing. A person at a terminal is
/// told that `what` is expected.
pub fn open_input(path: Option<&Path>, what: &str) -> Result<Input> {
    if let Some(path) = path
        && path != Path::new("-")
    {
        return Input::open(path);
    }
    if io::stdin().is_terminal() {
        message::note(format!(
            "type or paste {what}, then press {END_OF_INPUT_KEY} (or see --help)"
        ));
    }
    Input::standard()
}

#[derive(Debug, clap::Args)]
pub struct BoardArgs {
    /// The board file, or - for standard input [default: -]
    board: Option<PathBuf>,

    /// A second file, which was most likely meant for `-o`.
    #[arg(hide = true)]
    extra: Option<PathBuf>,

    /// The course's flag for BOARD, accepted because people type it from habit.
    #[arg(short, hide = true, conflicts_with = "board", value_name = "BOARD")]
    input: Option<PathBuf>,

    /// The course's flag for standard input, which is read anyway if there is no BOARD.
    #[arg(long, hide = true, conflicts_with_all = ["board", "input"])]
    stdin: bool,

    /// Start from the default board
    #[arg(long, conflicts_with_all = ["board", "input", "stdin"])]
    default: bool,
}

impl BoardArgs {
    pub fn path(&self) -> Option<&Path> {
        self.board.as_deref().or(self.input.as_deref())
    }

    /// The input to read, or `None` for the default board.
    pub fn open(&self) -> Result<Option<Input>> {
        if let Some(extra) = &self.extra {
            let extra = shell_word(extra.as_os_str());
            let help = format!("there is one BOARD; an output file is given as `-o {extra}`");
            bail!(Diagnostic::error(format!("unexpected argument {extra}")).help(help));
        }
        if self.default { Ok(None) } else { open_input(self.path(), "a board").map(Some) }
    }
}

const EDITIONS: Choices<Edition> = &[("current", Edition::Current), ("sp22", Edition::Sp22)];

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct EditionArg {
    /// Which year's rules to follow
    #[arg(long, default_value = "current", value_name = "NAME", value_parser = one_of(EDITIONS))]
    pub edition: Edition,
}

impl EditionArg {
    /// The flag that gives another command the same edition, if one is needed.
    pub fn flag(self) -> Option<String> {
        (self.edition == Edition::Sp22).then(|| "--edition sp22".to_owned())
    }
}

#[derive(Debug, Default, clap::Args)]
pub struct LoadArgs {
    #[command(flatten)]
    rules: EditionArg,

    /// Refuse a larger board [default: 8GiB]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_size: Option<u64>,
}

impl LoadArgs {
    pub fn loader(&self, input: &Input) -> Loader {
        let max_size = self.max_size.unwrap_or(Loader::DEFAULT_MAX_SIZE);
        let loader = Loader::new().edition(self.rules.edition).max_size(max_size);
        match input.size() {
            Some(size) => loader.size_hint(size),
            None => loader,
        }
    }

    /// The flags that make another command read a board in the same way.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let edition = self.rules.flag();
        let max_size = self.max_size.map(|size| format!("--max-size {size}"));
        edition.into_iter().chain(max_size)
    }

    /// Reads `input`. A large board is kept in `spill_folder`, ready to become a file there.
    pub fn board(
        &self,
        mut input: Input,
        spill_folder: Option<&Path>,
        progress: &Progress,
    ) -> Result<Board> {
        let mut loader = self.loader(&input);
        if let Some(folder) = spill_folder {
            loader = loader.spill_folder(folder).prefer_file();
        }
        let size = input.size();
        let board = loader.read(progress.reading(&mut input, size, "tracing snakes"));
        board.map_err(|error| explain_error(error, input.name()))
    }

    /// Reads and traces `input`, or the default board.
    pub fn game(
        &self,
        input: Option<Input>,
        spill_folder: Option<&Path>,
        progress: &Progress,
    ) -> Result<Game> {
        let Some(input) = input else {
            return Ok(Game::new(Board::default_for(self.rules.edition))?);
        };
        let name = input.name().to_owned();
        let board = self.board(input, spill_folder, progress)?;
        Game::new(board).map_err(|error| explain_error(error, &name))
    }
}
