//! What every system's confinement is told, and what it reports.

use std::time::Duration;

/// What is being confined, which decides how much it may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The compiler, which we trust, although it reads a student's source.
    Compiler,
    /// A student's code.
    Program,
}

/// What one process is using.
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux measures it"))]
pub struct Usage {
    pub id: u32,
    pub is_asleep: bool,
    pub processor_time: Duration,
    pub threads: u32,
    pub bytes: u64,
}
