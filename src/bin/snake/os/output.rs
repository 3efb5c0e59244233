//! Writing results so that a failure leaves the old file as it was.
//!
//! A regular file is written under a temporary name beside it and renamed into place. Whatever
//! cannot be renamed over, such as a FIFO or `/dev/stdout`, is written to directly.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use snake::Board;
use tempfile::NamedTempFile;

use super::input::Input;
use super::platform;
use super::signals::Interrupts;

/// As many as Linux follows.
const MAX_SYMLINKS: usize = 40;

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

struct Replacement {
    /// With its symlinks followed.
    path: PathBuf,
    folder: PathBuf,
    existing: Option<Metadata>,
    /// Whether the new bytes must be on disk before the old ones go.
    sync: bool,
}

impl Output {
    /// Checks that `path` can be written. `None` and `-` are standard output.
    pub fn prepare(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            let name = "standard output".to_owned();
            return Ok(Self { name, target: Target::Stdout });
        };
        let name = path.display().to_string();
        let target = Target::at(path).with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, target })
    }

    /// The folder in which a temporary file can become the output without being copied.
    pub fn folder(&self) -> Option<&Path> {
        match &self.target {
            Target::File(replacement) => Some(&replacement.folder),
            Target::Stdout | Target::Stream(_) => None,
        }
    }

    /// Rewords a failure to keep a board in [`folder`](Self::folder) as what it is to the user: a
    /// failure to write the output.
    pub fn claim(&self, error: anyhow::Error) -> anyhow::Error {
        match (error.downcast_ref(), self.folder()) {
            (Some(snake::Error::Spill { source, .. }), Some(_)) => {
                anyhow!("cannot write {}: {source}", self.name)
            }
            _ => error,
        }
    }

    /// Takes extra care if saving would replace the only copy of `input`.
    pub fn protect_if_source_of(&mut self, input: &Input) {
        if let Target::File(file) = &mut self.target {
            file.sync = file.existing.as_ref().is_some_and(|old| input.may_come_from(old));
        }
    }

    pub fn save_board(self, board: Board) -> Result<()> {
        match board.into_file() {
            Ok(file) => self.save_file(file),
            Err(board) => self.save_bytes(board.as_bytes()),
        }
    }

    pub fn save_bytes(self, bytes: &[u8]) -> Result<()> {
        self.save_with(|file| file.write_all(bytes))
    }

    /// Saves the contents of a temporary file that has no name.
    pub fn save_file(self, mut source: File) -> Result<()> {
        if let Target::File(replacement) = &self.target {
            let interrupts = Interrupts::hold()?;
            let name_it = |name: &Path| platform::link_unnamed(&source, name);
            if let Ok(named) = temporary().make_in(&replacement.folder, name_it) {
                let named = NamedTempFile::from_parts(source, named.into_temp_path());
                return self.blame(replacement.commit(named, &interrupts));
            }
        }
        self.save_with(|file| {
            source.rewind()?;
            platform::copy(&mut source, file)
        })
    }

    fn save_with(self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        self.blame(match &self.target {
            Target::Stdout => platform::as_file(io::stdout()).and_then(|mut file| write(&mut file)),
            Target::Stream(path) => {
                OpenOptions::new().append(true).open(path).and_then(|mut file| write(&mut file))
            }
            Target::File(replacement) => replacement.write(write),
        })
    }

    fn blame(&self, result: io::Result<()>) -> Result<()> {
        result.with_context(|| format!("cannot write {}", self.name))
    }
}

impl Target {
    fn at(given: &Path) -> Result<Self> {
        let mut path = given.to_owned();
        for _ in 0..MAX_SYMLINKS {
            match platform::descriptor_named(&path) {
                Some(1) => return Ok(Self::Stdout),
                Some(_) => return Ok(Self::Stream(path)),
                None => {}
            }
            let Ok(link) = fs::read_link(&path) else {
                break;
            };
            path = folder_of(&path).join(link);
        }
        let folder = folder_of(&path).to_owned();
        let existing = match fs::metadata(&path) {
            Ok(metadata) if metadata.is_dir() => bail!("it is a directory"),
            Ok(metadata) if !metadata.is_file() => return Ok(Self::Stream(path)),
            Ok(metadata) => {
                // Renaming would get round a read-only file, so ask as `>` would.
                OpenOptions::new().append(true).open(&path)?;
                Some(metadata)
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            Err(_) if folder.is_dir() => None,
            Err(_) => bail!("the folder {} does not exist", folder.display()),
        };
        Ok(Self::File(Box::new(Replacement { path, folder, existing, sync: false })))
    }
}

impl Replacement {
    fn write(&self, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
        let interrupts = Interrupts::hold()?;
        // Opened by hand, because a new file should follow the umask and not be private.
        let mut file = temporary().make_in(&self.folder, |name| File::create_new(name))?;
        self.copy_permissions(file.as_file())?;
        write(file.as_file_mut())?;
        self.commit(file, &interrupts)
    }

    fn commit(&self, file: NamedTempFile, interrupts: &Interrupts) -> io::Result<()> {
        self.copy_permissions(file.as_file())?;
        if self.sync {
            file.as_file().sync_all()?;
        }
        if interrupts.arrived() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        file.persist(&self.path).map(drop).map_err(|failure| failure.error)
    }

    fn copy_permissions(&self, file: &File) -> io::Result<()> {
        let Some(existing) = &self.existing else {
            return Ok(());
        };
        platform::try_to_copy_owner(existing, file);
        file.set_permissions(existing.permissions())
    }
}

fn temporary() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".snake-").suffix(".tmp");
    builder
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
