//! The program under test, and the ways of handing it a board.

use std::ffi::OsString;
use std::io::Cursor;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use snake::judge::compare::Comparison;
use snake::judge::{Case, Exit, Outcome, Problem, Stream, Verdict};

use super::capture::{both_ends, read_log, read_memory_error, read_output};
use super::scratch::Scratch;
use crate::os::child::{Ending, Launch, Limits};
use crate::os::executable::ensure_runnable;
use crate::os::platform;
use crate::os::signals::Interrupts;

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

    pub fn name(self) -> &'static str {
        match self {
            Self::Files => "files",
            Self::Stdout => "stdout",
            Self::Stdin => "stdin",
            Self::StdinFile => "stdin-file",
            Self::Plain => "plain",
        }
    }
}

/// Where a program is told to find its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Where the case's input is.
    Case,
    /// Nowhere, so that it starts from the default board.
    Default,
    /// In a file that does not exist.
    Missing,
}

#[derive(Clone, Debug)]
pub struct Program {
    words: Vec<OsString>,
    pub limits: Limits,
}

impl Program {
    /// Checks that `words` can be run through each of `channels`.
    pub fn new(words: Vec<OsString>, channels: &[Channel], limits: Limits) -> Result<Self> {
        ensure_runnable(words.first().context("no program to run")?)?;
        let program = Self { words, limits };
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

    /// Whether the arguments choose the channel themselves.
    pub fn has_placeholders(&self) -> bool {
        self.mentions(IN) || self.mentions(OUT)
    }

    /// The same program, stopped after `time` at the latest.
    pub fn within(&self, time: Duration) -> Self {
        let limits = Limits { time: time.min(self.limits.time), ..self.limits };
        Self { limits, ..self.clone() }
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
        interrupts: &Interrupts,
    ) -> Result<Outcome> {
        let scratch = Scratch::new((source == Source::Case).then_some(&case.input));
        let scratch = scratch.context("cannot write in the temporary folder")?;
        let Scratch { input, output, stdout, stderr, .. } = &scratch;
        let (pipes_in, writes_file) = match self.has_placeholders() {
            true => (!self.mentions(IN), self.mentions(OUT)),
            false => (channel.pipes_in(), channel.writes_file()),
        };
        let (stream, answer) =
            if writes_file { (Stream::File, output) } else { (Stream::Stdout, stdout) };
        let cap = Comparison::most_worth_reading(case.expected.len());
        let caps = [(&**answer, cap), (stderr, MAX_LOG_BYTES), (stdout, cap.max(MAX_LOG_BYTES))];
        let launch = Launch {
            words: &self.command_line(source, channel, [input, output]),
            stdin: pipes_in.then_some(&case.input),
            stdout: Some(stdout),
            stderr,
            caps: &caps,
            limits: self.limits,
        };
        let start = Instant::now();
        let exit = match launch.run(interrupts)? {
            Ending::Exited(status) => platform::fatal_signal(status)
                .map_or(Exit::Code(status.code().unwrap_or_default()), Exit::Signal),
            Ending::TimedOut => Exit::TimedOut(self.limits.time),
            Ending::Flooded(index) => {
                Exit::Flooded([stream, Stream::Stderr, Stream::Stdout][index], caps[index].1)
            }
        };
        let time = start.elapsed();

        let verdict = match (&exit, source) {
            // Windows does not cut the course's `return -1` down to a byte.
            (Exit::Code(MISSING_INPUT_CODE | -1), Source::Missing) => Verdict::Passed,
            (Exit::Code(_), Source::Missing) => Verdict::WrongCode(MISSING_INPUT_CODE),
            (Exit::Code(0), _) => match read_output(answer, cap) {
                None => Verdict::NoFile,
                Some(actual) if actual.is_empty() => Verdict::Empty(stream),
                Some(actual) => compare(problem, case, &actual),
            },
            _ => Verdict::BadExit,
        };
        // A wrong board tells more than a leak, and a report can come with any exit code.
        let verdict = match (verdict, &exit) {
            (verdict @ (Verdict::Wrong(_) | Verdict::BrokenCase(_)), _)
            | (verdict, Exit::TimedOut(_) | Exit::Flooded(..)) => verdict,
            (verdict, _) => read_memory_error(stderr).map_or(verdict, Verdict::Memory),
        };
        let mut outcome = Outcome { exit, time, stderr: read_log(stderr), ..Outcome::of(verdict) };
        if writes_file || matches!(outcome.verdict, Verdict::BadExit) {
            outcome.stdout = read_log(stdout);
        }
        if problem.edition().is_none() {
            outcome.input = both_ends(Cursor::new(&case.input)).unwrap_or_default();
        }
        Ok(outcome)
    }

    fn command_line(&self, source: Source, channel: Channel, files: [&Path; 2]) -> Vec<OsString> {
        let [input, output] = files;
        let mut words = self.words.clone();
        if self.has_placeholders() {
            for word in &mut words[1..] {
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

/// The verdict on a run that ended well and wrote `output`.
pub fn compare(problem: &dyn Problem, case: &Case, output: &[u8]) -> Verdict {
    match problem.compare(case, output) {
        Ok(mismatch) => mismatch.map_or(Verdict::Passed, Verdict::Wrong),
        Err(error) => Verdict::BrokenCase(error.to_string()),
    }
}
