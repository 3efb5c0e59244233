//! The cases for `main`.

use std::sync::Arc;

use snake::Cell;
use snake::judge::Case;

use super::case::{Arguments, Call, CaseStep, FunctionCase};
use super::cases::Cases;
use super::command::{Command, Output, Source};
use super::edition::CourseEdition;
use super::function::Function;
use super::sample::{Sample, Samples};

impl Cases {
    /// The case in which `main` gets a board of the grader's own.
    pub fn graders_board(&self, board: &Case) -> FunctionCase {
        let sample = Sample::unchecked(&board.input, self.interface.edition);
        let feed = CaseStep::Feed { text: Arc::clone(&sample.state.text), is_piped: false };
        let call = call_main(Command::USUAL, Some(board.expected[..].into()));
        let steps = vec![feed, CaseStep::Call(call)];
        FunctionCase { sample: Some(sample), ..FunctionCase::new(Function::Main, steps) }
    }

    pub(super) fn run_without_a_board(&self) -> Vec<Vec<CaseStep>> {
        let board = Samples::of(self.interface.edition).default.after_a_tick();
        let mut calls = Vec::new();
        for output in [Output::Stdout, Output::File, Output::OldFile] {
            calls.push(call_main(Command { source: Source::Default, output }, board.clone()));
        }
        if self.interface.edition != CourseEdition::Sp22 {
            for output in [Output::File, Output::Stdout] {
                let call = call_main(Command { source: Source::MissingFile, output }, None);
                calls.push(Call { value: Some(255), ..call });
            }
        }
        calls.into_iter().map(|call| vec![CaseStep::Call(call)]).collect()
    }

    /// Runs `main` with `-i` and `-o`. A small board with fruit also goes through the standard streams.
    pub(super) fn run_on(&self, sample: &Sample) -> Vec<Vec<CaseStep>> {
        let mut sources = vec![Source::File];
        let mut outputs = vec![Output::File];
        if sample.scale.is_none() && sample.state.text.contains(&Cell::Fruit.glyph()) {
            outputs.push(Output::Stdout);
            if self.interface.has_stdin {
                sources.push(Source::Stdin);
            }
        }
        let mut step_lists = Vec::new();
        for source in sources {
            for &output in &outputs {
                step_lists.push(self.run(Command { source, output }, sample));
            }
        }
        step_lists
    }

    /// Runs `main` on one board in the ways that are easily forgotten.
    pub(super) fn run_unusually(&self) -> Vec<FunctionCase> {
        let sample = &Samples::of(self.interface.edition).small[1];
        let mut cases = Vec::new();
        for source in [Source::File, Source::Stdin] {
            for output in [Output::FileFirst, Output::OldFile] {
                if source == Source::File || self.interface.has_stdin {
                    cases.push(self.main_on(Command { source, output }, sample));
                }
            }
        }
        cases
    }

    pub fn main_on(&self, command: Command, sample: &Sample) -> FunctionCase {
        let steps = self.run(command, sample);
        FunctionCase { sample: Some(sample.clone()), ..FunctionCase::new(Function::Main, steps) }
    }

    /// The steps that run `main` on one board.
    fn run(&self, command: Command, sample: &Sample) -> Vec<CaseStep> {
        let mut call = call_main(command, sample.after_a_tick());
        call.about += &format!(", on {}", sample.about);
        vec![self.feed(&sample.state.text), CaseStep::Call(call)]
    }
}

/// The call of `main` that should write `text`.
fn call_main(command: Command, text: Option<Arc<[u8]>>) -> Call {
    let arguments = Arguments::Command(command);
    Call { arguments, value: Some(0), text, ..Call::new(Function::Main, command.to_string()) }
}
