//! Telling the first wrong event of a tick, from the boards before and after it.

use super::compare::{Comparison, differences, glyph};
use super::finding::{Finding, Rule};
use super::prose::{quoted, spelled};
use crate::board::{Board, Cell, Error};
use crate::game::{Event, Game, Snake};
use crate::geometry::Position;

/// Explains a comparison of different boards, whose findings so far are about the files.
pub(super) fn explain(before: &Game, comparison: &Comparison) -> Result<Option<Finding>, Error> {
    let Comparison {
        expected, actual, ..
    } = comparison;
    let mut after = Game::new(before.board().try_clone()?)?;
    let boards = Boards {
        before,
        expected,
        actual,
    };
    let mut culprit: Option<Culprit> = None;
    let mut meals = 0;
    after.tick_with(|event| {
        meals += usize::from(matches!(event, Event::Ate { .. }));
        if culprit
            .as_ref()
            .is_none_or(|earlier| earlier.may_be_trampled_by(event))
            && let Some(later) = boards.check(event)
            && (culprit.is_none() || later.has_left_its_place())
        {
            culprit = Some(later);
        }
    });

    if let Some(at) = differences(after.board(), expected).next() {
        let is_right = differences(after.board(), actual).next().is_none();
        let aside = if is_right {
            "; the actual board is"
        } else {
            ""
        };
        let message =
            format!("the expected board is not what one tick makes of the input, at {at}{aside}");
        return Ok(Some(Finding::new(Rule::Reference, message).at(at)));
    }
    if comparison.rule() == Some(Rule::Shape) {
        // With the rows out of place, a cell's position says nothing about the snakes.
        return Ok(None);
    }
    let first = culprit.map(|culprit| boards.accuse(&culprit, &after));
    Ok(first
        .or_else(|| boards.check_untouched())
        .or_else(|| boards.check_fruit(meals)))
}

/// What the actual board shows a snake to have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    Moved,
    Grew,
    Died,
    Unchanged,
    /// None of those, or the right one drawn wrongly: this cell, for this part, is wrong.
    Misdrawn(Position, &'static str),
}

/// A snake whose event is not on the actual board.
struct Culprit {
    snake: Snake,
    event: Event,
    fate: Fate,
}

impl Culprit {
    fn has_left_its_place(&self) -> bool {
        match self.fate {
            Fate::Moved | Fate::Grew => true,
            Fate::Misdrawn(at, _) => at == self.snake.head,
            Fate::Died | Fate::Unchanged => false,
        }
    }

    /// Whether this snake may look wrong only because a later one ran over it.
    fn may_be_trampled_by(&self, later: Event) -> bool {
        let damaged = match self.fate {
            Fate::Misdrawn(at, _) => at,
            Fate::Unchanged => self.snake.head,
            Fate::Moved | Fate::Grew | Fate::Died => return false,
        };
        matches!(later, Event::Died { against: Some((at, _)), .. } if at == damaged)
    }
}

struct Boards<'a> {
    before: &'a Game,
    expected: &'a Board,
    actual: &'a Board,
}

impl Boards<'_> {
    fn is_wrong(&self, at: Position) -> bool {
        glyph(self.expected, at) != glyph(self.actual, at)
    }

    fn is_as_before(&self, at: Position) -> bool {
        glyph(self.before.board(), at) == glyph(self.actual, at)
    }

    /// Looks for a snake's event on the actual board.
    fn check(&self, event: Event) -> Option<Culprit> {
        let (number, due, written) = match event {
            Event::Moved {
                snake,
                from,
                to,
                vacated,
                tail,
            } => {
                let parts = [(to, "its head"), (tail, "its tail"), (from, "its neck")];
                let mut written = parts.to_vec();
                // What comes into the vacated cell later is the business of a later event.
                let is_left = self.expected.cell(vacated) == Some(Cell::Empty);
                if is_left && !matches!(self.actual.cell(vacated), Some(Cell::Fruit)) {
                    written.push((vacated, "the cell that its tail left"));
                }
                (snake, Fate::Moved, written)
            }
            Event::Ate { snake, from, to } => (
                snake,
                Fate::Grew,
                vec![(to, "its head"), (from, "its neck")],
            ),
            Event::Died { snake, at, .. } => (snake, Fate::Died, vec![(at, "its head")]),
            Event::FruitPlaced { .. } => return None,
        };
        let snake = self.before.snake(number)?;
        let kept_tail = (due != Fate::Moved).then_some((snake.tail, "its tail"));
        let (at, part) = written
            .into_iter()
            .chain(kept_tail)
            .find(|&(at, _)| self.is_wrong(at))?;
        let fate = self
            .fate(snake)
            .filter(|&fate| fate != due)
            .unwrap_or(Fate::Misdrawn(at, part));
        Some(Culprit { snake, event, fate })
    }

    fn fate(&self, snake: Snake) -> Option<Fate> {
        let toward = snake.direction?;
        let old_head = self.actual.cell(snake.head)?;
        let ahead = snake.head.step(toward);
        let head = self.actual.edition().head(toward);
        let has_new_head =
            ahead.is_some_and(|at| self.actual.cell(at) == Some(head) && !self.is_as_before(at));
        let has_new_neck =
            old_head != head && [Cell::Body(toward), Cell::Tail(toward)].contains(&old_head);
        let second = snake
            .tail
            .step(self.before.board().cell(snake.tail)?.direction()?)?;
        let has_new_tail = matches!(self.actual.cell(second), Some(Cell::Tail(_)));
        if old_head == Cell::DeadHead {
            Some(Fate::Died)
        } else if has_new_head || has_new_neck {
            // A head that ran onto its own tail may have been erased with it.
            let has_moved =
                has_new_tail || !self.is_as_before(snake.tail) && ahead == Some(snake.tail);
            if has_moved {
                Some(Fate::Moved)
            } else {
                self.is_as_before(snake.tail).then_some(Fate::Grew)
            }
        } else {
            (old_head == head && self.is_as_before(snake.tail)).then_some(Fate::Unchanged)
        }
    }

    fn accuse(&self, culprit: &Culprit, after: &Game) -> Finding {
        let Culprit { snake, event, fate } = *culprit;
        let (mut rule, duty) = self.duty(event, after);
        let deed = match (fate, event) {
            (Fate::Moved, Event::Ate { .. }) => "it moved without growing".to_owned(),
            (Fate::Moved, _) => "it moved".to_owned(),
            (Fate::Grew, Event::Died { .. }) => "it moved and grew".to_owned(),
            (Fate::Grew, _) => format!("it grew: its tail is still at {}", snake.tail),
            (Fate::Died, Event::Moved { to, .. } | Event::Ate { to, .. })
                if matches!(self.actual.cell(to), Some(Cell::Head(_) | Cell::Body(_)))
                    && !self.is_as_before(to) =>
            {
                rule = Rule::Order;
                "it died, and another snake has that cell".to_owned()
            }
            (Fate::Died, _) => "it died".to_owned(),
            (Fate::Unchanged, _) => {
                rule = Rule::EverySnake;
                "it is unchanged".to_owned()
            }
            (Fate::Misdrawn(at, part), _) => format!("at {at}, {part}, {}", self.mismatch(at)),
        };
        let at = if let Fate::Misdrawn(at, _) = fate {
            at
        } else {
            snake.head
        };
        Finding::new(
            rule,
            format!("snake {} should have {duty}, but {deed}", snake.number),
        )
        .at(at)
    }

    /// What a snake had to do and why, and the rule that says so.
    fn duty(&self, event: Event, after: &Game) -> (Rule, String) {
        let was = |at| self.before.board().cell(at);
        match event {
            Event::Moved { to, .. } => match owner(self.before, to) {
                Some(other) => (
                    Rule::Order,
                    format!(
                        "moved to {to}, which snake {other}'s tail had left earlier in the tick"
                    ),
                ),
                None => (Rule::Move, format!("moved to the empty cell {to}")),
            },
            Event::Ate { to, .. } if was(to) == Some(Cell::Fruit) => {
                (Rule::Eat, format!("eaten the fruit at {to}"))
            }
            Event::Ate { to, .. } => (
                Rule::FruitTiming,
                format!("eaten the new fruit that appears at {to} when an earlier snake eats"),
            ),
            Event::Died {
                snake,
                at,
                against: Some((ahead, cell)),
            } => {
                let has_just_come =
                    cell.is_snake() && was(ahead).is_some_and(|was| !was.is_snake());
                let holder = match owner(self.before, ahead).filter(|_| was(ahead) == Some(cell)) {
                    Some(holder) => Some(holder),
                    None => owner(after, ahead),
                };
                let obstacle = match (holder, cell.name().strip_prefix("a ")) {
                    (Some(holder), Some(part)) if holder == snake => format!("its own {part}"),
                    (Some(holder), Some(part)) => format!("snake {holder}'s {part}"),
                    _ => cell.name().to_owned(),
                };
                let (rule, aside) = match cell {
                    Cell::DeadHead => (Rule::DeadHead, ""),
                    Cell::Tail(_) => (Rule::SolidTail, ""),
                    _ if has_just_come => (Rule::Order, ", which got there first"),
                    _ => (Rule::Collision, ""),
                };
                (
                    rule,
                    format!("died at {at}, because the cell ahead holds {obstacle}{aside}"),
                )
            }
            Event::Died { at, .. } | Event::FruitPlaced { at } => (
                Rule::Collision,
                format!("died at {at}, because the board ends there"),
            ),
        }
    }

    fn mismatch(&self, at: Position) -> String {
        let show = |board| quoted(glyph(board, at).as_slice());
        format!(
            "there is {} where {} belongs",
            show(self.actual),
            show(self.expected)
        )
    }

    /// Once the snakes are right, any wrong cell is either about fruit or was not to be touched.
    fn check_untouched(&self) -> Option<Finding> {
        let is_about_fruit = |&at: &Position| {
            let is_open = |board: &Board| matches!(board.cell(at), Some(Cell::Empty | Cell::Fruit));
            is_open(self.expected)
                && is_open(self.actual)
                && self.before.board().cell(at) != Some(Cell::Fruit)
        };
        let at = differences(self.expected, self.actual).find(|at| !is_about_fruit(at))?;
        let message = format!(
            "every snake's ends are right, but at {at} {}",
            self.mismatch(at)
        );
        Some(Finding::new(Rule::Untouched, message).at(at))
    }

    fn check_fruit(&self, meals: usize) -> Option<Finding> {
        let only_in = |board: &'_ Board| {
            let mut fruits = differences(self.expected, self.actual)
                .filter(|&at| board.cell(at) == Some(Cell::Fruit));
            let first = fruits.next();
            (first, first.iter().len() + fruits.count())
        };
        let ((wanted, missing), (found, extra)) = (only_in(self.expected), only_in(self.actual));
        if let (Some(wanted), Some(found), true) = (wanted, found, missing == extra) {
            let message = format!(
                "the snakes are right, but a new fruit should be at {wanted} and is at {found}"
            );
            return Some(Finding::new(Rule::FruitPlace, message).at(wanted));
        }
        let due = match meals {
            0 => "no snake ate, so no new fruit is due".to_owned(),
            1 => "one snake ate, so one fruit is due".to_owned(),
            _ => format!("{0} snakes ate, so {0} fruits are due", spelled(meals)),
        };
        let placed = (meals + extra).saturating_sub(missing);
        let verb = if placed > 1 { "are" } else { "is" };
        let message = format!("{due}, and there {verb} {}", spelled(placed));
        Some(Finding::new(Rule::FruitCount, message).at(wanted.or(found)?))
    }
}

/// The number of the snake that has a cell at `position`.
fn owner(game: &Game, position: Position) -> Option<usize> {
    game.board().cell(position).filter(|cell| cell.is_snake())?;
    (0..game.snakes().len()).find(|&number| game.cells(number).any(|at| at == position))
}
