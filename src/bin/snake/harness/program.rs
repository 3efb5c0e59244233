//! The program under test, and the ways of handing it a board.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use snake::Edition;
use snake::judge::Comparison;

use super::leavings::{both_ends, read_output};
use super::verdict::{Judged, Verdict};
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

/// What a program is given.
#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    Board(&'a [u8]),
    /// Nothing, so that it starts from this default board.
    Default(&'a [u8]),
    /// The name of a file that does not exist.
    Missing,
}

#[derive(Clone, Debug)]
pub struct Program {
    words: Vec<OsString>,
    edition: Edition,
    pub limits: Limits,
}

impl Program {
    /// Checks that `words` can be run through each of `channels`.
    pub fn new(
        words: Vec<OsString>,
        channels: &[Channel],
        edition: Edition,
        limits: Limits,
    ) -> Result<Self> {
        ensure_runnable(words.first().context("no program to run")?)?;
        let program = Self { words, edition, limits };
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

    /// Runs the program on a copy of the board, in a folder that is removed afterwards.
    pub fn judge(
        &self,
        source: Source<'_>,
        expected: &[u8],
        channel: Channel,
        interrupts: &Interrupts,
    ) -> Result<Judged> {
        let folder = tempfile::Builder::new().prefix("snake-").tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        let [input, output, stderr] =
            ["in.snk", "out.snk", "stderr"].map(|name| folder.path().join(name));
        let (words, route) = self.command_line(source, channel, &input, &output);
        let board = match source {
            Source::Board(board) => {
                fs::write(&input, board)
                    .with_context(|| format!("cannot write {}", input.display()))?;
                board
            }
            Source::Default(board) => board,
            Source::Missing => &[],
        };
        let output_cap = Comparison::most_worth_reading(expected.len());
        let launch = Launch {
            words: &words,
            stdin: route.pipes_in.then_some(board),
            stdout: route.prints.then_some(&output),
            stderr: &stderr,
            caps: &[(&output, output_cap), (&stderr, MAX_STDERR_BYTES)],
            limits: self.limits,
        };
        let start = Instant::now();
        let ending = launch.run(interrupts)?;
        let time = start.elapsed();

        let verdict = match (ending, source) {
            (Ending::TimedOut, _) => Verdict::TimedOut(self.limits.time),
            (Ending::Flooded(index), _) => {
                let (stream, cap) =
                    (["output", "standard error"][index], launch.caps[index].1 >> 20);
                Verdict::WrongOutput(format!(
                    "it was stopped after more than {cap} MiB of {stream}"
                ))
            }
            (Ending::Exited(status), Source::Missing) => judge_refusal(status),
            (Ending::Exited(status), _) if !status.success() => Verdict::Crashed(describe(status)),
            (Ending::Exited(_), _) => match read_output(&output, output_cap) {
                None => Verdict::NoOutput("it did not create the output file"),
                Some(actual) if !actual.is_empty() => {
                    Verdict::of_output(board, expected, &actual, self.edition)?
                }
                Some(_) if route.prints => Verdict::NoOutput("it printed nothing"),
                Some(_) => Verdict::NoOutput("the output file is empty"),
            },
        };
        let note = match source {
            _ if verdict.is_pass() => None,
            Source::Default(_) => Some(
                "with no -i, a program starts from the board that `snake new` prints".to_owned(),
            ),
            Source::Board(_) | Source::Missing => verdict.likely_cause(board, expected),
        };
        Ok(Judged { note, verdict, stderr: both_ends(&stderr).unwrap_or_default(), time })
    }

    fn command_line(
        &self,
        source: Source<'_>,
        channel: Channel,
        input: &Path,
        output: &Path,
    ) -> (Vec<OsString>, Route) {
        let (names_in, names_out) = (self.mentions(IN), self.mentions(OUT));
        let mut words = self.words.clone();
        if names_in || names_out {
            for word in &mut words[1..] {
                if let Some(text) = word.to_str() {
                    *word = text
                        .replace(IN, &input.to_string_lossy())
                        .replace(OUT, &output.to_string_lossy())
                        .into();
                }
            }
            return (words, Route { pipes_in: !names_in, prints: !names_out });
        }
        match (source, channel) {
            (Source::Default(_), _) => {}
            (_, Channel::Stdin) => words.push("--stdin".into()),
            (_, Channel::Files | Channel::Stdout) => words.extend(["-i".into(), input.into()]),
        }
        if channel == Channel::Files {
            words.extend(["-o".into(), output.into()]);
        }
        (words, Route { pipes_in: channel == Channel::Stdin, prints: channel != Channel::Files })
    }
}

/// Which of the standard streams carry the board.
struct Route {
    pipes_in: bool,
    prints: bool,
}

fn describe(status: ExitStatus) -> String {
    let code = || format!("exit code {}", status.code().unwrap_or_default());
    platform::fatal_signal(status).map_or_else(code, |signal| format!("killed by {signal}"))
}

fn judge_refusal(status: ExitStatus) -> Verdict {
    match status.code() {
        // Windows does not cut the course's `return -1` down to a byte.
        Some(MISSING_INPUT_CODE | -1) => Verdict::Passed,
        Some(code) => Verdict::WrongOutput(format!(
            "exit code {code}, where a missing input file calls for {MISSING_INPUT_CODE}"
        )),
        None => Verdict::Crashed(describe(status)),
    }
}
