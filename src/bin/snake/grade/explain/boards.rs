//! Comparing a wrong board with the right one, and naming the rule that it breaks.

use std::sync::Arc;

use snake::judge::compare::{Comparison, Rule};
use snake::{Game, Loader};

use super::scene::Scene;
use crate::grade::bug::Symptom;
use crate::grade::course::{Function, Samples, Source};

/// The board that the failing call started from.
pub fn given<'a>(scene: &Scene<'a>) -> Option<&'a Arc<[u8]>> {
    let case = scene.case.filter(|case| case.function != Function::ReadLine)?;
    if case.command().is_some_and(|command| command.source == Source::Default) {
        return Some(&Samples::of(scene.project.interface.edition).default.state.text);
    }
    case.board_before(scene.bug.step).filter(|_| case.function != Function::CreateDefault)
}

/// `before` is the board that the function was given.
pub fn compare(scene: &Scene<'_>, before: Option<&[u8]>) -> Option<Comparison> {
    let (call, actual) = (scene.call()?, scene.bug.wrong_board.as_deref()?);
    let is_printed = matches!(scene.symptom(), Symptom::WrongText { .. });
    let expected = if is_printed { call.text.as_ref()? } else { &call.game.as_ref()?.text };
    let is_a_tick = matches!(call.function, Function::Update | Function::Main);
    let edition = scene.project.interface.edition.boards().edition;
    let load = |text: &[u8]| Loader::new().edition(edition).read(text);
    let compare = || load(expected).and_then(|board| Comparison::new(board, actual)).ok();

    if is_a_tick && let Some(Ok(game)) = before.map(|text| load(text).and_then(Game::new)) {
        let mut comparison = compare()?;
        // After the first tick, the board alone tells neither the snakes' order nor the seed, so
        // the explanation may doubt our own expected board.
        if comparison.explain(&game).is_ok()
            && comparison.findings.iter().all(|found| found.rule != Rule::Reference)
        {
            // A function that has a mistake would have failed on every board that shows it.
            let passed = Vec::from_iter(scene.passed.iter().filter_map(|sample| sample.game()));
            comparison.mistakes.retain(|mistake| !passed.iter().any(|game| mistake.shows_in(game)));
            return Some(comparison);
        }
    }
    // The comparison's own words are about a tick and its output.
    let mut comparison = compare()?;
    comparison.findings.retain(|found| is_printed && (is_a_tick || found.rule == Rule::Layout));
    Some(comparison)
}
