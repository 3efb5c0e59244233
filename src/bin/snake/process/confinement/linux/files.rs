//! Which files a confined process may use, enforced by Landlock.

use std::path::{Path, PathBuf};

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, AccessNet, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, make_bitflags, path_beneath_rules,
};

use crate::process::confinement::types::Role;

/// The first version that blocks signals to outsiders. Older kernels enforce what they can.
pub const VERSION: ABI = ABI::V6;

const OTHERS: [&str; 10] = [
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    // These files may include each other, and clang names only the first.
    "/etc/clang",
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/gnu/store",
    "/nix/store",
    // The sanitizers read their own memory map and options here.
    "/proc/self",
];

/// Keeps this thread and its descendants to `folder`, and to reading what is `readable`.
/// Returns the version of Landlock that did so.
pub fn restrict(role: Role, readable: &[PathBuf], folder: &Path) -> Result<ABI> {
    let mut readable = readable.to_vec();
    readable.extend(OTHERS.map(PathBuf::from));
    readable.push(folder.to_owned());
    // With no subfolders, links or devices, a program's files are easy to measure and to remove.
    let plain_files = make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | RemoveFile});
    let writing = match role {
        Role::Compiler => AccessFs::from_write(VERSION),
        Role::Program => plain_files,
    };
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .handle_access(AccessNet::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules([folder], writing))?
        .add_rules(path_beneath_rules(["/dev/null"], plain_files | AccessFs::ReadFile))?
        .restrict_self()?;
    Ok(match status.landlock {
        LandlockStatus::Available { effective_abi, .. } => effective_abi,
        LandlockStatus::NotEnabled | LandlockStatus::NotImplemented => ABI::Unsupported,
    })
}
