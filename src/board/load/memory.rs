//! Mapping a temporary file, and prefetching: the library's only `unsafe` code.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read, Seek, Write};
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

    /// Fills `bytes` from the start of the file.
    pub(super) fn read_back(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.0.rewind()?;
        self.0.read_exact(bytes)
    }

    /// Maps the file, or hands it back if the system refuses.
    pub(super) fn map(self) -> Result<MappedFile, Self> {
        // SAFETY: a mapping is unsound if the file changes or shrinks under it. This file has no
        // name for anyone to open it by, and its one handle leaves this module only through
        // `unmap`, after the mapping is gone.
        match unsafe { MmapMut::map_mut(&self.0) } {
            Ok(map) => Ok(MappedFile { map, file: self.0 }),
            Err(_) => Err(self),
        }
    }
}

/// A [`PrivateFile`] that is mapped into memory, so that its bytes can be edited in place.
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

/// Starts to bring `byte` into the cache, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch(byte: &u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing in memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(byte).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(*byte);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::load::storage::Storage;

    #[test]
    fn a_file_that_cannot_be_mapped_is_read_into_memory() {
        let text = b"#d>D #\n".repeat(20_000);
        let mut named = tempfile::NamedTempFile::new().unwrap();
        named.write_all(&text).unwrap();
        // No system makes a shared, writable mapping through a read-only handle.
        let mut file = File::open(named.path()).unwrap();
        file.seek(io::SeekFrom::End(0)).unwrap();
        let storage = Storage::of_file(PrivateFile(file), text.len()).unwrap();
        assert!(matches!(storage, Storage::Anonymous(..)) && *storage == *text);
    }
}
