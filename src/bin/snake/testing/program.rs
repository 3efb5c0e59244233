//! The program under test, and the ways of handing it a board.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use snake::judge::compare::Comparison;
use snake::judge::{Case, Problem};

use super::log::{both_ends, read_log, read_memory_error};
use super::outcome::{Exit, Outcome, Stream, Verdict};
use super::scratch::Scratch;
use crate::os::signals::Interrupts;
use crate::os::{bounded, platform};
use crate::process::child::{Ended, ProcessGroup};
use crate::process::executable::ensure_runnable;
use crate::process::reexec;

const IN: &str = "{in}";
const OUT: &str = "{out}";
const MAX_LOG_BYTES: u64 = 256 << 20;
/// What the course asks a program to exit with when its input does not exist.
const MISSING_INPUT_CODE: i32 = 255;

/// How a board gets in and out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// `-i IN -o OUT`
    Files,
    /// `-i IN`, and standard output.
    Stdout,
    /// `--stdin`, a pipe and standard output.
    Stdin,
    /// `--stdin -o OUT`, and a pipe.
    StdinFile,
    /// A pipe and standard output, with no arguments. Puzzles use this.
    Plain,
}

impl Channel {
    fn pipes_in(self) -> bool {
        !matches!(self, Self::Files | Self::Stdout)
    }

    fn writes_file(self) -> bool {
        matches!(self, Self::Files | Self::StdinFile)
    }
}

/// Where a program is told to find its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// In a file or on standard input, as the channel says.
    Case,
    /// Nowhere, so that it starts from the default board.
    Default,
    /// In a file that does not exist.
    Missing,
}

/// A command line, and limits that guard against its mistakes but not against malice.
#[derive(Clone, Debug)]
pub struct Program {
    words: Vec<OsString>,
    pub max_time: Duration,
    /// Bytes of address space.
    pub max_memory: Option<u64>,
}

impl Program {
    /// Checks that `words` can be run through each of `channels`.
    pub fn new(
        words: Vec<OsString>,
        channels: &[Channel],
        max_time: Duration,
        max_memory: Option<u64>,
    ) -> Result<Self> {
        ensure_runnable(words.first().context("no program to run")?)?;
        let program = Self { words, max_time, max_memory };
        let fits = |channel: &Channel| match channel {
            Channel::Files | Channel::Plain => true,
            Channel::Stdout => !program.mentions(OUT),
            Channel::Stdin => !program.has_placeholders(),
            Channel::StdinFile => !program.mentions(IN),
        };
        ensure!(
            channels.iter().all(fits),
            "{IN} and {OUT} choose the channel themselves, so drop --io"
        );
        Ok(program)
    }

    /// Whether the arguments hold `{in}` or `{out}`, which override the channel.
    pub fn has_placeholders(&self) -> bool {
        self.mentions(IN) || self.mentions(OUT)
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.words[1..]
            .iter()
            .any(|word| word.to_str().is_some_and(|word| word.contains(placeholder)))
    }

    /// Runs the program on a copy of the input, in a folder that is removed afterwards.
    pub fn run(
        &self,
        problem: &dyn Problem,
        case: &Case,
        source: Source,
        channel: Channel,
        limit: Duration,
        interrupts: &Interrupts,
    ) -> Result<Outcome> {
        let scratch = Scratch::new((source == Source::Case).then_some(&case.input));
        let scratch = scratch.context("cannot write in the temporary folder")?;
        let Scratch { output, stdout, stderr, .. } = &scratch;
        let (pipes_in, writes_file) = if self.has_placeholders() {
            (!self.mentions(IN), self.mentions(OUT))
        } else {
            (channel.pipes_in(), channel.writes_file())
        };
        let (stream, answer) =
            if writes_file { (Stream::File, output) } else { (Stream::Stdout, stdout) };
        let cap = Comparison::max_output_size(case.expected.len());
        let caps = [
            (&**answer, stream, cap),
            (stderr, Stream::Stderr, MAX_LOG_BYTES),
            (stdout, Stream::Stdout, cap.max(MAX_LOG_BYTES)),
        ];
        let arguments = self.arguments(source, channel, &scratch);
        let start = Instant::now();
        let mut group = self.spawn(&arguments, pipes_in, &scratch)?;
        group.feed(&case.input)?;
        let exit = wait(group, limit, &caps, interrupts)?;
        let time = start.elapsed();

        let mut verdict = match (&exit, source) {
            // Windows does not cut the course's `return -1` down to a byte.
            (Exit::Code(MISSING_INPUT_CODE | -1), Source::Missing) => Verdict::Passed,
            (Exit::Code(_), Source::Missing) => Verdict::WrongCode(MISSING_INPUT_CODE),
            (Exit::Code(0), _) => match bounded::read_file(answer, cap) {
                None => Verdict::NoFile,
                Some(actual) if actual.is_empty() => Verdict::Empty(stream),
                Some(actual) => compare(problem, case, &actual),
            },
            _ => Verdict::BadExit,
        };
        // A sanitizer's report counts whatever the exit code, but a wrong board is more useful.
        let keeps_verdict = matches!(verdict, Verdict::Wrong(_) | Verdict::BrokenCase(_))
            || matches!(exit, Exit::TimedOut(_) | Exit::Flooded(..));
        if !keeps_verdict && let Some(error) = read_memory_error(stderr) {
            verdict = Verdict::Memory(error);
        }
        let mut outcome = Outcome { exit, time, stderr: read_log(stderr), ..Outcome::of(verdict) };
        if writes_file || matches!(outcome.verdict, Verdict::BadExit) {
            outcome.stdout = read_log(stdout);
        }
        if problem.edition().is_none() {
            outcome.input = both_ends(Cursor::new(&case.input)).unwrap_or_default();
        }
        Ok(outcome)
    }

    fn spawn(&self, words: &[OsString], pipes_in: bool, files: &Scratch) -> Result<ProcessGroup> {
        let program = &self.words[0];
        let mut command = reexec::limited(program, self.max_memory)?;
        command.args(words).stdin(if pipes_in { Stdio::piped() } else { Stdio::null() });
        command.stdout(File::create(&files.stdout)?).stderr(File::create(&files.stderr)?);
        ProcessGroup::spawn(&mut command).with_context(|| {
            let is_script = fs::read(program).is_ok_and(|bytes| bytes.starts_with(b"#!"));
            let aside =
                if is_script { " (check its #! line, and that it has no CRLF)" } else { "" };
            format!("cannot run {}{aside}", program.display())
        })
    }

    fn arguments(&self, source: Source, channel: Channel, files: &Scratch) -> Vec<OsString> {
        let Scratch { input, output, .. } = files;
        let mut words = self.words[1..].to_vec();
        if self.has_placeholders() {
            for word in &mut words {
                if let Some(text) = word.to_str() {
                    *word = text
                        .replace(IN, &input.to_string_lossy())
                        .replace(OUT, &output.to_string_lossy())
                        .into();
                }
            }
            return words;
        }
        match (source, channel) {
            (Source::Default, _) | (_, Channel::Plain) => {}
            (_, Channel::Stdin | Channel::StdinFile) => words.push("--stdin".into()),
            (_, Channel::Files | Channel::Stdout) => words.extend(["-i".into(), input.into()]),
        }
        if channel.writes_file() {
            words.extend(["-o".into(), output.into()]);
        }
        words
    }
}

/// Stops the program at the time `limit`, or when a file in `caps` grows past its size.
fn wait(
    group: ProcessGroup,
    limit: Duration,
    caps: &[(&Path, Stream, u64)],
    interrupts: &Interrupts,
) -> Result<Exit> {
    let start = Instant::now();
    let reason_to_stop = || {
        for &(path, stream, cap) in caps {
            if path.metadata().is_ok_and(|metadata| metadata.len() > cap) {
                return Ok(Some(Exit::Flooded(stream, cap)));
            }
        }
        Ok((start.elapsed() > limit).then_some(Exit::TimedOut(limit)))
    };
    Ok(match group.wait(interrupts, reason_to_stop)? {
        Ended::ByItself(status) => match platform::fatal_signal(status) {
            Some(name) => Exit::Signal(name),
            None => Exit::Code(status.code().unwrap_or_default()),
        },
        Ended::Stopped(exit) => exit,
    })
}

/// The verdict on a run that exited with 0 and wrote `output`.
pub fn compare(problem: &dyn Problem, case: &Case, output: &[u8]) -> Verdict {
    match problem.compare(case, output) {
        Ok(None) => Verdict::Passed,
        Ok(Some(mismatch)) => Verdict::Wrong(mismatch),
        Err(error) => Verdict::BrokenCase(error.to_string()),
    }
}
