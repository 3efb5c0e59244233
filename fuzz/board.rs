//! Any bytes as a board: no panic, nothing lost, and the same game as the tests' plain model.
#![no_main]

#[allow(dead_code)]
#[path = "../tests/integration/support/model.rs"]
mod model;

use libfuzzer_sys::fuzz_target;
use snake::judge::lint::lint;
use snake::{Edition, FruitPolicy, Game, Loader};

fuzz_target!(|bytes: &[u8]| {
    for edition in [Edition::Current, Edition::Sp22] {
        check(bytes, edition);
    }
});

fn check(bytes: &[u8], edition: Edition) {
    let loader = Loader::new().edition(edition);
    // The size hint chooses between the processor's best instructions and the baseline ones.
    let hinted = loader.clone().size_hint(bytes.len() as u64);
    let (board, other) = (loader.read(bytes), hinted.read(bytes));
    assert_eq!(format!("{board:?}"), format!("{other:?}"));
    // A hopeless fruit generator would spend most of the fuzzer's time.
    let report = (!bytes.contains(&b'*')).then(|| lint(&hinted, bytes).unwrap());
    let Ok(board) = board else {
        return assert!(report.is_none_or(|report| report.error_count > 0));
    };

    let text = board.to_string();
    assert_eq!(text, converted(bytes));
    let rows = plain_rows(&text);
    assert!(board.rows().eq(rows.iter().map(Vec::as_slice)));

    let (game, model) = (Game::new(board), model::Model::new(rows, edition == Edition::Sp22));
    assert_eq!(game.is_ok(), model.is_ok());
    assert!(report.is_none_or(|report| game.is_ok() == (report.error_count == 0)));
    let (Ok(mut game), Ok(mut model)) = (game, model) else {
        return;
    };
    assert_eq!(game.board().to_string(), text);
    for _ in 0..3 {
        if !model.tick() {
            return game.with_fruit(FruitPolicy::Corner).tick();
        }
        game.tick_with(drop);
        assert!(game.board().rows().eq(model.rows.iter().map(Vec::as_slice)));
    }
}

/// The stated conversions, for bytes that are known to be a board.
fn converted(bytes: &[u8]) -> String {
    let utf16 = |decode: fn([u8; 2]) -> u16| {
        let units = bytes[2..].as_chunks().0.iter().map(|&pair| decode(pair));
        String::from_utf16(&Vec::from_iter(units)).unwrap()
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.replace(['\u{A0}', '\u{2007}', '\u{202F}', char::REPLACEMENT_CHARACTER], " ")
}

/// The rules for padding, on whole lines.
fn plain_rows(text: &str) -> Vec<Vec<u8>> {
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
    let filled = || text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    if filled().all(|line| line.ends_with('#')) {
        let indent = filled().map(|line| line.len() - line.trim_start().len()).min().unwrap();
        filled().map(|line| line[indent..].into()).collect()
    } else {
        text.trim_matches('\n').split('\n').map(Vec::from).collect()
    }
}
