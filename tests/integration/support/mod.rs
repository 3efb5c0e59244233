//! Running the command in a folder of its own, and what else several folders of tests use.

#[path = "../../stand_in/compile.rs"]
mod compile;
pub mod model;
#[cfg(unix)]
pub mod pty;

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub use compile::stand_in;

pub const SNAKE: &str = env!("CARGO_BIN_EXE_snake");

/// The same `cases` inputs in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(61), failure_persistence: None, ..Config::default() }
}

pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path in the folder of data that is not ours to ship.
///
/// That folder has the course's boards in `course/current` and `course/sp22`, and published cases
/// in `puzzles/od.jsonl` and `puzzles/leetcode.jsonl`.
pub fn outside_data(path: &str) -> PathBuf {
    let folder = std::env::var_os("SNAKE_TEST_DATA").expect("SNAKE_TEST_DATA should name a folder");
    // The command runs in another folder, so a relative path would not lead here.
    std::path::absolute(folder).unwrap().join(path)
}

/// An empty working directory that is removed afterwards.
pub struct Sandbox(TempDir);

/// What a finished command left.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the directory, sorted.
    pub fn names(&self) -> Vec<String> {
        self.names_in("")
    }

    /// The names in a `folder` of the directory, sorted.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `program`, set to run here whatever the caller's terminal is like.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("COLUMNS", "80").env("SNAKE", SNAKE);
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    pub fn snake(&self, args: &[&str]) -> Run {
        self.snake_with_input(args, "")
    }

    pub fn snake_with_input(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(self.command(SNAKE).args(args), input.as_ref())
    }

    /// Runs a shell script, in which `$SNAKE` is the command.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        Run::of(self.command("sh").args(["-c", script]), b"")
    }
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The command may rightly stop reading early.
            scope.spawn(move || stdin.write_all(input).ok());
            child.wait_with_output().unwrap()
        });
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Standard output, after checking the exit code.
    #[track_caller]
    pub fn exits(&self, code: i32) -> &str {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        &self.stdout
    }

    /// Checks for exit code 2, no output, and a message with each of these `parts`.
    #[track_caller]
    pub fn refuses(&self, parts: &[&str]) {
        assert_eq!(self.exits(2), "");
        assert_says(&self.stderr, parts);
    }
}

/// Checks that `text` has each of `parts`, wherever its lines were broken.
#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    let unwrap = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(unwrap(text).contains(&unwrap(part)), "{part:?} is not in:\n{text}");
    }
}

/// A board's text from rows joined by `|`.
pub fn board(rows: &str) -> String {
    rows.replace('|', "\n") + "\n"
}

impl Sandbox {
    /// Runs `snake ARGS -- STAND_IN` with `bug` planted in the stand-in.
    pub fn judge(&self, args: &[&str], bug: &str) -> Run {
        Run::of(self.command(SNAKE).args(args).args(["--", stand_in()]).env("BUG", bug), b"")
    }
}

impl Run {
    /// Standard output as JSON, after checking the exit code.
    #[track_caller]
    pub fn json(&self, code: i32) -> serde_json::Value {
        serde_json::from_str(self.exits(code)).unwrap()
    }
}

/// Hands out at most this many bytes at a time.
pub struct Trickle<'a>(pub &'a [u8], pub usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.1.min(buffer.len());
        self.0.read(&mut buffer[..count])
    }
}
