//! Opening one case in a debugger.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

const ADVICE: &str = "Type `next` to run one line, `print NAME` to see a variable,\\n\
                      and `continue` to run on. `quit` leaves.\\n";

/// Hands the terminal to gdb, stopped in the function `name` at the start of the case's last call.
/// `command` runs the driver in `folder`.
pub(super) fn open(folder: &Path, command: &[String], name: &str) -> Result<()> {
    let (driver, arguments) = command.split_first().context("no driver to debug")?;
    let arguments = arguments.join(" ");
    // What gdb says until it gets there is about the driver, and would only confuse.
    let quietly = |command: &str| format!("pipe {command} | cat >/dev/null");
    let commands = [
        "set confirm off".to_owned(),
        "set print thread-events off".to_owned(),
        "set print address off".to_owned(),
        quietly("break at_stop"),
        // Where the driver stops the call, gdb shows the student's line and not the driver's.
        format!(
            "commands\nsilent\necho The judge stops the call here:\\n\nframe function {name}\nend"
        ),
        quietly("tbreak before_last_call"),
        quietly(&format!("run {arguments} --debug")),
        quietly(&format!("tbreak {name}")),
        quietly("continue"),
        format!("echo {ADVICE}\\n"),
        "frame".to_owned(),
    ];
    std::fs::write(folder.join("commands"), commands.join("\n"))?;
    let mut gdb = Command::new("gdb");
    gdb.current_dir(folder).env_remove("DEBUGINFOD_URLS");
    // Here it needs no path, which gdb's commands would have to quote.
    std::fs::copy(driver, folder.join("driver"))?;
    gdb.args(["-q", "-ex", &quietly("file driver"), "-x", "commands"])
        .status()
        .context("cannot run gdb")?;
    Ok(())
}
