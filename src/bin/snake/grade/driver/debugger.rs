//! Opening one case in gdb or lldb.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::executable::locate;
use crate::view::diagnostic::Diagnostic;
use crate::view::print;

const ADVICE: &str = "Type `next` to run one line, `print NAME` to see a variable,\n\
                      and `continue` to run on. `quit` leaves.\n";

#[derive(Clone, Copy)]
enum Debugger {
    Gdb,
    Lldb,
}

impl Debugger {
    /// The first debugger that is installed.
    fn find() -> Result<Self> {
        // gdb cannot debug on Apple's processors.
        let usable: &[Self] =
            if cfg!(target_os = "macos") { &[Self::Lldb] } else { &[Self::Gdb, Self::Lldb] };
        for &debugger in usable {
            if locate(debugger.program().as_ref()).is_some() {
                return Ok(debugger);
            }
        }
        let programs = Vec::from_iter(usable.iter().map(|debugger| debugger.program()));
        let help = format!("install {}", programs.join(" or "));
        Err(Diagnostic::error("cannot find a debugger").help(help).into())
    }

    fn program(self) -> &'static str {
        match self {
            Self::Gdb => "gdb",
            Self::Lldb => "lldb",
        }
    }
}

/// Hands the terminal to a debugger, stopped in the function `name` at the start of the case's last
/// call. `command` runs the driver in `folder`.
pub(super) fn open(folder: &Path, command: &[String], name: &str) -> Result<()> {
    let (driver, arguments) = command.split_first().context("no driver to debug")?;
    let arguments = arguments.join(" ") + " --debug";
    let debugger = Debugger::find()?;
    let program = debugger.program();
    let mut process = Command::new(program);
    process.current_dir(folder).env_remove("DEBUGINFOD_URLS");
    let commands = match debugger {
        Debugger::Gdb => {
            process.args(["-q", "-ex", &quietly("file driver"), "-x", "commands"]);
            gdb_commands(&arguments, name)
        }
        Debugger::Lldb => {
            process.args(["driver", "-o", "command source -s true commands", "-o", "frame select"]);
            lldb_commands(&arguments, name)
        }
    };
    std::fs::write(folder.join("commands"), commands.join("\n"))?;
    // With the driver in `folder`, the debugger's commands have no path to quote.
    std::fs::copy(driver, folder.join("driver"))?;
    print(&format!("{ADVICE}\n"))?;
    process.status().with_context(|| format!("cannot run {program}"))?;
    Ok(())
}

/// Hides the output of a gdb command. Until the student's function starts, gdb talks only about
/// the driver.
fn quietly(command: &str) -> String {
    format!("pipe {command} | cat >/dev/null")
}

fn gdb_commands(arguments: &str, name: &str) -> Vec<String> {
    vec![
        "set confirm off".to_owned(),
        "set print thread-events off".to_owned(),
        quietly("break at_stop"),
        // When the driver stops the call, show the student's line and not the driver's.
        format!(
            "commands\nsilent\necho The judge stops the call here:\\n\nframe function {name}\nend"
        ),
        quietly("tbreak before_last_call"),
        quietly(&format!("run {arguments}")),
        quietly(&format!("tbreak {name}")),
        quietly("continue"),
        "frame".to_owned(),
    ]
}

fn lldb_commands(arguments: &str, name: &str) -> Vec<String> {
    // The driver's own frames have no lines, and so are left out.
    let frame =
        "{frame ${frame.index}: ${function.name} at ${line.file.basename}:${line.number}\\n}";
    vec![
        "settings set auto-confirm true".to_owned(),
        "settings set stop-disassembly-display never".to_owned(),
        format!("settings set frame-format \"{frame}\""),
        "breakpoint set --one-shot true --name before_last_call".to_owned(),
        format!("process launch -- {arguments}"),
        // lldb cannot choose a frame by its function's name, so list all the frames.
        "breakpoint set --name at_stop --command \"thread backtrace\"".to_owned(),
        format!("breakpoint set --one-shot true --shlib library --name {name}"),
        "continue".to_owned(),
    ]
}
