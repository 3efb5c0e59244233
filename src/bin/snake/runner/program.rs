//! The program under test, and the ways of handing it a board.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Error, Result, ensure};
use snake::judge::compare::Comparison;
use snake::judge::{Case, Exit, Outcome, Problem, Stream, Verdict};

use super::capture::{both_ends, read_output};
use crate::os::child::{Ending, Launch, Limits};
use crate::os::executable::ensure_runnable;
use crate::os::platform;
use crate::os::signals::Interrupts;

const IN: &str = "{in}";
const OUT: &str = "{out}";
const MAX_STDERR_BYTES: u64 = 256 << 20;
/// What the course asks a program to exit with when its input does not exist.
const MISSING_INPUT_CODE: i32 = 255;

/// How a board gets in and out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// `-i IN -o OUT`
    Files,
    /// `-i IN`, and standard output.
    Stdout,
    /// `--stdin`, a pipe and standard output.
    Stdin,
}

impl Channel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Files => "files",
            Self::Stdout => "stdout",
            Self::Stdin => "stdin",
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
            Channel::Files => true,
            Channel::Stdout => !program.mentions(OUT),
            Channel::Stdin => !program.mentions(OUT) && !program.mentions(IN),
        };
        ensure!(
            channels.iter().all(fits),
            "{IN} and {OUT} choose the channel themselves, so drop --io"
        );
        Ok(program)
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.words[1..]
            .iter()
            .any(|word| word.to_str().is_some_and(|word| word.contains(placeholder)))
    }

    /// Runs the program on a copy of the input, in a folder that is removed afterwards.
    pub fn judge(
        &self,
        problem: &dyn Problem,
        case: &Case,
        source: Source,
        channel: Channel,
        interrupts: &Interrupts,
    ) -> Result<Outcome> {
        let folder = tempfile::Builder::new().prefix("snake-").tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        let [input, output, stderr] =
            ["in.snk", "out.snk", "stderr"].map(|name| folder.path().join(name));
        let (pipes_in, writes_file) = if self.mentions(IN) || self.mentions(OUT) {
            (!self.mentions(IN), self.mentions(OUT))
        } else {
            (channel == Channel::Stdin, channel == Channel::Files)
        };
        let stream = if writes_file { Stream::File } else { Stream::Stdout };
        if source == Source::Case {
            fs::write(&input, &case.input)
                .with_context(|| format!("cannot write {}", input.display()))?;
        }
        let output_cap = Comparison::most_worth_reading(case.expected.len());
        let launch = Launch {
            words: &self.command_line(source, channel, [&input, &output]),
            stdin: pipes_in.then_some(&case.input),
            stdout: (!writes_file).then_some(&output),
            stderr: &stderr,
            caps: &[(&output, output_cap), (&stderr, MAX_STDERR_BYTES)],
            limits: self.limits,
        };
        let start = Instant::now();
        let exit = match launch.run(interrupts)? {
            Ending::Exited(status) => platform::fatal_signal(status)
                .map_or(Exit::Code(status.code().unwrap_or_default()), Exit::Signal),
            Ending::TimedOut => Exit::TimedOut(self.limits.time),
            Ending::Flooded(0) => Exit::Flooded(stream, output_cap),
            Ending::Flooded(_) => Exit::Flooded(Stream::Stderr, MAX_STDERR_BYTES),
        };
        let time = start.elapsed();

        let verdict = match (&exit, source) {
            // Windows does not cut the course's `return -1` down to a byte.
            (Exit::Code(MISSING_INPUT_CODE | -1), Source::Missing) => Verdict::Passed,
            (Exit::Code(_), Source::Missing) => Verdict::WrongCode(MISSING_INPUT_CODE),
            (Exit::Code(0), _) => match read_output(&output, output_cap) {
                None => Verdict::NoFile,
                Some(actual) if actual.is_empty() => Verdict::Empty(stream),
                Some(actual) => compare(problem, case, &actual)?,
            },
            _ => Verdict::BadExit,
        };
        let stderr = both_ends(&stderr).unwrap_or_default();
        let mut outcome = Outcome { verdict, exit, stderr, time, note: None };
        outcome.note = match source {
            _ if outcome.passed() => None,
            Source::Default => {
                Some("with no -i, a program starts from the board that `snake new` prints".into())
            }
            Source::Case | Source::Missing => problem.note(case, &outcome),
        };
        Ok(outcome)
    }

    fn command_line(&self, source: Source, channel: Channel, files: [&Path; 2]) -> Vec<OsString> {
        let [input, output] = files;
        let mut words = self.words.clone();
        if self.mentions(IN) || self.mentions(OUT) {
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
            (Source::Default, _) => {}
            (_, Channel::Stdin) => words.push("--stdin".into()),
            (_, Channel::Files | Channel::Stdout) => words.extend(["-i".into(), input.into()]),
        }
        if channel == Channel::Files {
            words.extend(["-o".into(), output.into()]);
        }
        words
    }
}

/// The verdict on a run that ended well and wrote `output`.
pub fn compare(problem: &dyn Problem, case: &Case, output: &[u8]) -> Result<Verdict> {
    let mismatch = problem.compare(case, output).map_err(Error::from_boxed)?;
    Ok(mismatch.map_or(Verdict::Passed, Verdict::Wrong))
}
