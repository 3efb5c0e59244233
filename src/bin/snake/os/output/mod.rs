//! Writing results so that a failure leaves the old file as it was.
//!
//! A regular file is replaced as a whole. A FIFO or `/dev/stdout` is written to directly.

mod contents;
mod paths;
mod plan;
mod replace;

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use snake::Board;

use super::input::Input;
use super::platform;
pub use contents::{Product, head_of, is_report};
pub use paths::real_path;
use paths::{folder_of, follow_links, is_stdout};
pub use plan::{Plan, refusal};
use replace::{Contents, Replacement};

/// Somewhere to write one result. Nothing is touched until it is saved.
pub struct Output {
    name: String,
    target: Target,
}

enum Target {
    Stdout,
    Stream(PathBuf),
    File(Box<Replacement>),
}

impl Output {
    /// Checks that `path` can be written. `None` and `-` are standard output.
    pub fn prepare(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| !is_stdout(path)) else {
            let name = "standard output".to_owned();
            return Ok(Self { name, target: Target::Stdout });
        };
        let name = path.display().to_string();
        let target = Target::at(path).with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, target })
    }

    /// For a command whose only output is the board that `-o` names. That may replace its input.
    pub fn for_board(path: Option<&Path>) -> Result<Self> {
        if let Some(path) = path {
            Plan::default().writes("-o", path, Product::Board)?;
        }
        Self::prepare(path)
    }

    /// The folder in which a temporary file can become the output without being copied.
    pub fn folder(&self) -> Option<&Path> {
        match &self.target {
            Target::File(file)
                if file.existing.is_none() || platform::is_writable(&file.folder) =>
            {
                Some(&file.folder)
            }
            _ => None,
        }
    }

    pub fn is_file(&self) -> bool {
        matches!(self.target, Target::File(_))
    }

    /// The file that saving would replace, if there is one.
    pub fn existing(&self) -> Option<&Path> {
        match &self.target {
            Target::File(file) if file.existing.is_some() => Some(&file.path),
            _ => None,
        }
    }

    /// To the user, a failure to keep a board in [`folder`](Self::folder) is a failure to write the
    /// output, so this words it that way.
    pub fn reword_spill(&self, error: anyhow::Error) -> anyhow::Error {
        match (error.downcast_ref(), self.folder()) {
            (Some(snake::Error::Spill { source, .. }), Some(_)) => {
                anyhow!("cannot write {}: {source}", self.name)
            }
            _ => error,
        }
    }

    /// If saving may replace the only copy of `input`, the new file is synced to disk first.
    pub fn protect_if_source_of(&mut self, input: &Input) {
        if let Target::File(file) = &mut self.target {
            file.sync = file.existing.as_ref().is_some_and(|old| input.may_come_from(old));
        }
    }

    /// For results that are worth keeping even if Ctrl-C cut the work short.
    pub fn despite_interrupt(mut self) -> Self {
        if let Target::File(file) = &mut self.target {
            file.despite_interrupt = true;
        }
        self
    }

    pub fn save_board(self, board: Board) -> Result<()> {
        match board.into_file() {
            Ok(file) => self.save_file(file),
            Err(board) => self.save_bytes(board.as_bytes()),
        }
    }

    pub fn save_bytes(self, bytes: &[u8]) -> Result<()> {
        self.save(&Contents::Bytes(bytes))
    }

    /// Saves the contents of a temporary file that has no name.
    pub fn save_file(self, source: File) -> Result<()> {
        self.save(&Contents::Unnamed(source))
    }

    fn save(self, contents: &Contents) -> Result<()> {
        let write = |mut file| contents.write_to(&mut file);
        let result = match &self.target {
            Target::Stdout => platform::as_file(io::stdout()).and_then(write),
            Target::Stream(path) => OpenOptions::new().append(true).open(path).and_then(write),
            Target::File(replacement) => replacement.save(contents),
        };
        result.with_context(|| format!("cannot write {}", self.name))
    }
}

impl Target {
    fn at(given: &Path) -> Result<Self> {
        let path = follow_links(given);
        if platform::descriptor_named(&path).is_some() {
            return Ok(Self::Stream(path));
        }
        let folder = folder_of(&path).to_owned();
        let existing = match fs::metadata(&path) {
            Ok(metadata) if metadata.is_dir() => bail!("it is a directory"),
            Ok(metadata) if !metadata.is_file() => return Ok(Self::Stream(path)),
            Ok(metadata) => {
                // Renaming would get round a read-only file, so first open it as the shell's `>` would.
                OpenOptions::new().append(true).open(&path)?;
                Some(metadata)
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            Err(_) if folder.is_dir() => None,
            Err(_) => bail!("the folder {} does not exist", folder.display()),
        };
        Ok(Self::File(Box::new(Replacement {
            path,
            folder,
            existing,
            sync: false,
            despite_interrupt: false,
        })))
    }
}
