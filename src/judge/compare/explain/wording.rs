//! Sentences that say what should have happened, and what did.

use super::evidence::{SnakeAction, TickBoards, WrongSnake};
use crate::board::{Board, Cell};
use crate::game::{Event, Game};
use crate::geometry::Position;
use crate::judge::compare::cells::{differences, glyph};
use crate::judge::compare::finding::{BoardFinding, Rule};
use crate::text::quoted;

impl TickBoards<'_> {
    pub(super) fn describe(&self, wrong: &WrongSnake, after: &Game) -> BoardFinding {
        let WrongSnake { snake, event, action } = *wrong;
        let (mut rule, expected_action) = self.expected_action(event, after);
        let seen = match (action, event) {
            (SnakeAction::Moved, Event::Ate { .. }) => "it moved without growing".to_owned(),
            (SnakeAction::Moved, _) => "it moved".to_owned(),
            (SnakeAction::Grew, Event::Died { .. }) => "it moved and grew".to_owned(),
            (SnakeAction::Grew, _) => format!("it grew: its tail is still at {}", snake.tail),
            (SnakeAction::MovedTwice { tail_steps: 0 }, _) => "it grew by two cells".to_owned(),
            (SnakeAction::MovedTwice { tail_steps: 1 }, _) => {
                "its head moved twice, and its tail once".to_owned()
            }
            (SnakeAction::MovedTwice { .. }, _) => "it moved twice".to_owned(),
            (SnakeAction::Died, Event::Moved { to, .. } | Event::Ate { to, .. })
                if matches!(self.actual.cell(to), Some(Cell::Head(_) | Cell::Body(_)))
                    && !self.is_as_before(to) =>
            {
                rule = Rule::Order;
                "it died, and another snake has that cell".to_owned()
            }
            (SnakeAction::DiedAndShrank, Event::Died { .. }) => {
                rule = Rule::Collision;
                "its tail moved up as it died".to_owned()
            }
            (SnakeAction::Died | SnakeAction::DiedAndShrank, _) => "it died".to_owned(),
            (SnakeAction::Unchanged, _) => {
                rule = Rule::EverySnake;
                "it is unchanged".to_owned()
            }
            (SnakeAction::Misdrawn(at, part), _) => {
                format!("at {at}, {part}, {}", self.mismatch(at))
            }
        };
        let at = if let SnakeAction::Misdrawn(at, _) = action { at } else { snake.head };
        BoardFinding::new(
            rule,
            format!("snake {} should have {expected_action}, but {seen}", snake.number),
        )
        .at(at)
    }

    /// What a snake had to do and why, and the rule that says so.
    fn expected_action(&self, event: Event, after: &Game) -> (Rule, String) {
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
            Event::Died { snake, at, against: Some((ahead, cell)) } => {
                let has_just_come =
                    cell.is_snake() && was(ahead).is_some_and(|was| !was.is_snake());
                let owner = match owner(self.before, ahead) {
                    Some(number) if was(ahead) == Some(cell) => Some(number),
                    _ => owner(after, ahead),
                };
                let obstacle = match owner {
                    Some(owner) if owner == snake => format!("its own {}", part(cell)),
                    Some(owner) => format!("snake {owner}'s {}", part(cell)),
                    None => cell.name().to_owned(),
                };
                let (rule, aside) = match cell {
                    Cell::DeadHead => (Rule::DeadHead, ""),
                    Cell::Tail(_) => (Rule::SolidTail, ""),
                    _ if has_just_come => (Rule::Order, ", which got there first"),
                    _ => (Rule::Collision, ""),
                };
                (rule, format!("died at {at}, because the cell ahead holds {obstacle}{aside}"))
            }
            Event::Died { at, .. } | Event::FruitPlaced { at } => {
                (Rule::Collision, format!("died at {at}, because the board ends there"))
            }
        }
    }

    fn mismatch(&self, at: Position) -> String {
        let show = |board| quoted(glyph(board, at).as_slice());
        format!("there is {} where {} belongs", show(self.actual), show(self.expected))
    }

    /// Looks for a changed cell in a snake that was dead before the tick.
    pub(super) fn check_dead(&self) -> Option<BoardFinding> {
        let mut dead = self.before.snakes().filter(|snake| !snake.is_alive());
        dead.find_map(|snake| {
            let at = self.before.cells(snake.number).find(|&at| !self.is_as_before(at))?;
            let message = format!(
                "snake {} is dead and should have stayed as it was, but at {at} {}",
                snake.number,
                self.mismatch(at)
            );
            Some(BoardFinding::new(Rule::Untouched, message).at(at))
        })
    }

    /// Looks for a changed cell that is neither the end of a snake nor a new fruit.
    pub(super) fn check_untouched(&self) -> Option<BoardFinding> {
        let is_about_fruit = |&at: &Position| {
            let is_open = |board: &Board| matches!(board.cell(at), Some(Cell::Empty | Cell::Fruit));
            is_open(self.expected)
                && is_open(self.actual)
                && self.before.board().cell(at) != Some(Cell::Fruit)
        };
        let at = differences(self.expected, self.actual).find(|at| !is_about_fruit(at))?;
        let message = format!("every snake's ends are right, but at {at} {}", self.mismatch(at));
        Some(BoardFinding::new(Rule::Untouched, message).at(at))
    }

    pub(super) fn check_fruit(&self, meals: usize) -> Option<BoardFinding> {
        let only_in = |board: &'_ Board| {
            let mut fruits = differences(self.expected, self.actual)
                .filter(|&at| board.cell(at) == Some(Cell::Fruit));
            match fruits.next() {
                Some(first) => (Some(first), 1 + fruits.count()),
                None => (None, 0),
            }
        };
        let (wanted, missing) = only_in(self.expected);
        let (found, extra) = only_in(self.actual);
        if missing == extra
            && let (Some(wanted), Some(found)) = (wanted, found)
        {
            let message = format!(
                "the snakes are right, but a new fruit should be at {wanted} and is at {found}"
            );
            return Some(BoardFinding::new(Rule::FruitPlace, message).at(wanted));
        }
        let due = match meals {
            0 => "no snake ate, so no new fruit is due".to_owned(),
            1 => "one snake ate, so one fruit is due".to_owned(),
            _ => format!("{0} snakes ate, so {0} fruits are due", spelled(meals)),
        };
        let placed = (meals + extra).saturating_sub(missing);
        let verb = if placed > 1 { "are" } else { "is" };
        let message = format!("{due}, and there {verb} {}", spelled(placed));
        Some(BoardFinding::new(Rule::FruitCount, message).at(wanted.or(found)?))
    }
}

/// What a cell is called when it is a part of a snake, as in "its own tail".
fn part(cell: Cell) -> &'static str {
    match cell {
        Cell::Tail(_) => "tail",
        Cell::Head(_) => "head",
        Cell::DeadHead => "dead head",
        _ => "body",
    }
}

/// A small number as a word.
fn spelled(number: usize) -> String {
    let words = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(number).map_or_else(|| number.to_string(), |&word| word.to_owned())
}

/// The number of the snake that has a cell at `position`.
fn owner(game: &Game, position: Position) -> Option<usize> {
    if !game.board().cell(position)?.is_snake() {
        return None;
    }
    (0..game.snakes().len()).find(|&number| game.cells(number).any(|at| at == position))
}
