//! What every system's confinement is told, and what it reports.

use std::path::{Path, PathBuf};
use std::time::Duration;

/// The folders below a prefix such as `/usr` that hold programs, libraries and headers.
pub const SOFTWARE_FOLDERS: [&str; 6] = ["bin", "include", "lib", "lib32", "lib64", "libexec"];

/// Where software is installed. Only the [`SOFTWARE_FOLDERS`] of each are readable, because the
/// submissions of a class may lie in `/usr/src` or `/usr/local/share`.
const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];

/// How a process is kept from other people's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Isolation {
    /// It has all the user's rights.
    Off,
    /// It is under those of the kernel's guards that this system has.
    Guards,
    /// It also runs as a user who owns nothing else. Only root can arrange that.
    OtherUser,
}

#[derive(Clone, Debug)]
pub struct Confinement {
    pub isolation: Isolation,
    /// The toolchain's files and folders.
    pub toolchain: Vec<PathBuf>,
}

impl Confinement {
    /// The toolchain, and the system's software.
    pub fn readable(&self) -> Vec<PathBuf> {
        let mut readable = self.toolchain.clone();
        for prefix in PREFIXES.map(Path::new) {
            readable.extend(SOFTWARE_FOLDERS.map(|name| prefix.join(name)));
        }
        readable
    }
}

/// The gravest gap in this system's guards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Shortfall {
    #[error("this system has no Landlock, so the code is not confined to its own files")]
    NoLandlock,
    #[error("this system has no seccomp, so the code is only partly confined")]
    NoSeccomp,
    #[error("before Linux 6.12, confined code can signal your other processes")]
    Signals,
}

impl Shortfall {
    /// Whether the code could read other people's files, or change their modes.
    pub fn exposes_files(self) -> bool {
        self != Self::Signals
    }
}

/// What is being confined, which decides how much it may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The compiler, which we trust, although it reads a student's source.
    Compiler,
    /// A student's code.
    Program,
}

/// What one process is using.
pub struct Usage {
    pub id: u32,
    pub is_asleep: bool,
    pub processor_time: Duration,
    pub threads: u32,
    pub bytes: u64,
}
