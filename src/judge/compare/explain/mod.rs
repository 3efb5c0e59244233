//! Telling the first wrong event of a tick, from the boards before and after it.

mod evidence;
mod wording;

use evidence::{Tick, WrongSnake};

use super::cells::differences;
use super::finding::{Finding, Rule};
use crate::board::{Board, Error};
use crate::game::{Event, Game};

/// The first way in which `actual` is not what one tick makes of `before`.
pub(super) fn explain(
    before: &Game,
    expected: &Board,
    actual: &Board,
    has_its_shape: bool,
) -> Result<Option<Finding>, Error> {
    let mut after = Game::new(before.board().try_clone()?)?;
    let boards = Tick { before, expected, actual };
    let mut wrong: Option<WrongSnake> = None;
    let mut meals = 0;
    after.tick_with(|event| {
        meals += usize::from(matches!(event, Event::Ate { .. }));
        if wrong.as_ref().is_none_or(|earlier| earlier.may_be_overwritten_by(event))
            && let Some(later) = boards.check(event)
            && (wrong.is_none() || later.has_left_its_place())
        {
            wrong = Some(later);
        }
    });

    if let Some(at) = differences(after.board(), expected).next() {
        let is_right = differences(after.board(), actual).next().is_none();
        let aside = if is_right { ", and the actual board is right" } else { "" };
        let message =
            format!("the expected board is not what one tick makes of the input, at {at}{aside}");
        return Ok(Some(Finding::new(Rule::Reference, message).at(at)));
    }
    if !has_its_shape {
        // With the rows out of place, a cell's position says nothing about the snakes.
        return Ok(None);
    }
    let first = wrong.map(|wrong| boards.describe(&wrong, &after));
    Ok(first.or_else(|| boards.check_untouched()).or_else(|| boards.check_fruit(meals)))
}
