//! Refusing to run other people's code where it could reach other people's files.

use anyhow::{Result, bail};

use super::args::Args;
use crate::os::output::real_path;
use crate::process::confinement::{self, Confinement, Isolation};
use crate::view::diagnostic::Diagnostic;
use crate::view::message;

/// How the code is to be run. A student's own work is run even where the system lacks a guard.
pub fn choose_isolation(args: &Args, is_own_work: bool) -> Result<Isolation> {
    if args.unconfined {
        return Ok(Isolation::Off);
    }
    if args.debug.is_some() && !is_own_work {
        bail!(
            Diagnostic::error("a debugger would run this student's code with all your rights")
                .help("read the code first, and then add --unconfined")
        );
    }
    let Some(shortfall) = confinement::shortfall() else {
        return Ok(Isolation::Guards);
    };
    if is_own_work || !shortfall.exposes_files() {
        message::note(shortfall);
        return Ok(Isolation::Guards);
    }
    if args.class.switch_user {
        message::note(format!("{shortfall}; it runs as another user instead"));
        return Ok(Isolation::OtherUser);
    }
    bail!(
        Diagnostic::error(shortfall)
            .note("a submission could read or change other students' files, and yours")
            .help(
                "grade on Linux 5.13 or later with Landlock; or, if you trust all the code, add \
                 --unconfined"
            )
    )
}

/// Refuses submissions, a rubric or a roster in a folder that confined code may read.
pub fn ensure_out_of_reach(args: &Args, confinement: &Confinement) -> Result<()> {
    if confinement.isolation == Isolation::Off {
        return Ok(());
    }
    let readable = Vec::from_iter(confinement.readable().iter().map(|path| real_path(path)));
    for path in args.folders.iter().chain(&args.class.rubric).chain(&args.class.roster) {
        let real = real_path(path);
        if let Some(folder) = readable.iter().find(|folder| real.starts_with(folder)) {
            bail!(
                "every submission could read {}, because the compiler needs {}; move it elsewhere",
                path.display(),
                folder.display()
            );
        }
    }
    Ok(())
}
