//! Deciding which runs a test consists of, and making each.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use snake::judge::{Case, as_the_course_reads, built_in_suite, lint};
use snake::{Board, Edition, Game, Loader};

use super::Args;
use crate::harness::{Channel, Folder, Judged, Pair, Program, Source, Verdict};
use crate::os::input::Input;
use crate::os::output::Output;
use crate::os::signals::Interrupts;
use crate::view::fault::explain_error;
use crate::view::judge::results::Entry;
use crate::view::message;

/// Where one test's boards come from.
#[derive(Clone)]
enum Subject {
    BuiltIn(Case),
    Files(Pair),
    DefaultBoard,
    MissingInput,
}

impl Subject {
    fn name(&self) -> &str {
        match self {
            Self::BuiltIn(case) => case.name,
            Self::Files(pair) => &pair.name,
            Self::DefaultBoard => "default-board",
            Self::MissingInput => "missing-input-exits-255",
        }
    }
}

pub struct Plan {
    runs: Vec<(Subject, Channel)>,
    /// `None` for our own engine.
    program: Option<Program>,
    edition: Edition,
    names_channels: bool,
    /// The inputs that cannot be run for want of a reference.
    pub unreferenced: Vec<String>,
}

impl Plan {
    pub fn new(args: &Args) -> Result<Self> {
        let edition = args.run.edition.get();
        let program =
            (!args.program.is_empty()).then(|| args.run.program(&args.program)).transpose()?;
        let is_wanted = |subject: &Subject| subject.name().contains(&args.filter);
        let mut subjects: Vec<_> = match &args.dir {
            Some(dir) => Folder(dir).pairs()?.into_iter().map(Subject::Files).collect(),
            None => built_in_suite(edition).into_iter().map(Subject::BuiltIn).collect(),
        };
        if subjects.is_empty() {
            message::warning("the folder has no NAME-in.snk or NAME-in.txt");
        }
        let had_subjects = !subjects.is_empty();
        subjects.retain(is_wanted);

        let mut unreferenced = Vec::new();
        let mut runs = Vec::new();
        let channels = if program.is_some() { args.run.channels() } else { &[Channel::Files] };
        for subject in subjects {
            if let Subject::Files(pair) = &subject {
                if args.bless && (args.force || !pair.reference.exists()) {
                    bless(pair, edition)?;
                } else if !pair.reference.exists() {
                    unreferenced.push(pair.input.display().to_string());
                    continue;
                }
            }
            runs.extend(channels.iter().map(|&channel| (subject.clone(), channel)));
        }
        let names_channels = program.is_some() && args.run.tries_everything();
        let has_cases = !runs.is_empty() || !args.filter.is_empty();
        if names_channels && has_cases {
            let extras =
                [Subject::DefaultBoard, Subject::MissingInput].into_iter().filter(is_wanted);
            runs.extend(extras.map(|subject| (subject, Channel::Files)));
        }
        if had_subjects && runs.is_empty() && unreferenced.is_empty() {
            message::warning(format!("no case has `{}` in its name", args.filter));
        }
        Ok(Self { runs, program, edition, names_channels, unreferenced })
    }

    pub fn len(&self) -> usize {
        self.runs.len()
    }

    /// Makes the run with this `index`. A case that cannot be read is an entry, not an error.
    pub fn run(&self, index: usize, width: usize, interrupts: &Interrupts) -> Result<Entry> {
        let (subject, channel) = &self.runs[index];
        let mut name = subject.name().to_owned();
        if self.names_channels && matches!(subject, Subject::BuiltIn(_) | Subject::Files(_)) {
            name = format!("{name} ({})", channel.name());
        }
        let (input, expected) = match self.boards(subject) {
            Ok(boards) => boards,
            Err(error) => return Ok(Entry::broken(name, &error)),
        };
        let mut judged = if let Some(program) = &self.program {
            let source = match subject {
                Subject::BuiltIn(_) | Subject::Files(_) => Source::Board(&input),
                Subject::DefaultBoard => Source::Default(&input),
                Subject::MissingInput => Source::Missing,
            };
            program.judge(source, &expected, *channel, interrupts)?
        } else {
            let start = Instant::now();
            let file = if let Subject::Files(pair) = subject {
                pair.input.to_string_lossy()
            } else {
                Cow::from(&name)
            };
            let actual = match tick(&input, self.edition, &file) {
                Ok(actual) => actual,
                Err(error) => return Ok(Entry::broken(name, &error)),
            };
            let verdict = Verdict::of_output(&input, &expected, actual.as_bytes(), self.edition)?;
            Judged { note: None, verdict, stderr: String::new(), time: start.elapsed() }
        };
        if !judged.verdict.is_pass()
            && self.program.is_some()
            && matches!(subject, Subject::Files(_))
            && let Some(breach) = breach_of_contract(&input, self.edition)
        {
            judged.note = Some(format!("the program may not be at fault: {breach}"));
            if let Verdict::WrongBoard(mismatch) = &mut judged.verdict {
                mismatch.comparison.suspects.clear();
            }
        }
        Ok(Entry::new(name, &judged, width))
    }

    /// A subject's input and expected output.
    fn boards(&self, subject: &Subject) -> Result<(Vec<u8>, Vec<u8>)> {
        Ok(match subject {
            Subject::BuiltIn(case) => {
                (case.input.as_bytes().into(), case.expected.as_bytes().into())
            }
            Subject::Files(pair) => {
                (read(&pair.input, self.edition)?, read(&pair.reference, self.edition)?)
            }
            Subject::DefaultBoard => {
                let input = Board::default_for(self.edition).as_bytes().to_vec();
                let expected = tick(&input, self.edition, "the default board")?;
                (input, expected.as_bytes().into())
            }
            Subject::MissingInput => Default::default(),
        })
    }
}

fn read(path: &Path, edition: Edition) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "{} is not a regular file", path.display());
    let mut bytes = Vec::new();
    Input::open(path)?
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(as_the_course_reads(&bytes, edition))
}

fn tick(input: &[u8], edition: Edition, file: &str) -> Result<Board> {
    let game = Loader::new().edition(edition).read(input).and_then(Game::new);
    let mut game = game.map_err(|error| explain_error(error, file))?;
    game.tick();
    Ok(game.into_board())
}

/// Why a program need not cope with `input`, if it need not.
fn breach_of_contract(input: &[u8], edition: Edition) -> Option<String> {
    let report = lint(&Loader::new().edition(edition), input).ok()?;
    let error = report.errors.first().map(|fault| fault.kind.to_string());
    let breach = error.or_else(|| Some(report.warnings.first()?.message.clone()))?;
    Some(format!("the input is outside the course's contract ({breach}); see `snake check`"))
}

fn bless(pair: &Pair, edition: Edition) -> Result<()> {
    let input = read(&pair.input, edition)?;
    let board = tick(&input, edition, &pair.input.to_string_lossy())?;
    Output::prepare(Some(&pair.reference))?.save_board(board)?;
    message::note(format!("wrote {}", pair.reference.display()));
    if let Some(breach) = breach_of_contract(&input, edition) {
        message::warning(format!("{}: {breach}", pair.name));
    }
    Ok(())
}
