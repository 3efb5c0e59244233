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
        Self { name, file, metadata }
    }

    pub fn name(&self) -> &str {
        &self.name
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
        self.file.read(buffer)
    }
}
