//! The C compiler, which of our checks it has, and the driver that it has built.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::messages;
use crate::grade::driver;
use crate::grade::workspace::{BUILD, Finished, Workspace};
use crate::os::signals::Interrupts;
use crate::process::executable::locate;
use crate::view::diagnostic::Diagnostic;

/// The three checks left out report calls such as `memcpy(to, NULL, 0)`, which do no harm.
const SANITIZERS: &str =
    "-fsanitize=address,undefined -fno-sanitize=nonnull-attribute,vla-bound,pointer-overflow";
/// Lets the driver count steps.
const STEPS: &str = "-fsanitize-coverage=trace-pc";
/// Fills fresh variables, so that an unset one cannot be 0 by luck.
const PATTERN: &str = "-ftrivial-auto-var-init=pattern";
/// For all that goes into a library. No name of the student's is seen outside it.
const LIBRARY_CODE: &str = "-fPIC -fvisibility=hidden -fno-omit-frame-pointer";

const IS_LINUX: bool = cfg!(target_os = "linux");
/// Older sanitizers crash at random in an executable that the system loads at a random address.
const FIXED_ADDRESS: &str = if IS_LINUX { "-fno-pie -no-pie" } else { "" };
/// What the course's build lacks, and ours allows so that the functions can still be judged.
pub const RELAXED_LINK: &str = if IS_LINUX { "-lm -Wl,-z,muldefs" } else { "-lm" };
pub const LIBRARY_LINK: &str =
    if IS_LINUX { "-shared" } else { "-shared -undefined dynamic_lookup" };

pub struct Compiler<'a> {
    command: Vec<String>,
    /// Whether it, and what it builds, run confined.
    pub is_confined: bool,
    /// Holds the driver and the shim, which are the same for every project.
    home: Workspace<'a>,
    has_sanitizers: bool,
    has_steps: bool,
    has_pattern: bool,
}

impl<'a> Compiler<'a> {
    /// `CC`, or else `cc`. It builds and runs the driver first, so that its own faults are never
    /// taken for a student's.
    pub fn find(is_confined: bool, interrupts: &'a Interrupts) -> Result<Self> {
        if cfg!(windows) {
            bail!(
                Diagnostic::error("grade needs Linux or macOS").help("on Windows, run it in WSL")
            );
        }
        let name =
            std::env::var("CC").ok().filter(|name| !name.trim().is_empty()).unwrap_or("cc".into());
        let mut command =
            if Path::new(&name).is_file() { vec![name.clone()] } else { words(&name) };
        if command[0].contains('/') {
            command[0] = std::path::absolute(&command[0])?.to_string_lossy().into_owned();
        }
        if locate(command[0].as_ref()).is_none() {
            let error = Diagnostic::error(format!("cannot find the C compiler `{name}`"));
            bail!(error.help("install gcc or clang, or name one in CC"));
        }
        let home = Workspace::new(None, is_confined, interrupts)?;
        for (name, text) in driver::FILES {
            home.write(format!("{BUILD}/{name}"), text.as_bytes())?;
        }
        home.write(format!("{BUILD}/probe.c"), b"int probe(void) { return 0; }\n")?;
        let [has_sanitizers, has_steps, has_pattern] = [false; 3];
        let mut found = Self { command, is_confined, home, has_sanitizers, has_steps, has_pattern };
        found.try_out().map_err(|error| {
            let help = "name gcc or clang in CC. If TMPDIR does not allow programs to run, set it to \
                        a folder that does. If the compiler keeps its files in an unusual place, \
                        try --unconfined";
            let title = format!("cannot build and run a C program with `{name}`: {error:#}");
            let is_machines = messages::lack_of_resources(&title).is_some() || title.contains("ulimit");
            if is_machines { Diagnostic::error(title) } else { Diagnostic::error(title).help(help) }
        })?;
        Ok(found)
    }

    fn try_out(&mut self) -> Result<()> {
        let shim = format!("-std=gnu99 -O1 -fno-builtin -fno-lto {LIBRARY_CODE} -c shim.c");
        self.run(&self.home, &shim, &[])?.ensure_worked()?;
        self.has_sanitizers = self.build_driver()?;
        let has_both = self.accepts(&format!("{STEPS} {PATTERN}"))?;
        self.has_steps = has_both || self.accepts(STEPS)?;
        self.has_pattern = has_both || self.accepts(PATTERN)?;
        Ok(())
    }

    fn accepts(&self, flags: &str) -> Result<bool> {
        Ok(self.run(&self.home, flags, &["-c", "probe.c"])?.has_worked())
    }

    /// Builds the driver with the sanitizers if they work, and returns whether they do.
    fn build_driver(&self) -> Result<bool> {
        let attempt = |define: &str, sanitizers: &str| {
            let compile = format!("-std=gnu99 -O0 -fno-omit-frame-pointer {define} -c driver.c");
            let link = format!("{sanitizers} -rdynamic driver.o -o driver -ldl");
            for flags in [compile, link] {
                let finished = self.run(&self.home, &format!("{FIXED_ADDRESS} {flags}"), &[])?;
                if !finished.has_worked() {
                    return Ok(finished);
                }
            }
            self.home.run(&words("./driver"), BUILD)
        };
        let has_sanitizers = attempt("-DSANITIZED", SANITIZERS)?.has_worked();
        if !has_sanitizers {
            attempt("", "")?.ensure_worked()?;
        }
        Ok(has_sanitizers)
    }

    pub fn driver(&self) -> PathBuf {
        self.home.path(BUILD).join("driver")
    }

    /// The object file that goes into each library.
    pub fn shim(&self) -> Result<Vec<u8>> {
        Ok(std::fs::read(self.home.path(BUILD).join("shim.o"))?)
    }

    /// Runs the compiler with `flags` as they would be typed, and `rest` word by word. It is an
    /// error if the machine keeps it from working.
    pub fn run(&self, workspace: &Workspace<'_>, flags: &str, rest: &[&str]) -> Result<Finished> {
        let rest = rest.iter().map(|&word| word.to_owned());
        let line = Vec::from_iter(self.command.iter().cloned().chain(words(flags)).chain(rest));
        let finished = workspace.compile(&line, BUILD)?;
        let lack = messages::lack_of_resources(&finished.log).filter(|_| !finished.has_worked());
        ensure!(lack.is_none(), "the compiler cannot work: {}", lack.unwrap_or_default());
        Ok(finished)
    }

    /// The flags for the student's code in a library. `is_sanitized` adds the checks of memory.
    pub fn checked_flags(&self, is_sanitized: bool) -> String {
        let checks = [
            (self.has_sanitizers && is_sanitized, SANITIZERS),
            (self.has_steps, STEPS),
            (self.has_pattern, PATTERN),
        ];
        let checks = Vec::from_iter(checks.iter().filter_map(|&(has, flag)| has.then_some(flag)));
        // clang would send these three past the shim, which counts their work as steps.
        let calls = "-fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset";
        format!("-g -O0 {LIBRARY_CODE} {calls} {}", checks.join(" "))
    }

    /// What cannot be checked with this compiler.
    pub fn unchecked(&self) -> Vec<String> {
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
        ];
        lacks.into_iter().filter(|(has, _)| !has).map(|(_, note)| note.to_owned()).collect()
    }
}

fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}
