//! The built-in test suite: the pairs under `boards/`, and large ones that are generated.

use crate::board::Edition;
use crate::judge::problem::Case;

/// The name, the input and the reference of each pair.
macro_rules! stored {
    ($folder:literal: $($name:literal,)*) => {
        &[$([
            $name,
            include_str!(concat!("../../../", $folder, $name, "-in.snk")),
            include_str!(concat!("../../../", $folder, $name, "-ref.snk")),
        ],)*]
    };
}

type Named = (&'static str, Case);

/// From the simplest rule up, so that the first failure is the one to mend first.
const CURRENT: &[[&str; 3]] = stored! { "boards/":
    "move-right",
    "move-each-way",
    "head-turns",
    "tail-follows-a-bend",
    "coiled-snake",
    "no-snakes",
    "wall-kills",
    "walls-kill-each-way",
    "inner-wall-kills",
    "own-body-kills",
    "own-tail-kills",
    "other-body-kills",
    "each-body-glyph-kills",
    "later-tail-kills",
    "each-tail-glyph-kills",
    "earlier-tail-makes-room",
    "dead-head-kills",
    "heads-meet",
    "each-head-glyph-kills",
    "first-snake-takes-the-cell",
    "order-is-by-row-then-column",
    "order-is-by-tail-not-head",
    "snake-behind-an-inner-wall",
    "snake-below-a-row-of-wall",
    "eating-grows",
    "fruit-nearby-stays",
    "fruit-needs-an-empty-cell",
    "each-meal-places-a-fruit",
    "new-fruit-can-be-eaten-at-once",
    "fruit-comes-before-the-next-move",
    "generator-keeps-its-state",
    "eating-each-way",
    "twenty-meals",
    "fruit-row-is-drawn-first",
    "ragged-rows-keep-their-lengths",
    "snake-beyond-the-first-rows-width",
    "fruit-uses-its-own-rows-length",
};

const SP22: &[[&str; 3]] = stored! { "boards/sp22/":
    "move-right",
    "move-each-way",
    "two-cell-snake",
    "tail-follows-a-bend",
    "tail-follows-each-bend",
    "wall-kills",
    "head-kills",
    "first-snake-takes-the-cell",
    "fruit-column-is-drawn-first",
    "each-meal-places-a-fruit",
    "three-meals",
};

/// The course's longest row, and its most rows.
const LONG: usize = 100_000;

/// The cases for `edition`, all inside the course's contract.
pub(super) fn suite(edition: Edition) -> Vec<Named> {
    let (stored, large) = match edition {
        Edition::Current => {
            (CURRENT, vec![many_snakes(), every_length(), wide(), tall(), wide_and_tall()])
        }
        Edition::Sp22 => (SP22, Vec::new()),
    };
    let named = |&[name, input, expected]: &[&'static str; 3]| {
        (name, Case { input: input.into(), expected: expected.into() })
    };
    stored.iter().map(named).chain(large).collect()
}

/// A case whose input is `draw(false)` and whose reference is `draw(true)`. The reference does not
/// come from our engine, so the case tests the engine too.
fn drawn(name: &'static str, draw: impl Fn(bool) -> String) -> Named {
    (name, Case { input: draw(false).into(), expected: draw(true).into() })
}

fn wall(length: usize) -> String {
    "#".repeat(length) + "\n"
}

fn many_snakes() -> Named {
    drawn("thousands-of-snakes", |moved| {
        let row = format!("#{}#\n", if moved { " d>D" } else { "d>D " }.repeat(15));
        wall(62) + &row.repeat(140) + &wall(62)
    })
}

/// A line reader tends to go wrong only where a row just fills its buffer.
fn every_length() -> Named {
    drawn("rows-of-every-length", |moved| {
        let buffers = [512, 1000, 1024, 2048, 4096, 8192, 10_000];
        let lengths = (3..=300).chain(buffers.into_iter().flat_map(|size| size - 2..=size + 1));
        let room = format!("#{}#\n", if moved { " d>D" } else { "d>D " });
        String::from_iter(lengths.map(wall)) + &room + &wall(6)
    })
}

fn wide() -> Named {
    drawn("rows-of-100000-columns", |moved| {
        let (behind, ahead) = if moved { (" ", "") } else { ("", " ") };
        format!("{0}#{ahead}A{1}a{behind}#\n{0}", wall(LONG), "<".repeat(LONG - 5))
    })
}

fn tall() -> Named {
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

fn wide_and_tall() -> Named {
    drawn("ragged-100000-by-100000", |moved| {
        let (top, end) = if moved { ("# #\n#s#\n", ">D") } else { ("#s#\n#v#\n", "D ") };
        let shaft = "#v#\n".repeat(LONG - 6);
        let floor = format!("#v{}#{}{end}#\n", wall(LONG - 2), ">".repeat(LONG - 4));
        wall(3) + top + &shaft + &floor + &wall(LONG)
    })
}
