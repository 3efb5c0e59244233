//! A set of offsets.

use super::error::Error;
use super::load::storage::Storage;

/// One bit for each byte of a board's text.
pub(crate) struct Bitset(Storage);

impl Bitset {
    /// An empty set for offsets below `length`.
    pub(crate) fn new(length: usize) -> Result<Self, Error> {
        Storage::zeroed(length.div_ceil(8)).map(Self)
    }

    #[inline]
    pub(crate) fn contains(&self, offset: usize) -> bool {
        self.0[offset / 8] & 1 << (offset % 8) != 0
    }

    /// Adds `offset`, and tells whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, offset: usize) -> bool {
        let is_new = !self.contains(offset);
        self.0[offset / 8] |= 1 << (offset % 8);
        is_new
    }
}
