//! Any bytes as an input of the OD puzzle: no panic, and a snake that grows one cell at a time.
#![no_main]

use libfuzzer_sys::fuzz_target;
use snake::puzzle::od::{Input, Tail};

fuzz_target!(|bytes: &[u8]| {
    let Ok(input) = Input::read(bytes, 1 << 20) else {
        return;
    };
    for tail in [Tail::Free, Tail::Solid] {
        let mut game = input.game.clone().with_tail(tail);
        for &command in &input.commands {
            let before = game.length();
            let _ = game.step(command);
            assert!((before..=before + 1).contains(&game.length()));
        }
        assert!(game.length() <= game.height() * game.width());
    }
});
