//! The loader's read buffer.

use std::io::{self, Read};

use super::error::Error;
use super::narrow::{Conversions, narrow};
use crate::text::UTF8_BOM;

/// Narrowed bytes, then bytes as they were read, then room.
pub(super) struct Chunk {
    bytes: Vec<u8>,
    narrowed: usize,
    filled: usize,
    /// The offset in the text of `bytes[0]`.
    offset: usize,
    pub(super) ended: bool,
}

impl Chunk {
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            bytes: vec![0; capacity],
            narrowed: 0,
            filled: 0,
            offset: 0,
            ended: false,
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.filled == self.bytes.len()
    }

    pub(super) fn fill(&mut self, reader: &mut dyn Read) -> io::Result<()> {
        let count = loop {
            match reader.read(&mut self.bytes[self.filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.filled += count;
        self.ended = count == 0;
        Ok(())
    }

    /// Returns the offset after the byte order mark, which stays in the text.
    pub(super) fn skip_bom(&mut self, reader: &mut dyn Read) -> io::Result<usize> {
        while self.filled < UTF8_BOM.len() && !self.ended {
            self.fill(reader)?;
        }
        if self.bytes.starts_with(UTF8_BOM) {
            self.narrowed = UTF8_BOM.len();
        }
        Ok(self.narrowed)
    }

    /// Narrows and returns the bytes that were read since the last call.
    pub(super) fn take_fresh(&mut self, conversions: &mut Conversions) -> &[u8] {
        let start = self.narrowed;
        let fresh = &mut self.bytes[start..self.filled];
        let (written, used) = narrow(fresh, self.offset + start, self.ended, conversions);
        fresh.copy_within(used.., written);
        self.narrowed += written;
        self.filled -= used - written;
        &self.bytes[start..self.narrowed]
    }

    /// Hands the narrowed bytes over, to make room.
    pub(super) fn drain(
        &mut self,
        keep: impl FnOnce(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        keep(&self.bytes[..self.narrowed])?;
        self.bytes.copy_within(self.narrowed..self.filled, 0);
        self.offset += self.narrowed;
        self.filled -= self.narrowed;
        self.narrowed = 0;
        Ok(())
    }
}
