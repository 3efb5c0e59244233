//! The cases for `main`.

use std::sync::Arc;

use crate::board::Cell;
use crate::judge::functions::case::{Arguments, Call, Case, Input, Step};
use crate::judge::functions::examine::Examiner;
use crate::judge::functions::function::Function;
use crate::judge::functions::interface::Term;
use crate::judge::functions::sample::Sample;

impl Examiner<'_> {
    pub(super) fn cases_without_a_board(&self) -> Vec<Case> {
        let board = self.default_board().and_then(|sample| after_a_tick(&sample));
        let mut calls = vec![
            command(Input::Default, false, board.clone()),
            command(Input::Default, true, board),
        ];
        if self.project.interface.term != Term::Sp22 {
            calls.push(Call { value: Some(255), ..command(Input::Missing, true, None) });
        }
        calls.into_iter().map(|call| Case::new(Function::Main, vec![Step::Call(call)])).collect()
    }

    /// Every channel for a board with fruit, and files alone for the rest.
    pub(super) fn main_steps(&self, sample: &Sample) -> Vec<Vec<Step>> {
        let expected = after_a_tick(sample);
        let mut channels = vec![(Input::File, true)];
        if sample.state.text.contains(&Cell::Fruit.glyph()) {
            channels.push((Input::File, false));
            if self.project.interface.has_stdin {
                channels.extend([(Input::Stdin, false), (Input::Stdin, true)]);
            }
        }
        let steps = |(input, has_output)| {
            let mut call = command(input, has_output, expected.clone());
            call.about += &format!(", on {}", sample.about);
            vec![self.feed(sample), Step::Call(call)]
        };
        channels.into_iter().map(steps).collect()
    }
}

pub(in crate::judge::functions) fn command(
    input: Input,
    has_output: bool,
    text: Option<Arc<[u8]>>,
) -> Call {
    let from = match input {
        Input::Default => "",
        Input::File => " -i in.snk",
        Input::Stdin => " --stdin",
        Input::Missing => " -i missing.snk",
    };
    let about = format!("`./snake{from}{}`", if has_output { " -o out.snk" } else { "" });
    let arguments = Arguments::Command(input, has_output);
    Call { arguments, value: Some(0), text, ..Call::new(Function::Main, about) }
}

fn after_a_tick(sample: &Sample) -> Option<Arc<[u8]>> {
    let mut game = sample.game()?;
    game.tick();
    Some(game.board().as_bytes().into())
}
