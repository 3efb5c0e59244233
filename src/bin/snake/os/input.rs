//! Opening a file, or standard input, for reading.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::platform;

/// An open source of bytes, with the name that messages call it by.
pub struct Input {
    name: String,
    file: File,
    metadata: Option<Metadata>,
    /// The byte that [`Self::is_empty`] has taken from the file.
    first_byte: Option<u8>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        ensure!(!path.is_dir(), "cannot read {name}: it is a directory");
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Self::new(name, file))
    }

    pub fn standard() -> Result<Self> {
        let file = platform::as_file(io::stdin()).context("cannot read standard input")?;
        Ok(Self::new("<stdin>".to_owned(), file))
    }

    fn new(name: String, file: File) -> Self {
        let metadata = file.metadata().ok().filter(Metadata::is_file);
        if metadata.is_none() {
            platform::widen_pipe(&file);
        }
        Self { name, file, metadata, first_byte: None }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether there is nothing to read. For a pipe, this waits for its first byte or its end.
    pub fn is_empty(&mut self) -> Result<bool> {
        let mut start = Vec::new();
        let read = self.by_ref().take(1).read_to_end(&mut start);
        read.with_context(|| format!("cannot read {}", self.name))?;
        self.first_byte = start.pop();
        Ok(self.first_byte.is_none())
    }

    /// The size of a regular file. A pipe has none.
    pub fn size(&self) -> Option<u64> {
        self.metadata.as_ref().map(Metadata::len)
    }

    /// Whether these bytes may be coming from the file that `other` describes.
    pub fn may_come_from(&self, other: &Metadata) -> bool {
        self.metadata.as_ref().is_none_or(|own| platform::may_be_same_file(own, other))
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(place) = buffer.first_mut()
            && let Some(byte) = self.first_byte.take()
        {
            *place = byte;
            return Ok(1);
        }
        self.file.read(buffer)
    }
}
