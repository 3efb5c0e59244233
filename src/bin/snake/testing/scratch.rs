//! The temporary files of one run.

use std::fs;
use std::io;
use std::path::PathBuf;

use tempfile::{Builder, TempDir};

use crate::os::platform::try_to_set_mode;

/// A folder that is removed when this is dropped.
///
/// The program may switch to another user, so anyone may write in the inner folder that holds its
/// input and output. Nobody else can list the outer folder to learn that one's random name.
pub struct Scratch {
    _outer: TempDir,
    pub input: PathBuf,
    pub output: PathBuf,
    pub stdout: PathBuf,
    pub stderr: PathBuf,
}

impl Scratch {
    /// With no `input`, that file does not exist.
    pub fn new(input: Option<&[u8]>) -> io::Result<Self> {
        let outer = Builder::new().prefix("snake-").tempdir()?;
        try_to_set_mode(outer.path(), 0o711);
        let inner = Builder::new().prefix("").rand_bytes(12).tempdir_in(&outer)?.keep();
        try_to_set_mode(&inner, 0o1777);
        let scratch = Self {
            input: inner.join("in.snk"),
            output: inner.join("out.snk"),
            stdout: outer.path().join("stdout"),
            stderr: outer.path().join("stderr"),
            _outer: outer,
        };
        if let Some(input) = input {
            fs::write(&scratch.input, input)?;
            try_to_set_mode(&scratch.input, 0o644);
        }
        Ok(scratch)
    }
}
