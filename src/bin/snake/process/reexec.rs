//! Starting a program under a memory limit or under confinement.
//!
//! A process can restrict only itself, and `pre_exec` is `unsafe`. So `snake` starts a second
//! `snake`, which restricts itself and then replaces itself with the program.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::confinement::{self, Confinement, Isolation, Role};
use crate::os::platform;

/// The second `snake` is run as `snake FLAG RESTRICTION PROGRAM ARGUMENTS...`. The restriction is a
/// role to be confined in, or a number of bytes.
const FLAG: &str = "--exec-restricted";
const COMPILER: &str = "compiler";
const PROGRAM: &str = "program";
/// The variable that lists the toolchain's files, in the form of `PATH`.
const TOOLCHAIN: &str = "SNAKE_TOOLCHAIN";
/// The variable that is set for [`Isolation::OtherUser`].
const OTHER_USER: &str = "SNAKE_OTHER_USER";
/// The variable that names the program's folder, which also takes its temporary files.
const FOLDER: &str = "TMPDIR";

/// Starts the error that the second `snake` prints if it cannot confine itself.
const CANNOT_CONFINE: &str = "cannot start under confinement";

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

/// All of the environment that a confined process gets.
pub fn toolchain_variables() -> Vec<(&'static str, OsString)> {
    TOOLCHAIN_VARIABLES.into_iter().filter_map(|name| Some((name, env::var_os(name)?))).collect()
}

/// A command that runs `program` with at most `memory` bytes of address space, if that is given.
pub fn limited(program: &OsStr, memory: Option<u64>) -> Result<Command> {
    let Some(bytes) = memory else {
        return Ok(Command::new(program));
    };
    platform::ensure_memory_can_be_limited()?;
    through_second_snake(program, &bytes.to_string())
}

/// A command that runs `program` in `folder`, where `confinement` keeps it.
pub fn confined(
    program: &str,
    folder: &Path,
    role: Role,
    confinement: &Confinement,
) -> Result<Command> {
    let is_isolated = confinement.isolation != Isolation::Off;
    let mut command;
    if is_isolated && confinement::IS_SUPPORTED {
        // The second `snake` enters the folder by itself. To do that for it, a statically linked
        // `snake` would have to fork, which copies the tables of all its memory.
        let restriction = if role == Role::Compiler { COMPILER } else { PROGRAM };
        command = through_second_snake(program.as_ref(), restriction)?;
    } else {
        command = Command::new(program);
        command.current_dir(folder);
    }
    if is_isolated || role == Role::Program {
        command.env_clear().envs(toolchain_variables()).env("HOME", folder);
        // ccache could neither read its settings nor keep anything.
        command.env("CCACHE_DISABLE", "1").env("CCACHE_CONFIGPATH", "/dev/null");
    }
    if is_isolated {
        // A path with a colon cannot be passed on.
        let paths = confinement.toolchain.iter().filter(|path| env::join_paths([path]).is_ok());
        command.env(TOOLCHAIN, env::join_paths(paths)?);
    }
    if confinement.isolation == Isolation::OtherUser {
        command.env(OTHER_USER, "1");
    }
    command.env(FOLDER, folder).env("LC_ALL", "C");
    Ok(command)
}

fn through_second_snake(program: &OsStr, restriction: &str) -> Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.args([FLAG, restriction]).arg(program);
    Ok(command)
}

/// Fails if the `log` of a [`confined`] command shows that the program was never started.
pub fn ensure_started(log: &str) -> Result<()> {
    match log.strip_prefix("error: ").filter(|error| error.starts_with(CANNOT_CONFINE)) {
        Some(error) => bail!("{}", error.trim_end()),
        None => Ok(()),
    }
}

/// In the second `snake`, becomes the program or fails. In any other, returns at once.
pub fn exec_if_asked(arguments: &[OsString]) -> Result<()> {
    let (restriction, program, arguments) = match arguments {
        [_, flag, restriction, program, rest @ ..] if flag == FLAG => (restriction, program, rest),
        _ => return Ok(()),
    };
    let role = match &*restriction.to_string_lossy() {
        COMPILER => Role::Compiler,
        PROGRAM => Role::Program,
        bytes => {
            let mut command = Command::new(program);
            let error = platform::exec_with_memory_limit(command.args(arguments), bytes.parse()?);
            return Err(error).with_context(|| format!("cannot run {}", program.display()));
        }
    };
    env::set_current_dir(env::var_os(FOLDER).unwrap_or_default()).context(CANNOT_CONFINE)?;
    let is_other_user = env::var_os(OTHER_USER).is_some();
    let confinement = Confinement {
        isolation: if is_other_user { Isolation::OtherUser } else { Isolation::Guards },
        toolchain: env::split_paths(&env::var_os(TOOLCHAIN).unwrap_or_default()).collect(),
    };
    let Err(error) = confinement::exec(role, &confinement, program, arguments);
    Err(error.context(CANNOT_CONFINE))
}
