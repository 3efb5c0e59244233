//! Windows. Where it lacks a feature, the fallback is the slower or more careful way.

use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::io;
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempDir;

pub const END_OF_INPUT_KEY: &str = "Ctrl-Z and Enter";

pub fn ending_signals() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM].into_iter()
}

pub fn report_oversized_files_as_errors() {}

/// There is no job control, so Ctrl-Z only pauses a game.
pub const STOP_AND_RESUME: Option<(i32, i32)> = None;

pub fn suspend(_whole_job: bool) {}

pub fn as_file(stream: impl AsHandle) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}

pub fn may_be_same_file(one: &Metadata, other: &Metadata) -> bool {
    one.len() == other.len()
}

pub fn device_and_inode(_file: &Metadata) -> Option<(u64, u64)> {
    None
}

pub fn is_character_device(_file: &Metadata) -> bool {
    false
}

/// The temporary folder is the user's own already.
pub fn private_folder() -> io::Result<TempDir> {
    tempfile::Builder::new().prefix("snake-").tempdir()
}

pub fn create_private_folders(path: &Path) -> io::Result<()> {
    std::fs::create_dir_all(path)
}

pub fn try_to_copy_owner(_from: &Metadata, _to: &File) {}

pub fn try_to_set_mode(_path: &Path, _mode: u32) {}

/// A console and `NUL` have no metadata.
pub fn is_pipe_or_file(stream: impl AsHandle) -> bool {
    as_file(stream).and_then(|file| file.metadata()).is_ok()
}

pub fn file_name(bytes: Vec<u8>) -> OsString {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

/// The null device is no file to rename over, so it is reported as an open descriptor.
pub fn descriptor_named(path: &Path) -> Option<u32> {
    path.as_os_str().eq_ignore_ascii_case("NUL").then_some(u32::MAX)
}

pub fn is_writable(folder: &Path) -> bool {
    tempfile::tempfile_in(folder).is_ok()
}

pub fn create_unnamed(_folder: &Path) -> io::Result<File> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn link_unnamed(_file: &File, _name: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn widen_pipe(_file: &File) {}

pub fn copy(from: &mut File, to: &mut File) -> io::Result<()> {
    io::copy(from, to).map(drop)
}

/// A child shares the console, so Ctrl-C reaches it without our help.
pub fn isolate(_command: &mut Command) {}

/// Windows has no process groups, but `taskkill` can end a tree that still has its root.
pub fn kill_group(child: &mut Child) {
    if matches!(child.try_wait(), Ok(None)) {
        let _ =
            Command::new("taskkill").args(["/F", "/T", "/PID", &child.id().to_string()]).output();
        let _ = child.kill();
    }
}

/// Windows has no signals. A crash ends a process with its exception as the exit code.
pub fn fatal_signal(status: ExitStatus) -> Option<String> {
    let code = status.code()?.cast_unsigned();
    let cause = match code {
        0xC000_0005 => "an access violation",
        0xC000_001D => "an illegal instruction",
        0xC000_0094 => "a division by zero",
        0xC000_00FD => "a stack overflow",
        0xC000_0135 => "a missing DLL",
        0xC000_0374 => "heap corruption",
        0xC000_0409 => "an abort or a buffer overrun",
        // The system's other errors and warnings. A program's own -1 is far from these.
        0x8000_0001..=0x8000_FFFF | 0xC000_0000..=0xC000_FFFF => "an exception",
        _ => return None,
    };
    Some(format!("{cause} ({code:#010X})"))
}

pub fn is_programs_own_crash(status: ExitStatus) -> bool {
    fatal_signal(status).is_some()
}

pub fn ensure_memory_can_be_limited() -> anyhow::Result<()> {
    anyhow::bail!("--memory is not supported on Windows")
}

pub fn exec_with_memory_limit(_command: &mut Command, _bytes: u64) -> io::Error {
    io::ErrorKind::Unsupported.into()
}

pub fn is_executable(file: &Metadata) -> bool {
    file.is_file()
}

#[cfg(test)]
mod tests {
    use std::os::windows::process::ExitStatusExt;

    use super::*;

    #[test]
    fn only_the_systems_codes_are_crashes() {
        let crash = |code| fatal_signal(ExitStatus::from_raw(code));
        assert_eq!(crash(0xC000_0005).as_deref(), Some("an access violation (0xC0000005)"));
        assert_eq!(crash(0x8000_0003).as_deref(), Some("an exception (0x80000003)"));
        assert_eq!([0, 1, 255, u32::MAX].map(crash), [const { None }; 4]);
    }
}
