//! Systems other than Linux, where there are no guards and nothing is measured.

use std::convert::Infallible;
use std::ffi::{OsStr, OsString};

use anyhow::{Result, bail};

use super::types::{Role, Usage};

pub const IS_SUPPORTED: bool = false;

pub fn shortfall() -> Option<&'static str> {
    Some("only Linux can confine the code, so here it runs with all your rights")
}

pub fn exec(_role: Role, _program: &OsStr, _arguments: &[OsString]) -> Result<Infallible> {
    bail!("this is not Linux")
}

pub struct Group;

impl Group {
    pub fn led_by(_leader: u32) -> Self {
        Self
    }

    pub fn usage(&mut self) -> Vec<Usage> {
        Vec::new()
    }
}
