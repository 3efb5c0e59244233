//! Any bytes as an input of LeetCode 353: no panic, and a game that stays over once it is over.
#![no_main]

use libfuzzer_sys::fuzz_target;
use snake::puzzle::leetcode::{Input, parse_food, parse_moves};

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let _ = (parse_food(&text), parse_moves(&text));
    let Ok(mut input) = Input::read(bytes, 1 << 20) else {
        return;
    };
    let mut last = Some(0);
    for &toward in &input.moves {
        let score = input.game.step(toward).ok();
        assert!(score.is_none() || score == last || score == last.map(|last| last + 1));
        last = score;
    }
});
