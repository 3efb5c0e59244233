//! What every system's confinement is told, and what it reports.

use std::path::PathBuf;
use std::time::Duration;

/// The folders below a prefix such as `/usr` that hold programs, libraries and headers.
pub const SOFTWARE_FOLDERS: [&str; 6] = ["bin", "include", "lib", "lib32", "lib64", "libexec"];

#[derive(Clone, Debug)]
pub struct Confinement {
    /// What may be read besides the process's own folder and the system's software.
    pub readable: Vec<PathBuf>,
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
