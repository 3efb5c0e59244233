//! Giving a regular file new contents, so that a failure leaves the old ones.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::os::platform;
use crate::os::signals::Interrupts;

pub enum Contents<'a> {
    Bytes(&'a [u8]),
    /// A temporary file that has no name.
    Unnamed(File),
}

impl Contents<'_> {
    fn length(&self) -> io::Result<u64> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.len() as u64),
            Self::Unnamed(file) => Ok(file.metadata()?.len()),
        }
    }

    pub fn write_to(&self, out: &mut File) -> io::Result<()> {
        match self {
            Self::Bytes(bytes) => out.write_all(bytes),
            Self::Unnamed(file) => {
                let mut file = file.try_clone()?;
                file.rewind()?;
                platform::copy(&mut file, out)
            }
        }
    }
}

pub struct Replacement {
    /// With its symlinks followed.
    pub path: PathBuf,
    pub folder: PathBuf,
    pub existing: Option<Metadata>,
    /// Whether the new bytes must be on disk before the old ones go.
    pub sync: bool,
    /// Whether to save even after Ctrl-C.
    pub despite_interrupt: bool,
}

impl Replacement {
    /// Renames a new file into place, or overwrites the old one where that is not allowed.
    pub fn save(&self, contents: &Contents) -> io::Result<()> {
        let interrupts = Interrupts::hold()?;
        match self.replace(contents, &interrupts) {
            Err(error) if self.existing.is_some() && is_refusal(&error) => self.overwrite(contents),
            result => result,
        }
    }

    fn replace(&self, contents: &Contents, interrupts: &Interrupts) -> io::Result<()> {
        // A file that gets its name last cannot be left behind, even by SIGKILL. Where the file
        // system has no such files, `contents` was made private under a name, and is not reused.
        if let Ok(mut unnamed) = platform::create_unnamed(&self.folder) {
            let file = match contents {
                Contents::Unnamed(file) => file,
                Contents::Bytes(bytes) => unnamed.write_all(bytes).map(|()| &unnamed)?,
            };
            self.copy_permissions(file)?;
            self.finish(file, interrupts)?;
            let link = |name: &Path| platform::link_unnamed(file, name);
            if self.existing.is_none() && link(&self.path).is_ok() {
                return Ok(());
            }
            if let Ok(named) = temporary().make_in(&self.folder, link) {
                return self.rename(named.into_temp_path());
            }
        }
        let named = if self.existing.is_some() {
            // It is private until it has the permissions of the file that it replaces.
            temporary().tempfile_in(&self.folder)?
        } else {
            // A new file follows the umask.
            temporary().make_in(&self.folder, |name| File::create_new(name))?
        };
        let (mut file, name) = named.into_parts();
        self.copy_permissions(&file)?;
        contents.write_to(&mut file)?;
        self.finish(&file, interrupts)?;
        self.rename(name)
    }

    fn copy_permissions(&self, file: &File) -> io::Result<()> {
        let Some(existing) = &self.existing else {
            return Ok(());
        };
        platform::try_to_copy_owner(existing, file);
        if file.metadata()?.permissions() == existing.permissions() {
            return Ok(());
        }
        file.set_permissions(existing.permissions())
    }

    /// The last step at which the old contents can still be kept.
    fn finish(&self, file: &File, interrupts: &Interrupts) -> io::Result<()> {
        if self.sync {
            file.sync_all()?;
        }
        let is_abandoned = interrupts.arrived() && !self.despite_interrupt;
        if is_abandoned { Err(ErrorKind::Interrupted.into()) } else { Ok(()) }
    }

    fn rename(&self, mut name: TempPath) -> io::Result<()> {
        fs::rename(&name, &self.path)?;
        name.disable_cleanup(true);
        Ok(())
    }

    fn overwrite(&self, contents: &Contents) -> io::Result<()> {
        let length = contents.length()?;
        // The file is grown first, so that a full disk shows before any old byte is lost.
        let mut end = OpenOptions::new().append(true).open(&self.path)?;
        let mut file = OpenOptions::new().write(true).open(&self.path)?;
        let old_length = file.metadata()?.len();
        let mut growth = io::repeat(b'\n').take(length.saturating_sub(old_length));
        if let Err(error) = io::copy(&mut growth, &mut end) {
            return file.set_len(old_length).and(Err(error));
        }
        contents.write_to(&mut file)?;
        file.set_len(length)
    }
}

/// Whether `error` means that the file cannot be replaced, though it may still be written. That is
/// so for a bind mount, in a read-only folder, and where permissions cannot be set.
fn is_refusal(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::ResourceBusy
            | ErrorKind::CrossesDevices
            | ErrorKind::PermissionDenied
            | ErrorKind::ReadOnlyFilesystem
            | ErrorKind::Unsupported
    )
}

fn temporary() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".snake-").suffix(".tmp");
    builder
}
