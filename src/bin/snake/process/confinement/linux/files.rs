//! Which files a confined process may use, enforced by Landlock.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, AccessNet, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, make_bitflags, path_beneath_rules,
};

use crate::process::confinement::types::Role;

/// The first version that blocks signals to outsiders. Older kernels enforce what they can.
pub const VERSION: ABI = ABI::V6;

/// Where software is installed. Only the [`PARTS`] of each are readable, because the submissions of
/// a class may lie in `/usr/src` or `/usr/local/share`.
const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const PARTS: [&str; 6] = ["bin", "include", "lib", "lib32", "lib64", "libexec"];

const OTHERS: [&str; 9] = [
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/gnu/store",
    "/nix/store",
    // The sanitizers read their own memory map and options here.
    "/proc/self",
];

/// Keeps this thread and its descendants to `folder`. Returns the version of Landlock that did so.
pub fn restrict(role: Role, program: &Path, folder: &Path) -> Result<ABI> {
    let mut readable = installed_software(program);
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

/// `program`, what was installed along with it, and the system's own programs, libraries and headers.
fn installed_software(program: &Path) -> Vec<PathBuf> {
    let places = [program.to_owned(), program.canonicalize().unwrap_or_default()];
    let own = places.iter().filter_map(|path| path.parent().filter(|bin| bin.ends_with("bin")));
    let mut paths = places.to_vec();
    for prefix in own.filter_map(Path::parent).chain(PREFIXES.map(Path::new)) {
        paths.extend(PARTS.map(|part| prefix.join(part)));
        // A toolchain may keep its own C library in a folder such as `x86_64-conda-linux-gnu`.
        let target = format!("{}-", std::env::consts::ARCH);
        let entries = fs::read_dir(prefix).into_iter().flatten().flatten();
        let targets = entries.filter(|it| it.file_name().to_string_lossy().starts_with(&target));
        paths.extend(targets.map(|entry| entry.path()));
    }
    paths
}
