//! The library against the plain model, and the rules that are our own decisions.

use std::io::Seek;

use proptest::prelude::*;
use snake::judge::Problem;
use snake::judge::boards::Boards;
use snake::{
    Board, Cell, Direction, Edition, Error, Event, FaultKind, FruitPolicy, Game, Loader, Position,
    Warning,
};

use crate::support::model::{Flaw, Model};
use crate::support::{Trickle, board, seeded};

fn edition(sp22: bool) -> Edition {
    if sp22 { Edition::Sp22 } else { Edition::Current }
}

fn game(rows: &str) -> Game {
    Game::new(board(rows).parse().unwrap()).unwrap()
}

fn rows_of(game: &Game) -> Vec<Vec<u8>> {
    game.board().rows().map(Vec::from).collect()
}

/// Loads `text` and plays it beside the model of `rows`, which are its rows without padding.
fn assert_agrees(
    text: &[u8],
    rows: Vec<Vec<u8>>,
    sp22: bool,
    piece: usize,
    keys: &[Option<usize>],
) {
    let loaded =
        Loader::new().edition(edition(sp22)).read(Trickle(text, piece)).and_then(Game::new);
    let (mut game, mut model) = match (loaded, Model::new(rows, sp22)) {
        (Ok(game), Ok(model)) => (game, model),
        (Err(Error::Invalid(fault)), Err(flaw)) => {
            let found = match fault.kind {
                FaultKind::BrokenSnake { snake, .. } => Flaw::Broken(snake),
                FaultKind::Loop { snake, .. } if !sp22 => Flaw::Loop(snake),
                FaultKind::Merge { snake, .. } if !sp22 => Flaw::Merge(snake),
                FaultKind::AmbiguousHead { snake, .. } if sp22 => Flaw::Merge(snake),
                other => panic!("{other:?}"),
            };
            return assert_eq!(found, flaw);
        }
        (game, model) => panic!("{game:?} against {:?}", model.err()),
    };
    assert!(game.board().as_bytes() == text);
    for (tick, key) in keys.iter().enumerate() {
        assert_eq!(game.snakes().len(), model.snakes.len());
        for (snake, cells) in game.snakes().zip(&model.snakes) {
            let ends = [snake.tail, snake.head].map(|at| (at.row, at.column));
            assert_eq!(ends, [cells[0], cells[cells.len() - 1]]);
            assert!(
                game.cells(snake.number).map(|at| (at.row, at.column)).eq(cells.iter().copied())
            );
        }
        if let Some(way) = *key {
            game.steer(0, Direction::ALL[way]);
            model.steer(0, way);
        }
        if !model.tick() {
            return;
        }
        if tick % 2 == 0 {
            game.tick()
        } else {
            let mut untold = game.live_snakes().count();
            game.tick_with(|event| {
                untold -= usize::from(!matches!(event, Event::FruitPlaced { .. }))
            });
            assert_eq!(untold, 0);
        }
        assert!(rows_of(&game) == model.rows, "tick {tick} gave\n{}", game.board());
        let alive = game.snakes().filter(|snake| snake.is_alive());
        assert!(game.live_snakes().eq(alive));
    }
}

fn keys() -> impl Strategy<Value = Vec<Option<usize>>> {
    prop::collection::vec(prop::option::of(0..4usize), 1..8)
}

fn lines(rows: &[Vec<u8>], end: &str) -> Vec<u8> {
    rows.iter().flat_map(|row| [row, end.as_bytes()].concat()).collect()
}

/// One snake that runs along `legs` from the middle of a walled rectangle, as far as it has room.
/// It may run into itself.
fn wanderer(height: usize, width: usize, legs: &[(usize, usize)], sp22: bool) -> Vec<Vec<u8>> {
    let mut rows = vec![[&b"#"[..], &vec![b' '; width - 2], b"#"].concat(); height];
    let (mut at, mut glyphs) = (Position::new(height / 2, width / 2), b"wasd");
    for &(way, length) in legs {
        for _ in 0..length {
            let next = at.step(Direction::ALL[way]).filter(|next| next.row < height);
            let Some(next) = next.filter(|next| rows[next.row][next.column] == b' ') else {
                break;
            };
            rows[at.row][at.column] = glyphs[way];
            (at, glyphs) = (next, b"^<v>");
        }
    }
    rows[at.row][at.column] = if sp22 { b'v' } else { b'S' };
    rows
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn crowded_boards_play_as_in_the_model(
        seed: u64, number in 36..96u64, sp22: bool, wild: bool, piece in 1..200usize, keys in keys(),
    ) {
        let case = Boards { edition: edition(sp22), wild }.random_case(seed, number);
        let rows = case.input.strip_suffix(b"\n").unwrap().split(|&byte| byte == b'\n');
        assert_agrees(&case.input, rows.map(Vec::from).collect(), sp22, piece, &keys);
    }

}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn padding_and_line_ends_change_nothing(
        seed: u64, indent in 0..3usize, piece in 1..100usize, keys in keys(),
        ends in prop::collection::vec("( {0,2}\r?\n){1,2}", 1..4), start in "\u{FEFF}?( ?\n)?",
    ) {
        let case = Boards { edition: Edition::Current, wild: false }.random_case(seed, 47);
        let clean = String::from_utf8(case.input).unwrap();
        let padded = clean.lines().zip(ends.iter().cycle()).map(|(row, end)| format!("{:indent$}{row}{end}", ""));
        let text = start + &String::from_iter(padded);
        assert_agrees(text.as_bytes(), clean.lines().map(Vec::from).collect(), false, piece, &keys);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn scribbles_are_traced_or_refused_as_in_the_model(
        rows in prop::collection::vec("[\\^<v>\\^<v>\\^<v>\\^<v>\\^<v>wasdWASDx *]{3,6}", 1..6),
        sp22: bool, crlf: bool, keys in keys(),
    ) {
        let allowed = |glyph: u8| if sp22 && glyph.is_ascii_uppercase() { b' ' } else { glyph };
        let rows: Vec<Vec<u8>> = rows.iter().map(|row| row.bytes().map(allowed).collect()).collect();
        prop_assume!(rows.concat().iter().any(|&glyph| glyph != b' '));
        assert_agrees(&lines(&rows, if crlf { "\r\n" } else { "\n" }), rows, sp22, 64, &keys);
    }

    #[test]
    fn any_bytes_are_kept_or_refused(text in "[# *dD>v\r\n\u{FEFF}\u{0}é]{0,30}", piece in 1..5usize) {
        match Board::read(Trickle(text.as_bytes(), piece)) {
            Ok(board) => prop_assert_eq!(board.to_string(), text),
            Err(error) => prop_assert!(matches!(error, Error::Invalid(_)) && text.parse::<Board>().is_err()),
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn open_rectangles_play_as_in_the_model(
        rows in prop::collection::vec("(d[WSD]|[WSA]a|  |\\* ){4}", 16..24), walled: bool, crlf: bool, keys in keys(),
    ) {
        let (indent, wall) = if walled { (" ", "#") } else { ("", "") };
        let rows = Vec::from_iter(rows.iter().map(|row| format!("{row}{wall}").into_bytes()));
        let indented = Vec::from_iter(rows.iter().map(|row| [indent.as_bytes(), row].concat()));
        assert_agrees(&lines(&indented, if crlf { "\r\n" } else { "\n" }), rows, false, usize::MAX, &keys);
    }

    #[test]
    fn long_runs_are_crossed_as_in_the_model(
        height in 3..400usize, width in 3..200usize, sp22: bool, crlf: bool,
        legs in prop::collection::vec((0..4usize, prop_oneof![1..4usize, 1..400usize]), 1..80),
        longer_row in prop::option::of(0..400usize),
    ) {
        let mut rows = wanderer(height, width, &legs, sp22);
        if let Some(row) = longer_row.and_then(|row| rows.get_mut(row)) {
            row.push(b'#');
        }
        assert_agrees(&lines(&rows, if crlf { "\r\n" } else { "\n" }), rows, sp22, usize::MAX, &[None]);
    }

    #[test]
    fn a_flaw_anywhere_in_a_coil_is_found(
        height in 130..330usize, row: prop::sample::Index, column in 0..69usize, glyph in "[ <>xSdv^]",
    ) {
        let pairs = |pair: &[u8], last: &[u8]| [&pair.repeat(34), last].concat();
        let mut rows = vec![pairs(b"v^", b"v"); height];
        (rows[0], rows[height - 1]) = (pairs(b"v>", b"v"), pairs(b">^", b"S"));
        rows[0][0] = b's';
        rows[row.index(height)][column] = glyph.as_bytes()[0];
        assert_agrees(&lines(&rows, "\n"), rows, false, usize::MAX, &[None]);
    }
}

#[test]
fn a_board_too_large_for_the_heap_plays_the_same() {
    let mut rows = vec![format!("#{:2999}#", "d>D*  A<a").into_bytes(); 1500];
    rows[700].truncate(40);
    rows[700].push(b'#');
    let text = lines(&rows, "\n");
    assert!(Board::read(&text[..]).unwrap().into_file().is_ok());
    assert_agrees(&text, rows, false, 100_003, &[None, Some(2)]);
}

#[test]
fn a_board_of_the_courses_largest_size_is_kept_in_a_file_only_on_request() {
    let text = "#d>D  #\n".repeat(50_000);
    let loader = Loader::new().size_hint(text.len() as u64);
    assert!(loader.read(text.as_bytes()).unwrap().into_file().is_err());
    let mut game = Game::new(loader.prefer_file().read(text.as_bytes()).unwrap()).unwrap();
    game.tick();
    let mut file = game.into_board().into_file().unwrap();
    file.rewind().unwrap();
    assert!(std::io::read_to_string(file).unwrap() == "# d>D #\n".repeat(50_000));
}

#[test]
fn thousands_of_rows_of_changing_length_are_indexed() {
    let mut rows: Vec<_> = (0..3000)
        .map(|row| [&b"#v"[..], &vec![b'#'; 1 + row * row % 1300 / 7 * (row % 9)]].concat())
        .collect();
    (rows[0][1], rows[2998][1], rows[2999][1]) = (b's', b'S', b' ');
    assert_agrees(&lines(&rows, "\n"), rows, false, 4096, &[None, None]);
}

#[test]
fn events_tell_the_whole_tick() {
    let mut game = game("#########|#d>D*   #|#d>D d>D#|#       #|#########");
    let mut events = Vec::new();
    game.tick_with(|event| events.push(event));
    let at = Position::new;
    let expected = [
        Event::Ate { snake: 0, from: at(1, 3), to: at(1, 4) },
        Event::FruitPlaced { at: at(3, 7) },
        Event::Moved { snake: 1, from: at(2, 3), to: at(2, 4), vacated: at(2, 1), tail: at(2, 2) },
        Event::Died { snake: 2, at: at(2, 7), against: Some((at(2, 8), Cell::Wall)) },
    ];
    assert_eq!(events, expected);
    assert_eq!(game.warnings(), []);
}

#[test]
fn leaving_the_board_kills_with_one_warning() {
    let mut game = game("Aa dD|  Ws|  wS|#");
    game.tick();
    assert_eq!(game.board().to_string(), board("xaWdx|  ws|   x|#"));
    assert_eq!(game.warnings(), [Warning::OffBoard { snake: 0, at: Position::new(0, 0) }]);
    assert!(!game.is_over());
    game.tick();
    assert!(game.is_over());
    assert!(!game.steer(0, Direction::Down) && !game.steer(9, Direction::Down));
}

#[test]
fn indentation_and_trailing_spaces_are_off_the_board() {
    let mut game = Game::new("  ###   \n  A<aW#\n  ###w#\n".parse().unwrap()).unwrap();
    game.tick();
    assert_eq!(game.board().to_string(), "  ###   \n  x<ax#\n  ###w#\n");
}

#[test]
fn a_full_board_gets_no_fruit() {
    let mut game = game("#######|#d>D**#|#######");
    game.tick();
    game.tick();
    assert_eq!(game.board().to_string(), board("#######|#d>>>D#|#######"));
    assert_eq!(game.warnings(), [Warning::NoRoomForFruit]);
}

#[test]
fn an_empty_row_is_a_miss_that_takes_two_draws() {
    // Seed 2 first draws 1, which is the empty row.
    let text = board("dD*   ||      ");
    let mut model = Model::from_text(&text, false);
    model.state = 2;
    assert!(model.tick());
    let mut game = Game::new(text.parse().unwrap()).unwrap().with_seed(2);
    game.tick();
    assert_eq!(game.board().to_string(), model.text());
    assert_eq!(game.warnings(), [Warning::EmptyRowDrawn]);
}

#[test]
fn a_full_board_draws_nothing_not_even_an_empty_row() {
    let mut game = game("dD*||###").with_seed(2);
    game.tick();
    assert_eq!(game.warnings(), [Warning::NoRoomForFruit]);
    assert_eq!(
        format!("{game:?}"),
        "Game { board: Board { edition: Current, height: 3, width: 3, .. }, snakes: 1, .. }"
    );
}

#[test]
fn a_hopeless_generator_gives_way_to_reading_order() {
    // With 4 rows of 8, it draws only even columns in row 0 and odd ones in row 2.
    let mut game = game("# # ####|dD***###|dD** ###|########");
    game.tick();
    assert_eq!(game.board().to_string(), board("#*#*####|d>D**###|d>D* ###|########"));
    game.tick();
    assert_eq!(game.board().to_string(), board("#*#*####|d>>D*###|d>>D*###|########"));
    assert_eq!(game.warnings(), [Warning::GeneratorGivenUp, Warning::NoRoomForFruit]);
}

#[test]
fn the_search_in_reading_order_goes_on_and_wraps_round() {
    // Snake 1 leaves (0, 4) after the first fruit has gone beyond it, so the third fruit gets it.
    let mut game = game("dD*#s ##|####S###|#### ##*|dD*dD*# ");
    let mut fruits = Vec::new();
    game.tick_with(|event| {
        if let Event::FruitPlaced { at } = event {
            fruits.push((at.row, at.column));
        }
    });
    assert_eq!(fruits, [(0, 5), (3, 7), (0, 4)]);
}

#[test]
fn the_corner_policy_needs_an_empty_corner() {
    let after = |rows, policy| {
        let mut game = game(rows).with_fruit(policy);
        game.tick();
        game.into_board().to_string()
    };
    assert_eq!(after("######|#    #|#dD* #", FruitPolicy::Corner), board("######|#*   #|#d>D #"));
    assert_eq!(after("######|#dD* #", FruitPolicy::Corner), board("######|#d>D #"));
    assert_eq!(after("dD* ", FruitPolicy::Corner), board("d>D "));
    assert_eq!(after("######|#    #|#dD* #", FruitPolicy::None), board("######|#    #|#d>D #"));
}

#[test]
fn a_played_board_starts_a_new_game() {
    let mut game = Game::new(format!("d>D{:5000}\n", "").parse().unwrap()).unwrap();
    (0..4500).for_each(|_| game.tick());
    let game = Game::new(game.into_board()).unwrap();
    assert_eq!(game.snake(0).unwrap().head, Position::new(0, 4502));
}

#[test]
fn a_copy_keeps_the_cells_that_have_come_to_look_like_padding() {
    for rows in [1, 600_000] {
        let mut game = Game::new("d>D  #\n".repeat(rows).parse().unwrap()).unwrap();
        game.tick();
        let copy = game.board().try_clone().unwrap();
        assert_eq!(copy.row(rows - 1), Some(&b" d>D #"[..]));
        assert_eq!(&copy, game.board());
        let mut second = Game::new(copy).unwrap();
        second.tick();
        assert_eq!(second.snake(0).unwrap().head, Position::new(0, 4));
        assert_eq!(game.board().row(0), Some(&b" d>D #"[..]));
    }
}

#[test]
fn equal_boards_have_the_same_edition_bytes_and_cells() {
    let read =
        |text: &str, sp22| Loader::new().edition(edition(sp22)).read(text.as_bytes()).unwrap();
    assert_eq!(read("# #\n", false), read("# #\n", false));
    for other in [read("# #\n", true), read("# #\r\n", false), read("#*#\n", false)] {
        assert_ne!(read("# #\n", false), other);
    }
    let mut game = game("d>D  #");
    game.tick();
    assert_ne!(game.board(), &read(&game.board().to_string(), false));
}

#[test]
fn only_a_board_with_no_head_letter_may_be_of_spring_2022() {
    let suggests = |text: &str, sp22| {
        let board = Loader::new().edition(edition(sp22)).read(text.as_bytes()).unwrap();
        let Err(Error::Invalid(fault)) = Game::new(board) else { panic!() };
        matches!(fault.kind, FaultKind::BrokenSnake { maybe_sp22: true, .. })
    };
    assert!(suggests("d> x", false) && !suggests("d x", true));
    assert!(["W", "A", "S", "D"].iter().all(|head| !suggests(&format!("d> {head}"), false)));
}

#[test]
fn many_tails_on_one_body_fail_at_the_second() {
    let length = 300_000;
    let text = format!("{}\n{}D\n", "s".repeat(length), ">".repeat(length));
    let Err(Error::Invalid(fault)) = Game::new(text.parse().unwrap()) else { panic!() };
    assert_eq!(fault.kind, FaultKind::Merge { snake: 1, at: Position::new(1, 1) });
    assert_eq!((fault.place.line, fault.place.column), (1, 2));
}
