//! Finding the first wrong event of a tick, from the boards before and after it.

mod evidence;
mod wording;

pub(super) use evidence::TickBoards;
use evidence::{SnakeAction, WrongSnake};

use super::cells::{differences, glyph};
use super::finding::{BoardFinding, Rule};
use super::mistake::{MAX_MISSES, Mistake};
use crate::board::{Board, Cell, Error};
use crate::game::{Event, Game};

/// How many ticks are played to see whether a board is the input after several ticks.
const MAX_TICKS: usize = 10;

impl TickBoards<'_> {
    fn start(&self) -> Result<Game, Error> {
        Game::new(self.before.board().try_clone()?)
    }

    /// A finding if the expected board is not what one tick makes of the input.
    pub(super) fn check_expected(&self) -> Result<Option<BoardFinding>, Error> {
        let mut after = self.start()?;
        after.tick();
        let Some(at) = differences(after.board(), self.expected).next() else {
            return Ok(None);
        };
        let is_right = differences(after.board(), self.actual).next().is_none();
        drop(after);
        let mut message =
            format!("the expected board is not what one tick makes of the input, at {at}");
        let cause = self.other_tick(self.expected)?;
        if is_right {
            message += ", and the actual board is right";
        } else if let Some(what) = cause {
            message += &format!("; it {what}");
        }
        Ok(Some(BoardFinding::new(Rule::Reference, message).at(at)))
    }

    /// A finding if the actual board is not one tick of this input at all.
    pub(super) fn check_tick_count(&self) -> Result<Option<BoardFinding>, Error> {
        let what = self.other_tick(self.actual)?;
        Ok(what.map(|what| BoardFinding::new(Rule::OneTick, format!("the actual board {what}"))))
    }

    /// Describes `board` if it is the input unchanged, the input after several ticks, or a board
    /// with other walls.
    fn other_tick(&self, board: &Board) -> Result<Option<String>, Error> {
        let input = self.before.board();
        if differences(input, board).next().is_none() {
            return Ok(Some("is the input, unchanged".to_owned()));
        }
        let mut new_walls =
            differences(input, board).filter(|&at| board.cell(at) == Some(Cell::Wall));
        if new_walls.nth(1).is_some() {
            return Ok(Some(
                "has walls that the input lacks, so it may come from another".to_owned(),
            ));
        }
        // Fruit is left out, because it differs between one long run and several short ones.
        let bare = |board: &Board, at| glyph(board, at).filter(|glyph| !b" *".contains(glyph));
        let mut game = self.start()?.with_max_misses(MAX_MISSES);
        for ticks in 1..=MAX_TICKS {
            game.tick();
            let played = game.board();
            if differences(played, board).all(|at| bare(played, at) == bare(board, at)) {
                return Ok((ticks > 1).then(|| format!("is the input after {ticks} ticks")));
            }
        }
        Ok(None)
    }

    /// The first way in which the actual board is wrong. Each of `mistakes` gives that very board.
    pub(super) fn first_wrong_event(
        &self,
        mistakes: &[Mistake],
    ) -> Result<Option<BoardFinding>, Error> {
        let mut after = self.start()?;
        let mut wrong: Option<WrongSnake> = None;
        let mut passed_through = None;
        let mut meals = 0;
        after.tick_with(|event| {
            if let Event::Ate { .. } = event {
                meals += 1;
            }
            // Keep the first wrong snake, unless it may look wrong because a later one ran over it.
            if wrong.as_ref().is_none_or(|earlier| earlier.may_be_overwritten_by(event))
                && let Some(later) = self.check(event)
                && (wrong.is_none() || later.has_left_its_place())
            {
                wrong = Some(later);
            }
            // A known mistake shows which event went wrong first, even if later ones overwrote it.
            if let Event::Died { snake, against: Some((_, cell)), .. } = event
                && passed_through.is_none()
                && !mistakes.is_empty()
                && mistakes.iter().all(|mistake| mistake.passes_through(cell))
            {
                let action = SnakeAction::Moved;
                passed_through =
                    self.before.snake(snake).map(|snake| WrongSnake { snake, event, action });
            }
        });
        if let Some(first) = passed_through.or(wrong) {
            return Ok(Some(self.describe(&first, &after)));
        }
        Ok(self.check_dead().or_else(|| self.check_untouched()).or_else(|| self.check_fruit(meals)))
    }
}
