//! The steps that several functions' cases share, each with its right result.

use std::sync::Arc;

use crate::board::Board;
use crate::judge::functions::case::{Call, Step};
use crate::judge::functions::examine::Examiner;
use crate::judge::functions::function::Function;
use crate::judge::functions::sample::Sample;
use crate::judge::functions::state::Ending;

impl Examiner<'_> {
    pub(super) fn default_board(&self) -> Option<Sample> {
        let edition = self.project.interface.term.rules();
        Sample::new(Board::default_for(edition).as_bytes(), edition)
    }

    pub(in crate::judge::functions) fn create(&self) -> Step {
        let game = self.default_board().map(|sample| sample.state);
        Step::Call(Call { game, ..Call::new(Function::CreateDefault, "") })
    }

    pub(in crate::judge::functions) fn feed(&self, sample: &Sample) -> Step {
        Step::Feed {
            text: Arc::clone(&sample.state.text),
            is_piped: self.project.interface.has_stdin,
        }
    }

    pub(in crate::judge::functions) fn load(&self, sample: &Sample) -> Step {
        let is_piped = self.project.interface.has_stdin && sample.scale.is_none();
        let stream = if is_piped { ", from a stream that cannot seek" } else { "" };
        let game = Some(sample.state.without_snakes().into());
        Step::Call(Call { game, ..Call::new(Function::Load, sample.about.clone() + stream) })
    }

    pub(in crate::judge::functions) fn initialize(&self, sample: &Sample) -> Step {
        let call = Call::new(Function::Initialize, &sample.about);
        Step::Call(Call { value: Some(1), game: Some(Arc::clone(&sample.state)), ..call })
    }

    pub(in crate::judge::functions) fn print(&self, sample: &Sample, ending: Ending) -> Vec<Step> {
        let (text, game) = (Some(Arc::clone(&sample.state.text)), Some(Arc::clone(&sample.state)));
        let call = Call { text, game, ..Call::new(Function::Print, &sample.about) };
        vec![Step::Give(Arc::clone(&sample.state), ending), Step::Call(call)]
    }
}
