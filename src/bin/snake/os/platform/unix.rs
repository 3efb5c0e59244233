//! Linux, macOS and the BSDs.

use std::fs::{File, Metadata};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;
use std::sync::Arc;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

pub const END_OF_INPUT_KEY: &str = "Ctrl-D";

/// The signals by which people and terminals end a program.
pub const ENDING_SIGNALS: &[i32] = &[SIGINT, SIGTERM, SIGHUP, SIGQUIT];

/// Makes a write beyond `ulimit -f` fail like any other, where by default it would kill us.
pub fn report_oversized_files_as_errors() {
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

/// A standard stream without the buffer and the lock.
pub fn as_file(stream: impl AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

pub fn may_be_same_file(one: &Metadata, other: &Metadata) -> bool {
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

/// Only root may give a file away, so for anyone else the new file stays their own.
pub fn try_to_copy_owner(from: &Metadata, to: &File) {
    let _ = fchown(to, Some(from.uid()), Some(from.gid()))
        .or_else(|_| fchown(to, None, Some(from.gid())));
}

/// The open descriptor that a path such as `/dev/fd/1` stands for.
pub fn descriptor_named(path: &Path) -> Option<u32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    let folder = path.parent()?.canonicalize().ok()?;
    (folder == Path::new("/dev/fd").canonicalize().ok()?).then_some(number)
}

/// Gives a name to a file that was created without one.
#[cfg(target_os = "linux")]
pub fn link_unnamed(file: &File, name: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;

    let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
pub fn link_unnamed(_file: &File, _name: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Lets a pipe carry more between two context switches. Does nothing to other files.
pub fn widen_pipe(_file: &File) {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(_file, 1 << 20);
}

/// Copies the rest of `from`, which must never change again: a pipe may be lent its pages.
pub fn copy(from: &mut File, to: &mut File) -> io::Result<()> {
    widen_pipe(to);
    // This moves the position in `from`, so the plain copy takes over wherever it stops.
    #[cfg(target_os = "linux")]
    while rustix::fs::sendfile(&*to, &*from, None, 1 << 30).is_ok_and(|sent| sent > 0) {}
    io::copy(from, to).map(drop)
}
