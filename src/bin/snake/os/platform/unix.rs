//! Linux, macOS and the BSDs.

use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, Metadata, Permissions};
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{DirBuilderExt, FileTypeExt, MetadataExt, PermissionsExt, fchown};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::low_level::signal_name;
use tempfile::TempDir;

pub const END_OF_INPUT_KEY: &str = "Ctrl-D";

/// The signals by which people and terminals end a program.
pub fn ending_signals() -> impl Iterator<Item = i32> {
    // `nohup` ignores SIGHUP, and a handler would undo that. Where the system does not tell what is
    // ignored, having no terminal is taken to mean `nohup`.
    let has_no_terminal = || !io::stdout().is_terminal() && !io::stderr().is_terminal();
    let mut signals = vec![SIGINT, SIGTERM, SIGQUIT];
    if !is_ignored(SIGHUP).unwrap_or_else(has_no_terminal) {
        signals.push(SIGHUP);
    }
    signals.into_iter()
}

/// Only Linux tells this without `unsafe`.
fn is_ignored(signal: i32) -> Option<bool> {
    let status = fs::read("/proc/self/status").ok()?;
    let status = String::from_utf8_lossy(&status);
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}

/// Makes a write beyond `ulimit -f` fail like any other, where by default it would kill us.
pub fn report_oversized_files_as_errors() {
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
}

/// The signal that asks a job to stop, and the one that resumes it.
pub const STOP_AND_RESUME: Option<(i32, i32)> =
    Some((Signal::TSTP.as_raw(), Signal::CONT.as_raw()));

/// Stops this process, or its `whole_job` as Ctrl-Z would, until the shell resumes it.
pub fn suspend(whole_job: bool) {
    use rustix::process::{getpgrp, getpid, getsid, kill_current_process_group, kill_process};

    // A shell that can resume a job gives it a group of its own. Without one it would stay stopped.
    if getsid(None).is_ok_and(|session| session != getpgrp()) {
        let _ = if whole_job {
            kill_current_process_group(Signal::STOP)
        } else {
            kill_process(getpid(), Signal::STOP)
        };
    }
}

/// A standard stream without the buffer and the lock.
pub fn as_file(stream: impl AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

pub fn may_be_same_file(one: &Metadata, other: &Metadata) -> bool {
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

pub fn device_and_inode(file: &Metadata) -> Option<(u64, u64)> {
    Some((file.dev(), file.ino()))
}

pub fn is_character_device(file: &Metadata) -> bool {
    file.file_type().is_char_device()
}

/// A new temporary folder that only its owner can enter.
pub fn private_folder() -> io::Result<TempDir> {
    let permissions = Permissions::from_mode(0o700);
    tempfile::Builder::new().prefix("snake-").permissions(permissions).tempdir()
}

/// Makes those folders of `path` that are missing, for their owner alone.
pub fn create_private_folders(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Only root may give a file away, so for anyone else the new file stays their own.
pub fn try_to_copy_owner(from: &Metadata, to: &File) {
    let _ = fchown(to, Some(from.uid()), Some(from.gid()))
        .or_else(|_| fchown(to, None, Some(from.gid())));
}

/// Fails only on a file system that has no modes, where none is needed.
pub fn try_to_set_mode(path: &Path, mode: u32) {
    let _ = fs::set_permissions(path, Permissions::from_mode(mode));
}

/// A terminal and `/dev/null` are neither. Some shells make their pipes from sockets.
pub fn is_pipe_or_file(stream: impl AsFd) -> bool {
    let kind = as_file(stream).and_then(|file| file.metadata()).map(|about| about.file_type());
    kind.is_ok_and(|kind| kind.is_file() || kind.is_fifo() || kind.is_socket())
}

pub fn file_name(bytes: Vec<u8>) -> OsString {
    OsString::from_vec(bytes)
}

/// The open descriptor that a path such as `/dev/fd/1` stands for.
pub fn descriptor_named(path: &Path) -> Option<u32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    let folder = path.parent()?.canonicalize().ok()?;
    (folder == Path::new("/dev/fd").canonicalize().ok()?).then_some(number)
}

pub fn is_writable(folder: &Path) -> bool {
    rustix::fs::access(folder, rustix::fs::Access::WRITE_OK).is_ok()
}

/// A new file in `folder` that has no name yet. Its permissions follow the umask.
#[cfg(target_os = "linux")]
pub fn create_unnamed(folder: &Path) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;

    let flags = rustix::fs::OFlags::TMPFILE.bits().cast_signed();
    File::options().write(true).custom_flags(flags).open(folder)
}

#[cfg(not(target_os = "linux"))]
pub fn create_unnamed(_folder: &Path) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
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

/// Gives the child a process group of its own, and keeps its crashes from leaving core files.
pub fn isolate(command: &mut Command) {
    let maximum = getrlimit(Resource::Core).maximum;
    let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum });
    command.process_group(0);
}

pub fn kill_group(child: &mut Child) {
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    // It may have left its group.
    let _ = child.kill();
}

/// The name of the signal that ended a process, if one did.
pub fn fatal_signal(status: ExitStatus) -> Option<String> {
    let number = status.signal()?;
    Some(signal_name(number).map_or_else(|| format!("signal {number}"), str::to_owned))
}

pub fn is_programs_own_crash(status: ExitStatus) -> bool {
    // With less than the usual 8 MiB of stack, a right program may crash too.
    let has_usual_stack = getrlimit(Resource::Stack).current.is_none_or(|bytes| bytes >= 7 << 20);
    let crashes =
        [Signal::ABORT, Signal::BUS, Signal::FPE, Signal::ILL, Signal::SEGV, Signal::TRAP];
    has_usual_stack && crashes.iter().any(|crash| status.signal() == Some(crash.as_raw()))
}

pub fn ensure_memory_can_be_limited() -> anyhow::Result<()> {
    anyhow::ensure!(cfg!(not(target_vendor = "apple")), "macOS does not enforce --memory");
    Ok(())
}

/// Replaces this process with `command`. Returns only if that fails.
pub fn exec_with_memory_limit(command: &mut Command, bytes: u64) -> io::Error {
    let limit = Some(getrlimit(Resource::As).maximum.map_or(bytes, |most| most.min(bytes)));
    match setrlimit(Resource::As, Rlimit { current: limit, maximum: limit }) {
        Ok(()) => command.exec(),
        Err(error) => error.into(),
    }
}

pub fn is_executable(file: &Metadata) -> bool {
    file.is_file() && file.mode() & 0o111 != 0
}
