//! Mistakes in what a function returns, prints or tests.

use super::Example::{Command, Edits};
use super::{Cause, Scene, Sign};
use crate::grade::bug::{BugKind, Miss, Symptom};
use crate::grade::course::{CourseEdition, Function};
use crate::grade::driver::trace::{EventKind, ProbeRole};
use crate::grade::explain::run::Action;

pub const MISSING_RETURN: Cause = Cause {
    name: "missing-return",
    evidence: |scene| Sign::plain_if(matches!(scene.symptom(), Symptom::MissingReturn { .. })),
    help: "without `return` and a value, the caller gets whatever happens to be left over",
    example: Edits(&[("  game->num_snakes = 1;\n  return game;", "  game->num_snakes = 1;")]),
};

pub const PRINTS_TO_STDOUT: Cause = Cause {
    name: "prints-to-stdout",
    evidence: |scene| {
        let is_missing =
            matches!(scene.symptom(), Symptom::PrintsNothing { has_used_stdout: true });
        let prints =
            |action: &&Action<'_>| action.events(EventKind::PrintToStdout).next().is_some();
        let action = scene.actions().iter().find(prints)?;
        // If there is also a line for the stream, this one is for debugging.
        let parts = scene.project.parts_of(Function::Print);
        let has_other_prints = scene.run?.outline.statements.iter().any(|statement| {
            parts.iter().any(|part| part.name == statement.function)
                && statement.calls_any(&["fprintf", "fputs", "fputc", "putc", "fwrite"])
                && !["stdout", "__stdoutp", "stderr", "__stderrp"]
                    .iter()
                    .any(|name| statement.has(name))
        });
        let does = "prints to standard output, and not to the stream that it was given";
        Sign::at(scene, action, does, "this goes to standard output").filter(|_| {
            is_missing && scene.function() == Some(Function::Print) && !has_other_prints
        })
    },
    help: "that stream is sometimes a file, but printf and `stdout` always mean standard output",
    example: Edits(&[
        ("fprintf(fp, \"%c\"", "printf(\"%c\""),
        ("fputc('\\n', fp)", "putchar('\\n')"),
    ]),
};

pub const LOOP_STANDS_STILL: Cause = Cause {
    name: "loop-stands-still",
    evidence: |scene| {
        let place = scene.bug.place.as_ref().filter(|_| scene.bug.kind() == BugKind::Hang)?;
        let test = scene.run?.last_whole_turn(place)?;
        let earlier = scene.actions()[..test.index].iter().rfind(|action| action.id == test.id)?;
        let reads = |action: &Action<'_>| {
            Vec::from_iter(action.saw(ProbeRole::Read).map(|(_, read)| (read.address, read.value)))
        };
        let changes_nothing = test.events(EventKind::Copy).next().is_none()
            && test.saw(ProbeRole::Write).next().is_none();
        Sign::plain_if(changes_nothing && !reads(test).is_empty() && reads(test) == reads(earlier))
    },
    help: "the condition read the same values in two turns in a row; a loop ends only if its turns \
           change what it tests",
    example: Edits(&[("      col++;\n", "")]),
};

pub const CLOSES_CALLERS_STREAM: Cause = Cause {
    name: "closes-callers-stream",
    evidence: |scene| Sign::plain_if(matches!(scene.symptom(), Symptom::ClosesStream)),
    help: "whoever opens a stream closes it, and save_board does",
    example: Edits(&[("    fputc('\\n', fp);\n  }", "    fputc('\\n', fp);\n  }\n  fclose(fp);")]),
};

pub const ROW_LACKS_NEWLINE: Cause = Cause {
    name: "row-lacks-newline",
    evidence: |scene| {
        let is_current = scene.project.interface.edition == CourseEdition::Current;
        Sign::plain_if(is_current && matches!(scene.symptom(), Symptom::WrongRowEnd { .. }))
    },
    help: "in this edition every row in memory ends in a newline",
    example: Edits(&[("line[width] = '\\n';", "line[width] = '\\0';")]),
};

pub const ROWS_END_UNLIKE: Cause = Cause {
    name: "rows-end-unlike",
    evidence: |scene| Sign::plain_if(matches!(scene.symptom(), Symptom::WrongRowEnd { .. })),
    help: "print_board needs all rows to end in the same way, in the default board and in a loaded \
           one",
    example: Command("middle", "sed '/buffer.strcspn/d' state.c > a && mv a state.c"),
};

pub const TEST_NEVER_CALLS: Cause = Cause {
    name: "test-never-calls",
    evidence: |scene| misses(scene, Miss::NeverCalls),
    help: "this test never calls its helper",
    example: Edits(&[(
        "bool test_is_tail(void) {",
        "bool test_is_tail(void) { if (puts(\"\")) return true;",
    )]),
};

pub const TEST_IGNORES_ANSWER: Cause = Cause {
    name: "test-ignores-answer",
    evidence: |scene| misses(scene, Miss::IgnoresAnswer),
    help: "the test got the wrong answer and still returned true",
    example: Edits(&[(
        "bool test_is_tail(void) {",
        "bool test_is_tail(void) { is_tail('a'); return true;",
    )]),
};

pub const TEST_TRIES_TOO_FEW: Cause = Cause {
    name: "test-tries-too-few",
    evidence: |scene| misses(scene, Miss::TriesTooFew),
    help: "as the test ran, it never called the helper with a character that shows this",
    example: Edits(&[(
        "bool test_is_tail(void) {",
        "bool test_is_tail(void) { return is_tail('w');",
    )]),
};

fn misses(scene: &Scene<'_>, why: Miss) -> Option<Sign> {
    Sign::plain_if(matches!(scene.symptom(), Symptom::MissesWrongHelper(miss) if *miss == why))
}
