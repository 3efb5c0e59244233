//! The built-in test suite: the pairs under `boards/`, and large ones made to measure.

use std::borrow::Cow;

use crate::board::{Board, Edition};
use crate::text::UTF8_BOM;

/// A board and what one tick makes of it.
#[derive(Clone, Debug)]
pub struct Case {
    /// Names the rule that it tests.
    pub name: &'static str,
    /// The board.
    pub input: Cow<'static, str>,
    /// The board after one tick.
    pub expected: Cow<'static, str>,
}

macro_rules! stored {
    ($folder:literal: $($name:literal,)*) => {
        &[$(Case {
            name: $name,
            input: Cow::Borrowed(include_str!(concat!($folder, $name, "-in.snk"))),
            expected: Cow::Borrowed(include_str!(concat!($folder, $name, "-ref.snk"))),
        },)*]
    };
}

/// From the simplest rule up, so that the first failure is the one to mend first.
const CURRENT: &[Case] = stored! { "../../boards/":
    "move-right",
    "move-each-way",
    "head-turns",
    "tail-follows-a-bend",
    "coiled-snake",
    "no-snakes",
    "wall-kills",
    "inner-wall-kills",
    "own-body-kills",
    "own-tail-kills",
    "other-body-kills",
    "later-tail-kills",
    "earlier-tail-makes-room",
    "dead-head-kills",
    "heads-meet",
    "first-snake-takes-the-cell",
    "order-is-by-row-then-column",
    "order-is-by-tail-not-head",
    "snake-behind-an-inner-wall",
    "eating-grows",
    "fruit-nearby-stays",
    "fruit-needs-an-empty-cell",
    "each-meal-places-a-fruit",
    "new-fruit-can-be-eaten-at-once",
    "fruit-comes-before-the-next-move",
    "generator-keeps-its-state",
    "fruit-row-is-drawn-first",
    "ragged-rows-keep-their-lengths",
    "fruit-uses-its-own-rows-length",
};

const SP22: &[Case] = stored! { "../../boards/sp22/":
    "move-right",
    "two-cell-snake",
    "tail-follows-a-bend",
    "wall-kills",
    "later-tail-kills",
    "first-snake-takes-the-cell",
    "fruit-column-is-drawn-first",
    "each-meal-places-a-fruit",
};

/// The course's longest row, and its most rows.
const LONG: usize = 100_000;

/// The cases for `edition`, all inside the course's contract.
pub fn built_in_suite(edition: Edition) -> Vec<Case> {
    match edition {
        Edition::Current => [CURRENT, &[many_snakes(), wide(), tall(), wide_and_tall()]].concat(),
        Edition::Sp22 => SP22.to_vec(),
    }
}

/// A case whose two boards are `draw(false)` and `draw(true)`, so that the engine has no say.
fn drawn(name: &'static str, draw: impl Fn(bool) -> String) -> Case {
    Case { name, input: draw(false).into(), expected: draw(true).into() }
}

fn wall(length: usize) -> String {
    "#".repeat(length) + "\n"
}

fn many_snakes() -> Case {
    drawn("thousands-of-snakes", |moved| {
        let row = format!("#{}#\n", if moved { " d>D" } else { "d>D " }.repeat(15));
        wall(62) + &row.repeat(140) + &wall(62)
    })
}

fn wide() -> Case {
    drawn("rows-of-100000-columns", |moved| {
        let (behind, ahead) = if moved { (" ", "") } else { ("", " ") };
        format!("{0}#{ahead}A{1}a{behind}#\n{0}", wall(LONG), "<".repeat(LONG - 5))
    })
}

fn tall() -> Case {
    /// With 100,000 rows of 5, the generator's first attempt is (83735, 1).
    const FRUIT_ROW: usize = 83_735;
    drawn("board-of-100000-rows", |moved| {
        let mut rows = vec!["# v #\n"; LONG];
        rows[..2].copy_from_slice(&["#####\n", "# s #\n"]);
        rows[LONG - 3..].copy_from_slice(&["# S #\n", "# * #\n", "#####\n"]);
        if moved {
            rows[LONG - 3..LONG - 1].copy_from_slice(&["# v #\n", "# S #\n"]);
            rows[FRUIT_ROW] = "#*v #\n";
        }
        rows.concat()
    })
}

fn wide_and_tall() -> Case {
    drawn("ragged-100000-by-100000", |moved| {
        let (top, end) = if moved { ("# #\n#s#\n", ">D") } else { ("#s#\n#v#\n", "D ") };
        let shaft = "#v#\n".repeat(LONG - 6);
        let floor = format!("#v{}#{}{end}#\n", wall(LONG - 2), ">".repeat(LONG - 4));
        wall(3) + top + &shaft + &floor + &wall(LONG)
    })
}

/// A test's file as a program should be given it: in ASCII and, as the course's Makefile has it,
/// with no CRs.
pub fn as_the_course_reads(file: &[u8], edition: Edition) -> Vec<u8> {
    let board = Board::from_text(file, edition);
    let text = board.as_ref().map_or(file, Board::as_bytes);
    let text = text.strip_prefix(UTF8_BOM).unwrap_or(text);
    text.iter().copied().filter(|&byte| byte != b'\r').collect()
}
