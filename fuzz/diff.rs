//! A board, a `|`, and anything at all as a program's output: every difference is explained.
#![no_main]

use libfuzzer_sys::fuzz_target;
use snake::judge::compare::{Comparison, Likeness};
use snake::{Board, Game, Loader};

fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == b'|');
    let (Some(input), Some(actual)) = (parts.next(), parts.next()) else {
        return;
    };
    let load = || Loader::new().size_hint(input.len() as u64).read(input).and_then(Game::new);
    let (Ok(before), Ok(mut after)) = (load(), load()) else {
        return;
    };
    after.tick();
    // Read again as from a file, which forgets any no-break spaces of the input.
    let expected = Board::read(after.board().as_bytes()).unwrap();
    let is_identical = expected.as_bytes() == actual;

    let mut comparison = Comparison::new(expected, actual).unwrap();
    comparison.explain(&before).unwrap();
    assert_eq!(comparison.likeness == Likeness::Identical, is_identical);
    assert_eq!(comparison.findings.is_empty(), is_identical);
    assert_eq!(comparison.differences().count(), comparison.differing_cells);
    assert!(!comparison.findings.iter().any(|finding| finding.message.contains(char::is_control)));
});
