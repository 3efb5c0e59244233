//! The temporary files of one run.

use std::fs;
use std::io;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::os::platform;

/// A private folder that is removed when this is dropped.
pub struct Scratch {
    _folder: TempDir,
    pub input: PathBuf,
    pub output: PathBuf,
    pub stdout: PathBuf,
    pub stderr: PathBuf,
}

impl Scratch {
    /// With no `input`, that file does not exist.
    pub fn new(input: Option<&[u8]>) -> io::Result<Self> {
        let folder = platform::private_folder()?;
        let scratch = Self {
            input: folder.path().join("in.snk"),
            output: folder.path().join("out.snk"),
            stdout: folder.path().join("stdout"),
            stderr: folder.path().join("stderr"),
            _folder: folder,
        };
        if let Some(input) = input {
            fs::write(&scratch.input, input)?;
        }
        Ok(scratch)
    }
}
