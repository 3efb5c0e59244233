//! Running as another user, which closes root's private files where there is no Landlock.
//!
//! The compiler and the code are two users in one group. So the code can load what the compiler has
//! built, but cannot put a link where root or the compiler will write.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{PermissionsExt, lchown};
use std::path::Path;

use rustix::fs::Mode;
use rustix::process::{Gid, Uid, umask};
use rustix::thread::{set_thread_groups, set_thread_res_gid, set_thread_res_uid};

use crate::process::confinement::types::Role;

/// Debian and Ubuntu give the numbers from 65000 to 65533 to nobody.
const GROUP: u32 = 65061;

fn user(role: Role) -> u32 {
    match role {
        Role::Compiler => 65061,
        Role::Program => 65062,
    }
}

/// Gives `folder` to the user of `role`, and lets that user through the private `parent`.
pub fn lend(parent: &Path, folder: &Path, role: Role) -> io::Result<()> {
    lchown(parent, None, Some(GROUP))?;
    fs::set_permissions(parent, Permissions::from_mode(0o710))?;
    give_away(folder, user(role))
}

fn give_away(path: &Path, user: u32) -> io::Result<()> {
    lchown(path, Some(user), Some(GROUP))?;
    if path.symlink_metadata()?.is_dir() {
        fs::set_permissions(path, Permissions::from_mode(0o750))?;
        for entry in fs::read_dir(path)? {
            match give_away(&entry?.path(), user) {
                // Another compiler has removed a temporary file.
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                result => result?,
            }
        }
    }
    Ok(())
}

/// Makes this thread, and what it starts, the user of `role` for good.
pub fn switch_to(role: Role) -> io::Result<()> {
    let group = Gid::from_raw(GROUP);
    let user = Uid::from_raw(user(role));
    umask(Mode::from_raw_mode(0o027));
    set_thread_groups(&[])?;
    set_thread_res_gid(group, group, group)?;
    Ok(set_thread_res_uid(user, user, user)?)
}
