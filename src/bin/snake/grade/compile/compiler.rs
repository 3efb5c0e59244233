//! The C compiler, the flags that it is given, and which of our checks it has.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::messages;
use crate::grade::workspace::{Finished, MachineLimit, Workspace};
use crate::os::bounded;
use crate::process::executable::locate;
use crate::view::diagnostic::Diagnostic;

/// Undoes what `CC` or the system may have switched on. The driver would not see a fortified
/// `strcpy`, and the others would change or hide the compiler's messages.
const PLAIN: &str =
    "-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=0 -Wno-error -fno-lto -fdiagnostics-color=never";
/// The three checks left out report calls such as `memcpy(to, NULL, 0)`, which do no harm.
pub const SANITIZERS: &str =
    "-fsanitize=address,undefined -fno-sanitize=nonnull-attribute,vla-bound,pointer-overflow";
/// Lets the driver count steps.
const STEPS: &str = "-fsanitize-coverage=trace-pc";
/// Fills fresh variables, so that an unset one cannot be 0 by luck.
const PATTERN: &str = "-ftrivial-auto-var-init=pattern";
/// For all that goes into a library. No name of the student's is seen outside it.
pub const LIBRARY_CODE: &str = "-fPIC -fvisibility=hidden -fno-omit-frame-pointer";

const IS_LINUX: bool = cfg!(target_os = "linux");
/// Older sanitizers crash at random in an executable that the system loads at a random address.
pub const FIXED_ADDRESS: &str = if IS_LINUX { "-fno-pie -no-pie" } else { "" };
/// What the course's build lacks, and ours allows so that the functions can still be judged.
pub const RELAXED_LINK: &str = if IS_LINUX { "-lm -Wl,-z,muldefs" } else { "-lm" };
pub const LIBRARY_LINK: &str =
    if IS_LINUX { "-shared" } else { "-shared -undefined dynamic_lookup" };

pub struct Compiler {
    /// As the user gave it.
    pub name: String,
    command: Vec<String>,
}

impl Compiler {
    /// `CC`, or else `cc`.
    pub fn find() -> Result<Self> {
        if cfg!(windows) {
            bail!(
                Diagnostic::error("grade needs Linux or macOS").help("on Windows, run it in WSL")
            );
        }
        let name = match std::env::var("CC") {
            Ok(name) if !name.trim().is_empty() => name,
            _ => "cc".to_owned(),
        };
        let mut command =
            if Path::new(&name).is_file() { vec![name.clone()] } else { words(&name) };
        // The compiler runs in another folder, and may follow a launcher such as ccache.
        for program in command.iter_mut().take_while(|word| !word.starts_with('-')) {
            if program.contains('/') && Path::new(program).is_file() {
                *program = std::path::absolute(&*program)?.to_string_lossy().into_owned();
            }
        }
        if locate(command[0].as_ref()).is_none_or(|path| !path.exists()) {
            let error = Diagnostic::error(format!("cannot find the C compiler `{name}`"));
            bail!(error.help("install gcc or clang, or name one in CC"));
        }
        Ok(Self { name, command })
    }

    /// The files of the programs that `CC` names, and of the two that a compiler may leave to the
    /// system to find.
    pub fn programs(&self) -> Vec<PathBuf> {
        let names = self.command.iter().map(String::as_str).chain(["as", "ld"]);
        let paths = names.filter_map(|name| locate(name.as_ref())?.canonicalize().ok());
        paths.filter(|path| path.is_file()).collect()
    }

    /// Whether any of its programs is a script, which may do something else at each run.
    pub fn has_script(&self) -> bool {
        let is_script =
            |path: &PathBuf| bounded::read_file(path, 2).is_some_and(|head| head == b"#!");
        self.programs().iter().any(is_script)
    }

    /// What it says that it would run. Behind a launcher, this names the real compiler.
    pub fn describe(&self, workspace: &Workspace<'_>) -> Result<String> {
        let log = self.run(workspace, "-### -fsyntax-only -x c /dev/null", &[])?.log;
        // clang names the folder that it runs in, which is new each time.
        let folder = workspace.path("");
        Ok(log.replace(&*folder.file_name().unwrap_or_default().to_string_lossy(), ""))
    }

    /// The command line with `flags` as they would be typed, and `rest` word by word.
    pub fn line(&self, flags: &str, rest: &[&str]) -> Vec<String> {
        let rest = rest.iter().map(|&word| word.to_owned());
        self.command.iter().cloned().chain(words(PLAIN)).chain(words(flags)).chain(rest).collect()
    }

    /// Runs that [`line`](Self::line). It is an error if the machine keeps it from working.
    pub fn run(&self, workspace: &Workspace<'_>, flags: &str, rest: &[&str]) -> Result<Finished> {
        self.run_until(workspace, flags, rest, &|| false)
    }

    /// The same, but it is stopped once it `has_written_too_much`.
    pub fn run_until(
        &self,
        workspace: &Workspace<'_>,
        flags: &str,
        rest: &[&str],
        has_written_too_much: &dyn Fn() -> bool,
    ) -> Result<Finished> {
        let finished = workspace.compile(&self.line(flags, rest), has_written_too_much)?;
        if !finished.has_worked()
            && let Some(lack) = messages::lack_of_resources(&finished.log)
        {
            bail!(MachineLimit(format!("the compiler cannot work: {lack}")));
        }
        Ok(finished)
    }
}

fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}

/// Which of our checks work with a compiler.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Checks {
    pub has_sanitizers: bool,
    pub has_steps: bool,
    pub has_pattern: bool,
    /// Whether we can find an address's line in what it builds.
    pub has_lines: bool,
}

impl Checks {
    /// The flags for the student's code in a library. `is_sanitized` adds the checks of memory.
    pub fn flags(self, is_sanitized: bool) -> String {
        let checks = [
            (self.has_sanitizers && is_sanitized, SANITIZERS),
            (self.has_steps, STEPS),
            (self.has_pattern, PATTERN),
        ];
        let checks = Vec::from_iter(checks.iter().filter(|(has, _)| *has).map(|(_, flag)| *flag));
        // The shim counts the work of these three as steps, and clang's own versions would skip it.
        let calls = "-fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset";
        format!("-g -O0 {LIBRARY_CODE} {calls} {}", checks.join(" "))
    }

    /// What goes unchecked, in sentences.
    pub fn gaps(self) -> Vec<String> {
        let lacks = [
            (
                self.has_sanitizers,
                "AddressSanitizer and UBSan do not work with this compiler, so reads out of \
                 bounds, use after free, overflows of local arrays and undefined behaviour went \
                 unchecked",
            ),
            (self.has_steps, "this compiler cannot count steps, so a hang is told by time alone"),
            (
                self.has_pattern,
                "this compiler cannot fill local variables, so unset ones went unchecked (gcc 12 \
                 and clang 8 can)",
            ),
            (
                self.has_lines,
                "this compiler left no line numbers, so each finding is shown at the start of its \
                 function, and wasted memory went unchecked",
            ),
        ];
        lacks.into_iter().filter(|(has, _)| !has).map(|(_, note)| note.to_owned()).collect()
    }
}
