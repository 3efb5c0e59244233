//! How to run someone's program.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use super::EditionArg;
use super::units::{parse_seconds, parse_size};
use crate::os::child::Limits;
use crate::runner::{Channel, Program};
use crate::view::escape::shell_word;
use crate::view::message;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// Valgrind copies at every `realloc`, so growing by one row at a time takes it half a minute on
/// a board of 100,000 rows.
const VALGRIND_TIMEOUT: Duration = Duration::from_secs(180);

/// Flags that are more likely misplaced than meant for the program.
const OUR_FLAGS: &str = "--bless --filter --gradescope --io --junit --runs --save --timeout --wild";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Io {
    #[default]
    Files,
    Stdout,
    Stdin,
    All,
}

fn parse_timeout(text: &str) -> Result<Duration, String> {
    let time = Some(parse_seconds(text)?).filter(|time| !time.is_zero());
    time.ok_or_else(|| "no program finishes in 0 seconds".to_owned())
}

#[derive(Debug, clap::Args)]
pub struct RunArgs {
    /// How the program gets the board and gives it back
    #[arg(long, value_enum, default_value_t, value_name = "CHANNEL")]
    io: Io,

    /// Stop a run after this long [default: 10, or 180 for valgrind]
    #[arg(long, value_name = "SECONDS", value_parser = parse_timeout)]
    timeout: Option<Duration>,

    /// Limit the program's address space, as in 512M
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory: Option<u64>,

    /// How many runs at a time [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    pub edition: EditionArg,
}

impl RunArgs {
    pub fn channels(&self) -> &'static [Channel] {
        match self.io {
            Io::Files => &[Channel::Files],
            Io::Stdout => &[Channel::Stdout],
            Io::Stdin => &[Channel::Stdin],
            Io::All => &[Channel::Files, Channel::Stdout, Channel::Stdin],
        }
    }

    pub fn jobs(&self) -> NonZeroUsize {
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    pub fn program(&self, words: &[OsString]) -> Result<Program> {
        if let Some(flag) = words.iter().find(|&word| OUR_FLAGS.split(' ').any(|flag| word == flag))
        {
            let flag = flag.display();
            message::warning(format!(
                "{flag} is after `--`, so it goes to the program and not to the judge"
            ));
        }
        let is_valgrind = words.first().is_some_and(|word| Path::new(word).ends_with("valgrind"));
        let usual = if is_valgrind { VALGRIND_TIMEOUT } else { DEFAULT_TIMEOUT };
        let limits = Limits { time: self.timeout.unwrap_or(usual), memory: self.memory };
        Program::new(words.to_vec(), self.channels(), limits)
    }

    /// The end of a command line that runs `program` in the same way through `channel`.
    pub fn repeat(&self, channel: Channel, program: &[OsString]) -> String {
        let flags = [
            (channel != Channel::Files).then(|| format!("--io {}", channel.name())),
            self.timeout.map(|time| format!("--timeout {}", time.as_secs_f64())),
            self.memory.map(|bytes| format!("--memory {bytes}")),
            self.edition.flag(),
            Some("--".to_owned()),
        ];
        let words = flags.into_iter().flatten().chain(program.iter().map(|word| shell_word(word)));
        Vec::from_iter(words).join(" ")
    }
}
