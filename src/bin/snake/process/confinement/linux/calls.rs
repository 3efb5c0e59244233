//! Which system calls a confined process may make, enforced by seccomp.
//!
//! This covers what Landlock does not: sockets other than TCP, changing a file's mode or owner,
//! memory that belongs to no process, and leaving the process group.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::{c_int, c_long};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::process::confinement::types::Role;

/// All that the compiler is refused, since it is trusted.
const NETWORK: &[c_long] = &[libc::SYS_socket, libc::SYS_io_uring_setup];

/// All that the C library and the sanitizers need for a program that computes and uses files.
#[rustfmt::skip]
const ORDINARY: &[c_long] = {
    use libc::*;
    &[
        // Files
        SYS_close, SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev,
        SYS_pwrite64, SYS_lseek, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat,
        SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_unlinkat,
        SYS_renameat2, SYS_ftruncate, SYS_fsync, SYS_fcntl, SYS_dup, SYS_dup3, SYS_pipe2,
        SYS_ppoll, SYS_pselect6, SYS_umask,
        // Memory
        SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync,
        // Processes and threads
        SYS_clone, SYS_execve, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group, SYS_futex,
        SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity,
        SYS_prctl, SYS_personality, SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid,
        SYS_getgid, SYS_getegid, SYS_getrusage, SYS_uname, SYS_sysinfo, SYS_getrandom,
        // Signals
        SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
        SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall, SYS_kill, SYS_tkill, SYS_tgkill,
        // Time
        SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_nanosleep,
        SYS_clock_nanosleep, SYS_getitimer, SYS_setitimer,
    ]
};

/// Older forms of the same calls, which newer architectures lack.
#[rustfmt::skip]
const OLDER: &[c_long] = {
    #[cfg(target_arch = "x86_64")]
    {
        use libc::*;
        &[
            SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents,
            SYS_unlink, SYS_rename, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_fork, SYS_vfork,
            SYS_arch_prctl, SYS_getrlimit, SYS_setrlimit, SYS_pause, SYS_alarm, SYS_time,
        ]
    }
    #[cfg(not(target_arch = "x86_64"))]
    &[]
};

/// Restricts this thread and its descendants.
pub fn restrict(role: Role) -> Result<()> {
    // The C library takes this error for an old kernel, and falls back on an older call.
    let refuse = SeccompAction::Errno(libc::ENOSYS.unsigned_abs());
    let (rules, if_listed, otherwise) = match role {
        Role::Compiler => (whatever_the_arguments(NETWORK), refuse, SeccompAction::Allow),
        Role::Program => (ordinary_calls()?, SeccompAction::Allow, refuse),
    };
    let architecture = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, otherwise, if_listed, architecture)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

type Rules = BTreeMap<i64, Vec<SeccompRule>>;

fn ordinary_calls() -> Result<Rules> {
    let mut rules = whatever_the_arguments(&[ORDINARY, OLDER].concat());
    // Process 0 is the caller, so it cannot lower the limits of another.
    let own = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, 0)?;
    rules.insert(libc::SYS_prlimit64, vec![SeccompRule::new(vec![own])?]);
    rules.insert(libc::SYS_openat, safe_ways_to_open(2)?);
    #[cfg(target_arch = "x86_64")]
    rules.insert(libc::SYS_open, safe_ways_to_open(1)?);
    Ok(rules)
}

/// All but `O_RDONLY | O_TRUNC`, with which code could empty a readable file before Linux 6.2.
/// `argument` is the index of the call's flags.
fn safe_ways_to_open(argument: u8) -> Result<Vec<SeccompRule>> {
    let rule = |mask: c_int, wanted: c_int| {
        let is_wanted = SeccompCmpOp::MaskedEq(mask.unsigned_abs().into());
        let value = wanted.unsigned_abs().into();
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, is_wanted, value)?;
        SeccompRule::new(vec![condition])
    };
    Ok(vec![
        rule(libc::O_TRUNC, 0)?,
        rule(libc::O_ACCMODE, libc::O_WRONLY)?,
        rule(libc::O_ACCMODE, libc::O_RDWR)?,
    ])
}

fn whatever_the_arguments(calls: &[c_long]) -> Rules {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}
