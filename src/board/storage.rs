//! Where large runs of bytes live: on the heap while they are small, and in mappings after that.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use memmap2::MmapMut;

use super::error::Error;
use super::mapping::{MappedFile, PrivateFile};

/// The most bytes that are kept on the heap, unless the loader is told otherwise.
pub(super) const HEAP_LIMIT: usize = 4 << 20;

/// A fixed number of bytes.
pub(crate) enum Storage {
    Heap(Vec<u8>),
    Anonymous(MmapMut),
    File(MappedFile),
}

impl Storage {
    /// `length` zeros. Lack of memory is an error here, where `vec!` would abort.
    pub(crate) fn zeroed(length: usize) -> Result<Self, Error> {
        if length <= HEAP_LIMIT {
            return Ok(Self::Heap(vec![0; length]));
        }
        let map = MmapMut::map_anon(length).map_err(|_| Error::OutOfMemory)?;
        // Advice only: without it, the same pages come in 512 times as many faults.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self::Anonymous(map))
    }

    /// Prepares for `count` scattered writes.
    ///
    /// A page of a file that is read and then written faults twice, and the second fault is slow.
    /// When most pages will be written, it is far cheaper to ask for all of them at once.
    pub(super) fn expect_writes(&self, count: usize) {
        const BYTES_PER_WRITE: usize = 32 << 10;
        if let Self::File(_file) = self
            && count > self.len() / BYTES_PER_WRITE
        {
            #[cfg(target_os = "linux")]
            let _ = _file.map.advise(memmap2::Advice::PopulateWrite);
        }
    }
}

impl Deref for Storage {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Anonymous(map) | Self::File(MappedFile { map, .. }) => map,
        }
    }
}

impl DerefMut for Storage {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Heap(bytes) => bytes,
            Self::Anonymous(map) | Self::File(MappedFile { map, .. }) => map,
        }
    }
}

/// Collects bytes on the heap, and moves them to a temporary file once they outgrow it.
pub(super) struct Spool {
    heap: Vec<u8>,
    heap_limit: usize,
    file: Option<PrivateFile>,
    folder: PathBuf,
}

impl Spool {
    pub(super) fn new(heap_limit: usize, folder: PathBuf) -> Self {
        Self {
            heap: Vec::new(),
            heap_limit,
            file: None,
            folder,
        }
    }

    pub(super) fn append(&mut self, bytes: &[u8]) -> Result<(), Error> {
        if self.file.is_none() && self.heap.len() + bytes.len() <= self.heap_limit {
            let reserved = self.heap.try_reserve(bytes.len());
            reserved.map_err(|_| Error::OutOfMemory)?;
            self.heap.extend_from_slice(bytes);
            return Ok(());
        }
        self.append_to_file(bytes).map_err(|source| Error::Spill {
            folder: self.folder.clone(),
            source,
        })
    }

    fn append_to_file(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(PrivateFile::create_in(&self.folder)?),
        };
        file.append(&std::mem::take(&mut self.heap))?;
        file.append(bytes)
    }

    pub(super) fn finish(self) -> Result<Storage, Error> {
        let Some(file) = self.file else {
            return Ok(Storage::Heap(self.heap));
        };
        file.map()
            .map(Storage::File)
            .map_err(|source| match source.kind() {
                std::io::ErrorKind::OutOfMemory => Error::OutOfMemory,
                _ => Error::Spill {
                    folder: self.folder,
                    source,
                },
            })
    }
}
