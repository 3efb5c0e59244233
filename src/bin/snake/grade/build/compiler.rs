//! The C compiler, and which of the checks that we ask for it has.

use std::path::Path;

use anyhow::{Result, bail};

use crate::grade::workspace::Workspace;
use crate::os::signals::Interrupts;
use crate::view::diagnostic::Diagnostic;

/// The three checks left out report calls such as `memcpy(to, NULL, 0)`, which do no harm.
const SANITIZERS: &str =
    "-fsanitize=address,undefined -fno-sanitize=nonnull-attribute,vla-bound,pointer-overflow";
/// Lets the driver count steps.
const STEPS: &str = "-fsanitize-coverage=trace-pc";
/// Fills fresh variables, so that an unset one cannot be 0 by luck.
const PATTERN: &str = "-ftrivial-auto-var-init=pattern";
/// Older sanitizers crash at random in an executable that the system loads at a random address.
const FIXED_ADDRESS: &str = if cfg!(target_os = "linux") { "-fno-pie -no-pie" } else { "" };

const PROBE: &str = r#"#include <stdio.h>
const char *__asan_default_options(void) { return "detect_leaks=0"; }
int main(void) { return 0; }
"#;

#[derive(Clone, Debug)]
pub struct Compiler {
    command: Vec<String>,
    /// Whether it, and what it builds, run confined.
    pub is_confined: bool,
    has_sanitizers: bool,
    has_steps: bool,
    has_pattern: bool,
}

impl Compiler {
    /// `CC`, or else `cc`, tried on a program of ours so that its faults are not a student's.
    pub fn find(is_confined: bool, interrupts: &Interrupts) -> Result<Self> {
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
        let scratch = Workspace::new(None, is_confined, interrupts)?;
        scratch.write("probe/probe.c", PROBE.as_bytes())?;
        let succeeds =
            |words: &[String]| scratch.compile(words, "probe").is_ok_and(|run| run.code == Some(0));
        let compiles =
            |flags: &str| succeeds(&[&command[..], &words(flags), &words("-c probe.c")].concat());
        let runs = |flags: &str| {
            succeeds(
                &[&command[..], &words(&format!("{flags} {FIXED_ADDRESS} -o probe probe.c"))]
                    .concat(),
            ) && scratch.run(&words("./probe"), "probe").is_ok_and(|run| run.code == Some(0))
        };
        let has_sanitizers = runs(SANITIZERS);
        if !has_sanitizers && !runs("") {
            let help = "install gcc or clang, or name one in CC; if TMPDIR does not allow programs to run, set it to a folder that does; if the compiler keeps its files in an unusual place, try --unconfined";
            bail!(
                Diagnostic::error(format!("cannot build and run a C program with `{name}`"))
                    .help(help)
            );
        }
        let has_both = compiles(&format!("{STEPS} {PATTERN}"));
        let (has_steps, has_pattern) = (has_both || compiles(STEPS), has_both || compiles(PATTERN));
        Ok(Self { command, is_confined, has_sanitizers, has_steps, has_pattern })
    }

    /// A command line: the compiler, `flags` as they would be typed, and `rest` word by word.
    pub(super) fn line(&self, flags: &str, rest: &[&str]) -> Vec<String> {
        let rest = rest.iter().map(|&word| word.to_owned());
        self.command.iter().cloned().chain(words(flags)).chain(rest).collect()
    }

    /// For the student's code. `is_checked` adds the checks of memory.
    pub(super) fn student_flags(&self, is_checked: bool) -> String {
        let checks = [
            (self.has_sanitizers && is_checked, SANITIZERS),
            (self.has_steps, STEPS),
            (self.has_pattern, PATTERN),
        ];
        let checks =
            Vec::from_iter(checks.into_iter().filter(|check| check.0).map(|check| check.1));
        format!("-g -O0 -fno-omit-frame-pointer {FIXED_ADDRESS} {}", checks.join(" "))
    }

    pub(super) fn driver_flags(&self) -> String {
        let sanitized = if self.has_sanitizers { "-DSANITIZED" } else { "" };
        format!("-std=gnu99 -O0 -fno-omit-frame-pointer -fcommon {FIXED_ADDRESS} {sanitized}")
    }

    pub(super) fn link_flags(&self) -> String {
        format!("{FIXED_ADDRESS} {}", if self.has_sanitizers { SANITIZERS } else { "" })
    }

    /// What cannot be checked with this compiler.
    pub fn unchecked(&self) -> Vec<String> {
        let lacks = [
            (
                self.has_sanitizers,
                "AddressSanitizer and UBSan do not work with this compiler, so reads out of bounds, use after free, overflows of local arrays and undefined behaviour went unchecked",
            ),
            (self.has_steps, "this compiler cannot count steps, so a hang is told by time alone"),
            (
                self.has_pattern,
                "this compiler cannot fill local variables, so unset ones went unchecked (gcc 12 and clang 8 can)",
            ),
        ];
        lacks.into_iter().filter(|lack| !lack.0).map(|lack| lack.1.to_owned()).collect()
    }
}

fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}
