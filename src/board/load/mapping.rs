//! Mapping a temporary file into memory: the crate's only `unsafe` code.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use memmap2::MmapMut;

/// A temporary file with no name, which the system removes however the process ends.
pub(super) struct PrivateFile(File);

impl PrivateFile {
    pub(super) fn create_in(folder: &Path) -> io::Result<Self> {
        tempfile::tempfile_in(folder).map(Self)
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    pub(super) fn map(self) -> io::Result<MappedFile> {
        // SAFETY: a mapping is unsound if the file changes or shrinks under it. This file has no
        // name for anyone to open it by, and its one handle leaves this module only through
        // `unmap`, after the mapping is gone.
        let map = unsafe { MmapMut::map_mut(&self.0) }?;
        Ok(MappedFile { map, file: self.0 })
    }
}

/// A [`PrivateFile`] whose bytes are edited where they lie.
pub(crate) struct MappedFile {
    pub(super) map: MmapMut,
    file: File,
}

impl MappedFile {
    pub(crate) fn unmap(self) -> File {
        drop(self.map);
        self.file
    }
}
