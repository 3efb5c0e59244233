//! The command lines that `main` is given.

use std::fmt;

/// What an output file holds before a run that has to replace it. It is longer than a small board.
pub fn old_output() -> Vec<u8> {
    b"an old line\n".repeat(40)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command {
    pub source: Source,
    pub output: Output,
}

/// Where `main` gets its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Default,
    File,
    Stdin,
    MissingFile,
}

/// Where `main` puts its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Stdout,
    File,
    /// `-o` comes before the input, and the files have other names than usual.
    FileFirst,
    /// The file exists, and holds [`old_output`].
    OldFile,
}

impl Command {
    /// The way in which the course's own tests run the program.
    pub const USUAL: Self = Self { source: Source::File, output: Output::File };

    pub fn input_name(self) -> &'static str {
        match (self.source, self.output) {
            (Source::MissingFile, _) => "missing.snk",
            (_, Output::FileFirst) => "another-board-with-a-longer-name.txt",
            _ => "in.snk",
        }
    }

    pub fn output_name(self) -> Option<&'static str> {
        match self.output {
            Output::Stdout => None,
            Output::File | Output::OldFile => Some("out.snk"),
            Output::FileFirst => Some("another-result-with-a-longer-name.txt"),
        }
    }

    /// The command line, starting with the program.
    pub fn words(self) -> Vec<&'static str> {
        let input = match self.source {
            Source::Default => vec![],
            Source::File | Source::MissingFile => vec!["-i", self.input_name()],
            Source::Stdin => vec!["--stdin"],
        };
        let output = self.output_name().map_or(vec![], |name| vec!["-o", name]);
        if self.output == Output::FileFirst {
            [vec!["./snake"], output, input].concat()
        } else {
            [vec!["./snake"], input, output].concat()
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.words().join(" "))?;
        if self.output == Output::OldFile {
            write!(f, " when that output file exists already")?;
        }
        Ok(())
    }
}
