//! The table of causes. Each entry has the evidence that it needs, its words, and an example.
//!
//! A bug that fits no entry gets no help. The tests make each example, and check that it gets its
//! own entry and no earlier one.

mod building;
mod leaks;
mod lifetimes;
mod results;
mod sizes;
mod sizing;
mod slips;
mod spelling;
mod strings;
#[cfg(test)]
mod tests;
mod unset;

use super::run::Action;
use super::scene::Scene;
use crate::grade::finding::{KnownCause, Mark};

/// The name of the cause for which a grader is told of `--starter`.
pub const GIVEN_HEADER_MISSING: &str = building::GIVEN_HEADER_MISSING.name;

/// The first entry whose evidence is there wins. So a cause comes before those that follow from it.
const TABLE: &[Cause] = &[
    spelling::UTF_16,
    spelling::MERGE_CONFLICT,
    spelling::FOREIGN_CHARACTER,
    spelling::MISSING_BRACE,
    spelling::CALLED_TOO_EARLY,
    spelling::UNFINISHED_LINE,
    building::GIVEN_HEADER_MISSING,
    building::GIVEN_FILE_CHANGED,
    building::GIVEN_FUNCTION_CHANGED,
    building::NOT_C99,
    building::MATHS_LIBRARY,
    building::UNDECLARED_FUNCTION,
    building::MACRO_TOO_LATE,
    results::MISSING_RETURN,
    lifetimes::STATE_REMAINS,
    slips::ASSIGNS_IN_CONDITION,
    slips::LONE_CHARACTER,
    slips::STRING_FOR_CHARACTER,
    slips::NAME_FOR_STREAM,
    slips::STRAY_SEMICOLON,
    slips::NAME_WITHOUT_CALL,
    slips::NO_EFFECT,
    slips::NO_BREAK,
    slips::RESULT_DROPPED,
    results::PRINTS_TO_STDOUT,
    slips::PARAMETER_UNUSED,
    strings::SEEKS_IN_PIPE,
    strings::LINE_IN_PIECES,
    unset::STRUCT_COPY,
    unset::SHADOWED,
    unset::POINTER_TO_NOTHING,
    unset::READ_TOO_EARLY,
    unset::NULL_UNCHECKED,
    unset::FILE_NOT_OPENED,
    sizes::POINTER_SIZE,
    sizes::SUM_BEFORE_PRODUCT,
    sizes::ITEMS_FOR_BYTES,
    strings::FGETS_SIZE,
    sizes::FIXED_SIZE,
    sizes::HUGE_LOCAL,
    sizes::ONE_TURN_TOO_MANY,
    sizes::UNSIGNED_WRAPS,
    strings::NO_ROOM_FOR_NUL,
    strings::NO_NUL,
    unset::NEW_BLOCK_IS_EMPTY,
    unset::FIELD_NEVER_SET,
    lifetimes::REALLOC_MOVES,
    lifetimes::LOCAL_ENDS,
    lifetimes::GLOBAL_IS_SHARED,
    lifetimes::LITERAL_IS_READ_ONLY,
    lifetimes::ROWS_SHARED,
    leaks::SPARE_ROW,
    leaks::HOLDER_FREED,
    leaks::POINTER_REPLACED,
    leaks::POINTER_ENDS,
    leaks::BUFFER_KEPT,
    results::LOOP_STANDS_STILL,
    results::CLOSES_CALLERS_STREAM,
    results::ROW_LACKS_NEWLINE,
    results::ROWS_END_UNLIKE,
    results::TEST_NEVER_CALLS,
    results::TEST_IGNORES_ANSWER,
    results::TEST_TRIES_TOO_FEW,
];

struct Cause {
    /// Its name in JSON.
    name: &'static str,
    /// What shows this cause in a scene, if anything does.
    evidence: fn(&Scene<'_>) -> Option<Sign>,
    /// What the student needs to know of C or of the course. It never gives the solution.
    help: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "only the tests make the examples"))]
    example: Example,
}

/// How to bring a cause about in one of the correct projects of `tests/c_project`.
#[cfg_attr(not(test), expect(dead_code, reason = "only the tests make the examples"))]
enum Example {
    /// Pieces of `beginner.c` or of another of its project's files, each with what replaces it.
    Edits(&'static [(&'static str, &'static str)]),
    /// An edition, and a shell command to run in its project.
    Command(&'static str, &'static str),
}

/// The evidence for a cause, in words.
#[derive(Default)]
pub struct Sign {
    /// It takes the place of the symptom's sentence, and the first mark then has the caret.
    /// `None` if that sentence tells the cause already.
    pub headline: Option<String>,
    pub marks: Vec<Mark>,
    /// The action that shows the cause.
    pub action: Option<usize>,
}

impl Sign {
    /// For a cause that the symptom itself shows.
    fn plain_if(is_shown: bool) -> Option<Self> {
        is_shown.then(Self::default)
    }

    /// The function `does` something wrong in `action`, whose line is labelled with `fact`.
    fn at(scene: &Scene<'_>, action: &Action<'_>, does: &str, fact: &str) -> Option<Self> {
        Some(Self {
            headline: Some(format!("{} {does}", action.statement.function)),
            marks: vec![scene.run?.mark(action, fact)?],
            action: Some(action.index),
        })
    }

    fn and(mut self, mark: Option<Mark>) -> Self {
        self.marks.extend(mark);
        self
    }
}

pub fn find(scene: &Scene<'_>) -> Option<(KnownCause, Sign)> {
    TABLE.iter().find_map(|&Cause { name, evidence, help, .. }| {
        Some((KnownCause { name, help }, evidence(scene)?))
    })
}
