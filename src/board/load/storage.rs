//! Where runs of bytes live: on the heap while they are small, and in mappings after that.

use std::io;
use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use super::memory::{MappedFile, PrivateFile};
use crate::board::error::Error;

/// The most bytes that are kept on the heap.
const MAX_HEAP: usize = 64 << 10;
/// A board of this many bytes is kept in a file.
pub(super) const MAX_IN_MEMORY: usize = 4 << 20;

/// A fixed number of bytes.
pub(crate) enum Storage {
    Heap(Vec<u8>),
    /// A mapping, and how much of it is in use.
    Anonymous(MmapMut, usize),
    File(MappedFile),
}

impl Storage {
    /// `length` zeros, which cost nothing until they are touched. Lack of memory is an error
    /// here, where `vec!` would abort.
    pub(crate) fn zeroed(length: usize) -> Result<Self, Error> {
        const HUGE: usize = 8 << 20;
        if length <= MAX_HEAP {
            return Ok(Self::Heap(vec![0; length]));
        }
        let map = MmapMut::map_anon(length).map_err(|_| Error::OutOfMemory)?;
        if length >= HUGE {
            // Huge pages take 512 times fewer page faults. This is only advice, so it may fail.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        Ok(Self::Anonymous(map, length))
    }

    /// The `length` bytes of `file`. Some network and FUSE file systems refuse a shared mapping,
    /// and there they are read into memory.
    pub(super) fn of_file(file: PrivateFile, length: usize) -> io::Result<Self> {
        match file.map() {
            Ok(mapped) => Ok(Self::File(mapped)),
            Err(mut file) => {
                let mut bytes = Self::zeroed(length).map_err(|_| io::ErrorKind::OutOfMemory)?;
                file.read_back(&mut bytes)?;
                Ok(bytes)
            }
        }
    }

    /// A copy, which is in the system's temporary folder if it is large.
    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        if self.len() < MAX_IN_MEMORY {
            let mut copy = Self::zeroed(self.len())?;
            copy.copy_from_slice(self);
            return Ok(copy);
        }
        let folder = std::env::temp_dir();
        let copy = PrivateFile::create_in(&folder).and_then(|mut file| {
            file.append(self)?;
            Self::of_file(file, self.len())
        });
        copy.map_err(|cause| Error::spill(&folder, cause))
    }

    /// The first `length` bytes.
    pub(super) fn truncated(self, length: usize) -> Self {
        match self {
            Self::Anonymous(map, _) if length > MAX_HEAP => Self::Anonymous(map, length),
            other => Self::Heap(other[..length].to_vec()),
        }
    }

    /// Prepares for writes to most pages. One call for them all is far cheaper than a page fault
    /// for each.
    pub(crate) fn expect_writes(&self) {
        #[cfg(target_os = "linux")]
        if let Self::Anonymous(map, _) | Self::File(MappedFile { map, .. }) = self {
            let _ = map.advise(memmap2::Advice::PopulateWrite);
        }
    }
}

impl Deref for Storage {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Anonymous(map, length) => &map[..*length],
            Self::File(file) => &file.map,
        }
    }
}

impl DerefMut for Storage {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Anonymous(map, length) => &mut map[..*length],
            Self::File(file) => &mut file.map,
        }
    }
}
