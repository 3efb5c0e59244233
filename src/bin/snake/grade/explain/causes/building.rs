//! What the course's build needs, and the files that the course gives.

use super::Example::{Command, Edits};
use super::{Cause, Scene, Sign};
use crate::grade::bug::BuildFault;
use crate::grade::course::Function;

pub const GIVEN_HEADER_MISSING: Cause = Cause {
    name: "given-header-missing",
    evidence: |scene| {
        has(scene, |fault| matches!(fault, BuildFault::MissingHeader { is_given: true, .. }))
    },
    help: "the folder needs the course's own files too, as the starter has them",
    example: Command("current", "rm src/snake_utils.h"),
};

pub const GIVEN_FILE_CHANGED: Cause = Cause {
    name: "given-file-changed",
    evidence: |scene| {
        let has_other_sum =
            matches!(scene.symptom().build_fault(), Some(BuildFault::ChangedFiles(_)));
        Sign::plain_if(has_other_sum || scene.function() == Some(Function::Food))
    },
    help: "the course grades with its own copy, so restore yours from the starter",
    example: Command(
        "current",
        r#"mkdir tools; printf '"src/game.h": "%032d",' 0 > tools/check_hashes.py"#,
    ),
};

pub const GIVEN_FUNCTION_CHANGED: Cause = Cause {
    name: "given-function-changed",
    evidence: |scene| Sign::plain_if(scene.function()?.is_given()),
    help: "the starter wrote this function for you, so restore it from there",
    example: Edits(&[("game->board[row][col] = ch;", "game->board[col][row] = ch;")]),
};

pub const NOT_C99: Cause = Cause {
    name: "not-c99",
    evidence: |scene| has(scene, |fault| matches!(fault, BuildFault::NotC99(_))),
    help: "the course builds with -std=c99, which leaves out what only POSIX or GNU has",
    example: Edits(&[("unsigned int width = 20;", "uint width = 20;")]),
};

pub const MATHS_LIBRARY: Cause = Cause {
    name: "maths-library",
    evidence: |scene| has(scene, |fault| matches!(fault, BuildFault::InMathsLibrary(_))),
    help: "the course does not link with -lm; whole numbers are enough for this project",
    example: Edits(&[
        ("#include <string.h>", "#include <string.h>\n#include <math.h>"),
        ("int width = 20;", "int width = 2 + pow(height, height / 18);"),
    ]),
};

pub const UNDECLARED_FUNCTION: Cause = Cause {
    name: "undeclared-function",
    evidence: |scene| {
        has(scene, |fault| matches!(fault, BuildFault::TruncatedPointer { is_included: false, .. }))
    },
    help: "with -std=c99 the headers declare only standard functions; use those, and declare each \
           function of your own before it is called",
    example: Edits(&[(
        "game->board[row] = line;",
        "game->board[row] = strdup(line);\nfree(line);",
    )]),
};

pub const MACRO_TOO_LATE: Cause = Cause {
    name: "macro-too-late",
    evidence: |scene| has(scene, |fault| matches!(fault, BuildFault::TruncatedPointer { .. })),
    help: "the course's tests include the standard headers before this file, so a feature macro \
           here comes too late; use a standard function",
    example: Command(
        "current",
        "{ echo '#define _GNU_SOURCE'; cat src/game.c; echo 'char *f(char *s) { return strdup(s); }'
         } > a && mv a src/game.c && touch src/unit_tests.c",
    ),
};

fn has(scene: &Scene<'_>, is_it: fn(&BuildFault) -> bool) -> Option<Sign> {
    Sign::plain_if(is_it(scene.symptom().build_fault()?))
}
