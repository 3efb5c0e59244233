//! `snake new`.

use proptest::prelude::*;
use snake::judge::boards::Recipe;
use snake::judge::lint::{WarningKind, lint};
use snake::{Edition, Game, Loader};

use crate::support::{Sandbox, board, seeded};

#[test]
fn with_no_options_it_prints_the_default_board() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.snake(&["new"]).exits(0),
        sandbox.snake(&["update", "--default", "-n0"]).exits(0)
    );
}

#[test]
fn a_seed_gives_the_same_board_everywhere() {
    let run = Sandbox::new().snake(&[
        "new",
        "--width=12",
        "--height=5",
        "--snakes=2",
        "--fruits=2",
        "--seed=7",
    ]);
    assert_eq!(
        run.exits(0),
        board("############|# >v  *  dv#|# wv *   v<#|# A<     >D#|############")
    );
}

#[test]
fn impossible_requests_are_errors() {
    let sandbox = Sandbox::new();
    sandbox.snake(&["new", "--width=2"]).refuses(&["at least 3"]);
    sandbox.snake(&["new", "--width=5", "--height=3"]).refuses(&["need 4 cells", "room for 3"]);
    sandbox.snake(&["new", "--snakes=18446744073709551615"]).refuses(&["need"]);
    sandbox.snake(&["new", "--width=4000000000", "--height=4000000000"]).refuses(&["at most"]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn whatever_fits_is_drawn(width in 3..12usize, height in 3..12usize, snakes in 0..40usize, fruits in 0..9usize, seed: u64, sp22: bool) {
        let room = (width - 2) * (height - 2);
        let snakes = snakes.min(room / 3);
        let fruits = fruits.min(room - 3 * snakes);
        let edition = if sp22 { Edition::Sp22 } else { Edition::Current };
        let text = Recipe { width, height, snakes, fruits, seed, edition }.draw().unwrap();

        let loader = Loader::new().edition(edition);
        let game = Game::new(loader.read(&text[..]).unwrap()).unwrap();
        prop_assert_eq!((game.board().width(), game.board().height()), (width, height));
        prop_assert_eq!(game.live_snakes().count(), snakes);
        prop_assert_eq!(game.board().to_string().matches('*').count(), fruits);
        // Without fruit, the check has no generator to wait for.
        let bare = game.board().to_string().replace('*', " ");
        let kinds: Vec<WarningKind> = lint(&loader, bare.as_bytes()).unwrap().warnings.iter().map(|w| w.kind).collect();
        // A board that is full of snakes may leave a head nothing else to face.
        prop_assert!(kinds.iter().all(|&kind| kind == WarningKind::HeadFacesTail), "{:?}", kinds);
    }
}
