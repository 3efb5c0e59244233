//! How to run someone's program.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use snake::Edition;
use snake::judge::boards::Boards;
use snake::judge::{Problem, puzzles};
use snake::puzzle::od::Tail;

use super::choice::{Choices, TAILS, one_of, word_for};
use super::load::EditionArg;
use super::units::{parse_seconds, parse_size};
use crate::testing::provenance::{doubt, ensure_not_the_judge};
use crate::testing::{Channel, Judge, Program, Source};
use crate::view::escape::{shell_path, shell_word};
use crate::view::message;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// Valgrind copies at every `realloc`, so growing by one row at a time takes it half a minute on
/// a board of 100,000 rows.
const VALGRIND_TIMEOUT: Duration = Duration::from_secs(180);

/// Flags that are more likely misplaced than meant for the program.
const OUR_FLAGS: &str =
    "--bless --filter --gradescope --io --junit --puzzle --runs --save --timeout --wild";

pub const CHANNELS: Choices<&[Channel]> = &[
    ("files", &[Channel::Files]),
    ("stdout", &[Channel::Stdout]),
    ("stdin", &[Channel::Stdin]),
    ("stdin-file", &[Channel::StdinFile]),
    ("all", &[Channel::Files, Channel::Stdout, Channel::Stdin, Channel::StdinFile]),
];

fn parse_timeout(text: &str) -> Result<Duration, String> {
    let time = parse_seconds(text)?;
    if time.is_zero() { Err("no program finishes in 0 seconds".to_owned()) } else { Ok(time) }
}

#[derive(Debug, clap::Args)]
pub struct RunArgs {
    /// Judge a solution to a puzzle, which reads standard input and prints the answer
    #[arg(long, value_name = "NAME", conflicts_with_all = ["io", "edition"])]
    #[arg(value_parser = puzzles::NAMES)]
    puzzle: Option<String>,

    /// With --puzzle od, the cell that the tail is leaving [default: free]
    #[arg(long, value_name = "RULE", requires = "puzzle", value_parser = one_of(TAILS))]
    tail: Option<Tail>,

    /// How the program gets the board and gives it back [default: files]
    #[arg(long, value_name = "CHANNEL", value_parser = one_of(CHANNELS))]
    io: Option<&'static [Channel]>,

    /// Limit for a run [default: 10; 180 for valgrind]
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    pub timeout: Option<Duration>,

    /// Limit the program's address space, as in 512M
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,

    /// Runs at a time [default: one per processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    pub rules: EditionArg,
}

impl RunArgs {
    pub fn problem(&self, wild: bool) -> Result<Box<dyn Problem>> {
        let Some(name) = &self.puzzle else {
            return Ok(Box::new(Boards { edition: self.rules.edition, wild }));
        };
        puzzles::named(name, self.tail).with_context(|| format!("--puzzle {name} takes no --tail"))
    }

    pub fn channels(&self) -> &'static [Channel] {
        if self.puzzle.is_some() {
            return &[Channel::Plain];
        }
        match self.io {
            None => &[Channel::Files],
            Some(all) if all.len() > 1 && self.is_sp22() => &[Channel::Files, Channel::Stdout],
            Some(chosen) => chosen,
        }
    }

    /// Spring 2022 has no `--stdin`, and does not say what to do when a file is missing.
    pub fn is_sp22(&self) -> bool {
        self.rules.edition == Edition::Sp22
    }

    /// What `--io all` would have tried as well, unless the user chose the channel.
    pub fn untried_channels(&self, program: &Program) -> Option<String> {
        if self.io.is_some() || self.puzzle.is_some() || program.has_placeholders() {
            return None;
        }
        let untried = if self.is_sp22() {
            "standard output and the default board"
        } else {
            "standard output, --stdin, the default board and a missing file"
        };
        Some(format!("Only `-i IN -o OUT` was tried; `--io all` adds {untried}."))
    }

    /// Says so if a program that has failed follows the other edition, or may be for a puzzle.
    pub fn suggest_flags(&self, judge: &Judge<'_>) -> Result<()> {
        match judge.other_edition(self.channels()[0])? {
            Some(Edition::Sp22) => message::note(
                "the program follows the Spring 2022 edition; add `--edition sp22` before the `--`",
            ),
            Some(_) => {
                message::note("the program follows the current edition; drop `--edition sp22`")
            }
            None if self.puzzle.is_none() && judge.may_be_for_a_puzzle() => message::note(
                "no case gave a board; if the program solves LeetCode 353 or the OD puzzle, add \
                 `--puzzle leetcode` or `--puzzle od` before the `--`",
            ),
            None => {}
        }
        Ok(())
    }

    pub fn jobs(&self) -> NonZeroUsize {
        jobs_or_default(self.jobs)
    }

    pub fn program(&self, words: &[OsString]) -> Result<Program> {
        if let Some(flag) = words.iter().find(|&word| OUR_FLAGS.split(' ').any(|flag| word == flag))
        {
            let flag = flag.display();
            message::warning(format!(
                "{flag} is after `--`, so it goes to the program and not to the judge"
            ));
        }
        let mut words = words.to_vec();
        let is_valgrind = words.first().is_some_and(|word| Path::new(word).ends_with("valgrind"));
        if is_valgrind {
            // Without it a leak would pass. The user's own flags come later, and so they win.
            words.insert(1, "--leak-check=full".into());
        }
        let usual = if is_valgrind { VALGRIND_TIMEOUT } else { DEFAULT_TIMEOUT };
        let time = self.timeout.unwrap_or(usual);
        let program = Program::new(words.clone(), self.channels(), time, self.memory)?;
        ensure_not_the_judge(&words[usize::from(is_valgrind)..])?;
        if let Some(doubt) = doubt(&words) {
            message::warning(doubt);
        }
        Ok(program)
    }

    /// The end of a command line that runs `program` in the same way through `channel`.
    pub fn repeat(&self, source: Source, channel: Channel, program: &[OsString]) -> String {
        let io = match (source, channel) {
            (Source::Case, Channel::Files | Channel::Plain) => None,
            (Source::Case, _) => word_for(CHANNELS, &[channel]),
            (Source::Default | Source::Missing, _) => Some("all"),
        };
        let flags = [
            self.puzzle.as_ref().map(|name| format!("--puzzle {name}")),
            self.tail.and_then(|tail| word_for(TAILS, tail)).map(|rule| format!("--tail {rule}")),
            io.map(|io| format!("--io {io}")),
            self.timeout.map(|time| format!("--timeout {}", time.as_secs_f64())),
            self.memory.map(|bytes| format!("--memory {bytes}")),
            self.rules.flag(),
            (!program.is_empty()).then(|| "--".to_owned()),
        ];
        let words = flags.into_iter().flatten().chain(program.iter().map(|word| shell_word(word)));
        Vec::from_iter(words).join(" ")
    }
}

/// The value of `--jobs`, or else one job for each processor.
pub fn jobs_or_default(jobs: Option<NonZeroUsize>) -> NonZeroUsize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
}

/// The command that runs the cases with `name` in their names. `rest` is from [`RunArgs::repeat`].
pub fn test_command(dir: Option<&Path>, name: &str, rest: &str) -> String {
    let dir = dir.map(|dir| shell_path(dir) + " ").unwrap_or_default();
    let gap = if name.starts_with('-') { '=' } else { ' ' };
    format!("snake test {dir}--filter{gap}{} {rest}", shell_word(name.as_ref()))
        .trim_end()
        .to_owned()
}
