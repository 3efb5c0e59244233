//! Systems other than Linux, where there are no guards and only the clock is watched.

use std::convert::Infallible;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail};

use super::types::{Confinement, Role, Shortfall, Usage};

pub const IS_SUPPORTED: bool = false;

pub fn shortfall() -> Option<Shortfall> {
    Some(Shortfall::NoLandlock)
}

pub fn lend(_parent: &Path, _folder: &Path, _role: Role) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn exec(
    _role: Role,
    _confinement: &Confinement,
    _program: &OsStr,
    _arguments: &[OsString],
) -> Result<Infallible> {
    bail!("this is not Linux")
}

pub struct Group {
    leader: u32,
    start: Instant,
}

impl Group {
    pub fn led_by(leader: u32) -> Self {
        Self { leader, start: Instant::now() }
    }

    /// The leader is taken to have been busy all along, so that every run has a limit.
    pub fn usage(&self) -> Vec<Usage> {
        let processor_time = self.start.elapsed();
        vec![Usage { id: self.leader, is_asleep: false, processor_time, threads: 1, bytes: 0 }]
    }
}
