//! The helpers' answers, from our glyph table: right ones, and wrong ones for a test to catch.

use snake::{Cell, Direction};

use super::edition::CourseEdition;
use super::function::Helper;

/// An answer for each character that has one. A truth is 0 or 1, and a step is -1, 0 or 1.
pub type Answers = Vec<(u8, i64)>;

/// A helper's right answers. Those for the glyphs that its contract lists come first, because they
/// make the best examples. With `is_y_mirrored`, going up adds one.
pub(super) fn table(helper: Helper, edition: CourseEdition, is_y_mirrored: bool) -> Answers {
    let down = if is_y_mirrored { -1 } else { 1 };
    let answer = |glyph: u8| {
        let cell = Cell::from_glyph(glyph);
        let answer = match (helper, cell, cell.and_then(Cell::direction)) {
            (_, Some(Cell::Head(_)), _) if edition == CourseEdition::Sp22 => return None,
            (Helper::IsTail, ..) => matches!(cell, Some(Cell::Tail(_))).into(),
            (Helper::IsHead, ..) => matches!(cell, Some(Cell::Head(_) | Cell::DeadHead)).into(),
            (Helper::IsSnake, ..) => cell.is_some_and(Cell::is_snake).into(),
            (Helper::BodyToTail, Some(Cell::Body(way)), _) => Cell::Tail(way).glyph().into(),
            (Helper::HeadToBody, Some(Cell::Head(way)), _) => Cell::Body(way).glyph().into(),
            (Helper::BodyToTail | Helper::HeadToBody, ..) => return None,
            (Helper::NextRow, _, Some(Direction::Down)) => down,
            (Helper::NextRow, _, Some(Direction::Up)) => -down,
            (Helper::NextColumn, _, Some(Direction::Right)) => 1,
            (Helper::NextColumn, _, Some(Direction::Left)) => -1,
            (Helper::NextRow | Helper::NextColumn, ..) => 0,
        };
        Some((glyph, answer))
    };
    let mut table = Answers::from_iter((b' '..=b'~').chain([b'\n']).filter_map(answer));
    table.sort_by_key(|&(glyph, answer)| (answer == 0, Cell::from_glyph(glyph).is_none()));
    table
}

/// The wrong helpers that a test must catch: one for each glyph that the contract lists, and one
/// for all other characters. Each is given as the answers that differ from `right`, and in words.
pub(super) fn mistakes(helper: Helper, right: &Answers) -> Vec<(Answers, String)> {
    let (listed, rest): (Answers, Answers) = right.iter().partition(|&&(_, answer)| answer != 0);
    let wrong_for = |(index, &(glyph, _)): (usize, &(u8, i64))| {
        let (answer, does) = match helper {
            Helper::IsTail | Helper::IsHead | Helper::IsSnake => (0, "is false"),
            Helper::NextRow | Helper::NextColumn => (0, "does not move"),
            _ => (listed[(index + 1) % listed.len()].1, "gives the wrong character"),
        };
        (vec![(glyph, answer)], format!("{does} for {}", literal(glyph)))
    };
    let mut mistakes = Vec::from_iter(listed.iter().enumerate().map(wrong_for));
    if !rest.is_empty() {
        let does = match helper {
            Helper::NextRow | Helper::NextColumn => "moves for every character",
            _ => "is true for every character",
        };
        mistakes.push((rest.iter().map(|&(glyph, _)| (glyph, 1)).collect(), does.to_owned()));
    }
    mistakes
}

/// A character as it is written in C.
pub fn literal(character: u8) -> String {
    if character == 0 { "'\\0'".to_owned() } else { format!("'{}'", character.escape_ascii()) }
}
