//! Memory that does not last as long as it has to, or lasts longer.

use super::Example::Edits;
use super::{Cause, Sign};
use crate::grade::bug::Symptom;
use crate::grade::driver::record::{PointerTarget, Why};

pub const STATE_REMAINS: Cause = Cause {
    name: "state-remains",
    evidence: |scene| Sign::plain_if(scene.bug.needs_earlier_calls),
    help: "a static or global variable keeps its value from call to call, and the course's unit \
           tests make several calls in one run",
    example: Edits(&[("  unsigned int count = 0;", "  static unsigned int count = 0;")]),
};

pub const REALLOC_MOVES: Cause = Cause {
    name: "realloc-moves",
    evidence: |scene| {
        let block = scene.symptom().block()?;
        Sign::plain_if(block.is_freed && block.was_moved)
    },
    help: "realloc may move a block, so only the pointer that it returns is valid afterwards",
    example: Edits(&[
        (
            "board = realloc(board, size);",
            "board = realloc(board, size);\nif (!height) game->board = board;",
        ),
        ("  game->board = board;\n  game->num_rows", "  game->num_rows"),
    ]),
};

pub const LOCAL_ENDS: Cause = Cause {
    name: "local-ends",
    evidence: |scene| {
        Sign::plain_if(match scene.symptom() {
            Symptom::Stopped(Why::Access(access)) => {
                access.variable.is_some() && access.is_after_the_end()
            }
            other => matches!(other, Symptom::BadPointer { target: PointerTarget::Local, .. }),
        })
    },
    help: "a local variable ends at its closing brace; memory from malloc stays",
    example: Edits(&[("char *line = malloc(width + 2);", "char line[22];")]),
};

pub const GLOBAL_IS_SHARED: Cause = Cause {
    name: "global-is-shared",
    evidence: |scene| {
        let symptom = scene.symptom();
        Sign::plain_if(matches!(symptom, Symptom::BadPointer { target: PointerTarget::Global, .. }))
    },
    help: "a global or static variable is shared by every call, and cannot be freed",
    example: Edits(&[("snake_t *snake = malloc(sizeof(snake_t));", "static snake_t snake[1];")]),
};

pub const LITERAL_IS_READ_ONLY: Cause = Cause {
    name: "literal-is-read-only",
    evidence: |scene| {
        Sign::plain_if(matches!(
            scene.symptom(),
            Symptom::Stopped(Why::ReadOnly)
                | Symptom::BadPointer { target: PointerTarget::Constant, .. }
        ))
    },
    help: "a string literal can be neither changed nor freed; a copy on the heap can",
    example: Edits(&[("game->board[row] = line;", "game->board[row] = \"#        #\";")]),
};

pub const ROWS_SHARED: Cause = Cause {
    name: "rows-shared",
    evidence: |scene| Sign::plain_if(matches!(scene.symptom(), Symptom::SharedRow(_))),
    help: "assigning a pointer copies no characters; each row needs memory of its own, or a change \
           to one would show in all",
    example: Edits(&[(
        "game->board[row] = line;",
        "game->board[row] = row > 3 ? game->board[3] : line;",
    )]),
};
