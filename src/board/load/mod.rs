//! The parts that make loading quick: the buffer, the scan, and the storage for a board's text.

pub(super) mod buffer;
pub(super) mod classify;
mod lines;
pub(super) mod memory;
pub(super) mod narrow;
pub(super) mod padding;
pub(super) mod scan;
pub(super) mod storage;
