//! Snakes that steer themselves.

use proptest::prelude::*;
use snake::{Board, Direction, Edition, Event, FruitPolicy, Game, Loader};

use crate::support::{Sandbox, seeded};

const RIVALS: &str = "\
############
#d>D       #
#      *   #
#          #
#   *      #
#       A<a#
############
";

fn game(board: &str) -> Game {
    Game::new(board.parse().unwrap()).unwrap()
}

/// Runs `ticks` with every snake a bot, and counts the fruit eaten.
fn run(game: &mut Game, ticks: usize) -> usize {
    let mut eaten = 0;
    for _ in 0..ticks {
        game.steer_bots(0);
        game.tick_with(|event| eaten += usize::from(matches!(event, Event::Ate { .. })));
    }
    eaten
}

fn direction(game: &Game, snake: usize) -> Option<Direction> {
    game.snake(snake).unwrap().direction
}

#[test]
fn a_bot_thrives_on_the_default_board_of_each_edition() {
    for edition in [Edition::Current, Edition::Sp22] {
        let mut game = Game::new(Board::default_for(edition)).unwrap();
        let eaten = run(&mut game, 250);
        assert!(eaten >= 15 && !game.is_over(), "{}", game.board());
    }
}

#[test]
fn a_bot_finds_fruit_that_is_far_out_of_sight() {
    let mut rows = vec![" ".repeat(90); 70];
    rows[1].replace_range(..3, "d>D");
    rows[60].replace_range(80..81, "*");
    let mut game = game(&rows.join("\n"));
    assert_eq!(run(&mut game, 59 + 78), 1);
}

#[test]
fn a_bot_passes_up_fruit_in_a_dead_end() {
    let mut game = game(
        "\
####################
#    ###############
# d>D    *         #
#    ###############
####################
",
    );
    assert_eq!(run(&mut game, 60), 0);
    assert!(!game.is_over());
}

#[test]
fn a_bot_goes_through_a_door_into_a_room_that_it_can_turn_in() {
    let board = "\
############
#    #     #
#d>D #    *#
#          #
#    #     #
############
";
    let mut game = game(board).with_fruit(FruitPolicy::None);
    assert_eq!(run(&mut game, 40), 1);
    assert!(!game.is_over());
}

#[test]
fn a_bot_gives_way_to_a_snake_that_moves_first() {
    let mut game = game("#########\n#d>D*A<a#\n#       #\n#########\n");
    game.steer_bots(1);
    assert_eq!(direction(&game, 1), Some(Direction::Down));

    game.steer(0, Direction::Down);
    game.steer_bots(1);
    assert_eq!(direction(&game, 0), Some(Direction::Down));
    assert_eq!(direction(&game, 1), Some(Direction::Left));
}

#[test]
fn a_bot_with_no_way_out_dies_facing_the_way_it_went() {
    let mut game = game("#####\n#d>D#\n#####\n");
    game.steer_bots(0);
    assert_eq!(direction(&game, 0), Some(Direction::Right));
    game.tick();
    assert!(game.is_over());
}

#[test]
fn line_ends_and_padding_do_not_change_the_steering() {
    let padded: String = RIVALS.lines().map(|row| format!("  {row} \r\n\r\n")).collect();
    let [mut clean, mut padded] = [game(RIVALS), game(&padded)];
    assert!(run(&mut clean, 60) > 5);
    run(&mut padded, 60);
    assert!(clean.board().rows().eq(padded.board().rows()));
}

#[test]
fn the_flag_steers_snake_0_only_without_moves() {
    let story = |args: &[&str]| {
        let args = [&["update", "-v", "-n", "20"], args].concat();
        let run = Sandbox::new().snake_with_input(&args, RIVALS);
        run.exits(0);
        let tells = |what| run.stderr.contains(what);
        [tells("snake 0 died"), tells("snake 1 ate")]
    };
    assert_eq!(story(&[]), [true, false]);
    assert_eq!(story(&["--bots"]), [false, true]);
    assert_eq!(story(&["--bots", "--moves", "."]), [true, true]);
}

/// Ragged boards with open edges, with a snake at the start of some rows.
fn ragged_boards() -> impl Strategy<Value = String> {
    let rows = prop::collection::vec("(d>D )?[    *#]{0,9}", 1..8);
    rows.prop_map(|rows| format!("d>D \n{}\n", rows.join("\n")))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn steering_only_turns_heads_and_a_bot_dies_only_when_boxed_in(
        text in ragged_boards(),
        edition in prop::sample::select(&[Edition::Current, Edition::Sp22]),
    ) {
        let text = if edition == Edition::Sp22 { text.replace('D', ">") } else { text };
        let board = Loader::new().edition(edition).read(text.as_bytes()).unwrap();
        let [mut game, mut by_hand] = [board.try_clone().unwrap(), board]
            .map(|board| Game::new(board).unwrap().with_fruit(FruitPolicy::Corner));
        for _ in 0..12 {
            game.steer_bots(0);
            for snake in game.live_snakes() {
                by_hand.steer(snake.number, snake.direction.unwrap());
            }
            prop_assert_eq!(game.board().as_bytes(), by_hand.board().as_bytes());

            let mut deaths = Vec::new();
            game.tick_with(|event| if let Event::Died { at, .. } = event { deaths.push(at) });
            // A cell that is free both before and after the tick was free for the taking.
            let was_free = |at| [&game, &by_hand].iter().all(|game| {
                game.board().cell(at).is_some_and(|cell| b" *".contains(&cell.glyph()))
            });
            for head in deaths {
                let mut neighbours = Direction::ALL.into_iter().filter_map(|way| head.step(way));
                prop_assert!(!neighbours.any(was_free), "{}", game.board());
            }
            by_hand.tick();
        }
    }
}
