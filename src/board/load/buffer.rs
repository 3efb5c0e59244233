//! The loader's buffer. A small board stays in it, and a large one passes through it to a file.

use std::io::{self, Read};
use std::path::PathBuf;

use super::memory::PrivateFile;
use super::narrow::{Conversions, narrow};
use super::storage::{MAX_IN_MEMORY, Storage};
use crate::board::error::Error;
use crate::text::UTF8_BOM;

/// Large enough to make system calls rare, and small enough to stay in the level 2 cache.
const CHUNK: usize = 256 << 10;

pub(crate) struct ReadBuffer {
    /// Narrowed bytes up to `narrowed`, then raw bytes up to `filled`, then free room.
    buffer: Storage,
    narrowed: usize,
    filled: usize,
    /// How many bytes have gone to `file`, which is the offset in the text of `buffer[0]`.
    spilled: usize,
    file: Option<PrivateFile>,
    folder: PathBuf,
    pub(crate) ended: bool,
}

impl ReadBuffer {
    /// A buffer for a text of about `size` bytes, which spills into `folder`.
    pub(crate) fn new(
        size: Option<usize>,
        folder: PathBuf,
        prefers_file: bool,
    ) -> Result<Self, Error> {
        let buffer = Storage::zeroed(match size {
            Some(MAX_IN_MEMORY..) => CHUNK,
            // Getting new memory for the whole text costs more than passing the text to a file.
            Some(CHUNK..) if prefers_file => CHUNK / 4,
            // With a byte to spare, the end of the input is seen before the buffer is full.
            Some(size) => size.max(4096) + 1,
            None => MAX_IN_MEMORY,
        })?;
        if size.is_some() {
            buffer.expect_writes();
        }
        Ok(Self { buffer, narrowed: 0, filled: 0, spilled: 0, file: None, folder, ended: false })
    }

    /// Reads once.
    pub(crate) fn fill(&mut self, reader: &mut dyn Read) -> Result<(), Error> {
        if self.filled == self.capacity() {
            self.spill()?;
        }
        let room = self.filled..self.capacity().min(self.filled + CHUNK);
        let count = loop {
            match reader.read(&mut self.buffer[room.clone()]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(Error::Read)?,
            }
        };
        self.filled += count;
        self.ended = count == 0;
        Ok(())
    }

    /// Returns the offset after the byte order mark, which stays in the text.
    pub(crate) fn skip_bom(&mut self, reader: &mut dyn Read) -> Result<usize, Error> {
        // The decoder's first read gives only three bytes. Read past them, so that a fault among
        // them is quoted with the rest of its line.
        while self.filled <= UTF8_BOM.len() && !self.ended {
            self.fill(reader)?;
        }
        if self.buffer.starts_with(UTF8_BOM) {
            self.narrowed = UTF8_BOM.len();
        }
        Ok(self.narrowed)
    }

    /// Narrows and returns the bytes that were read since the last call.
    pub(crate) fn take_fresh(&mut self, conversions: &mut Conversions) -> &[u8] {
        let start = self.narrowed;
        let fresh = &mut self.buffer[start..self.filled];
        let (written, used) = narrow(fresh, self.spilled + start, self.ended, conversions);
        fresh.copy_within(used.., written);
        self.narrowed += written;
        self.filled -= used - written;
        &self.buffer[start..self.narrowed]
    }

    /// All the bytes that were narrowed.
    pub(crate) fn finish(mut self) -> Result<Storage, Error> {
        if self.file.is_some() {
            self.spill()?;
        }
        match self.file.take() {
            Some(file) => Storage::of_file(file, self.spilled)
                .map_err(|cause| Error::spill(&self.folder, cause)),
            None => Ok(self.buffer.truncated(self.narrowed)),
        }
    }

    fn capacity(&self) -> usize {
        let most = if self.file.is_some() { CHUNK } else { usize::MAX };
        self.buffer.len().min(most)
    }

    /// Moves the narrowed bytes to the file, to make room.
    fn spill(&mut self) -> Result<(), Error> {
        let spill_error = |cause| Error::spill(&self.folder, cause);
        let mut file = match self.file.take() {
            Some(file) => file,
            None => PrivateFile::create_in(&self.folder).map_err(spill_error)?,
        };
        file.append(&self.buffer[..self.narrowed]).map_err(spill_error)?;
        self.file = Some(file);
        self.buffer.copy_within(self.narrowed..self.filled, 0);
        self.spilled += self.narrowed;
        self.filled -= self.narrowed;
        self.narrowed = 0;
        Ok(())
    }
}
