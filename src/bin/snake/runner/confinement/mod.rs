//! Keeping a compiler, and the code that it builds, to one folder and to a share of the machine.
//!
//! A process can only confine itself. So `snake` starts a second `snake`, which gives up its rights
//! and then becomes the program: the other way, `pre_exec`, is `unsafe`.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod unsupported;
mod watch;

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use unsupported as system;
pub use watch::{Excess, Watch};

/// As the first argument, these make `snake` confine itself to its working directory and become
/// the program that follows.
const AS_COMPILER: &str = "--exec-confined-compiler";
const AS_PROGRAM: &str = "--exec-confined-program";

/// Starts the only line that is printed when confining fails, which is no fault of the program's.
pub const FAILURE: &str = "cannot start under confinement";

/// What a compiler may need to find its own parts. Any other variable may hold a secret.
const TOOLCHAIN_VARIABLES: [&str; 9] = [
    "COMPILER_PATH",
    "CPATH",
    "C_INCLUDE_PATH",
    "DEVELOPER_DIR",
    "GCC_EXEC_PREFIX",
    "LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "PATH",
    "SDKROOT",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The grader's own program, reading a student's text.
    Compiler,
    /// A student's code.
    Program,
}

/// A command that runs `program` in `folder`, with the guards that this system has if `is_confined`.
pub fn command(program: &str, folder: &Path, role: Role, is_confined: bool) -> Result<Command> {
    let mut command = Command::new(program);
    if is_confined && cfg!(target_os = "linux") {
        command = Command::new(std::env::current_exe()?);
        command.args([if role == Role::Compiler { AS_COMPILER } else { AS_PROGRAM }, program]);
    }
    if is_confined || role == Role::Program {
        let kept = TOOLCHAIN_VARIABLES.map(|name| Some((name, std::env::var_os(name)?)));
        // ccache would keep one student's work where another's compiler could read it.
        command.env_clear().envs(kept.into_iter().flatten()).env("CCACHE_DISABLE", "1");
    }
    command.current_dir(folder).env("TMPDIR", folder).env("LC_ALL", "C");
    Ok(command)
}

/// What this system cannot guard, if there is anything.
pub fn shortfall() -> Option<&'static str> {
    system::shortfall()
}

/// Returns at once, unless this process was started to stand in for a confined program.
pub fn become_confined_program_if_asked(arguments: &[OsString]) -> Result<()> {
    let (role, program, arguments) = match arguments {
        [_, flag, program, rest @ ..] if flag == AS_COMPILER => (Role::Compiler, program, rest),
        [_, flag, program, rest @ ..] if flag == AS_PROGRAM => (Role::Program, program, rest),
        _ => return Ok(()),
    };
    let Err(error) = system::exec(role, program.as_ref(), arguments);
    Err(error.context(FAILURE))
}
