//! Projects in which it is easy to blame the wrong function, or to blame a right one.

use super::project::{assert_finds, changed, function, grade, that_are};
use crate::support::assert_says;

#[test]
fn designs_of_the_students_own_fail_nothing() {
    let looks_ahead =
        "char ahead = next_square(game, snum); if (ahead == '#' || is_snake(ahead)) return;
        char head = get_board_at(";
    let sandbox = changed(
        &[],
        &[
            ("char head = get_board_at(", looks_ahead),
            ("static void update_tail(", "static int update_tail("),
            ("return cur_row - 1;", "return cur_row ? cur_row - 1 : 0;"),
            ("moves(get_next_row, \"^wW\", 1, 0)", "moves(get_next_row, \"^wW\", 0, 0)"),
            ("moves(get_next_col, \"<aA\", 1, 0)", "moves(get_next_col, \"<aA\", 0, -1)"),
            ("game->num_snakes = tails;", "int same(int); game->num_snakes = same(tails);"),
            ("found++;", "int next(int); found = next(found);"),
        ],
    );
    let continued = "#define SET(a, b) do { \\\n a = b; \\\n} while (0)\n";
    sandbox.write("p/src/same.c", format!("{continued}int same(int n) {{ SET(n, n); return n; }}"));
    sandbox
        .write("p/src/next.c", "#if 0\nint old(void) {\n#endif\nint next(int n) { return n + 1; }");
    let run = sandbox.snake(&["grade", "p"]);
    assert_says(
        run.exits(0),
        &["update_head your own design", "update_tail your own", "hand it in"],
    );
    assert!(!run.stdout.contains("error"), "{}", run.stdout);

    sandbox.write("r.toml", "functions.update_head = 2");
    let json = sandbox.snake(&["grade", "p", "--rubric", "r.toml", "--json"]).json(1);
    assert_eq!(that_are(&json["submissions"][0], "failed"), ["update_head"]);
}

#[test]
fn a_pointer_that_was_left_freed_is_the_bug_of_whoever_left_it() {
    let shrunk =
        "game->snakes = malloc(64); snake_t *tmp = realloc(game->snakes, tails * sizeof(snake_t));
        if (tmp) game->snakes = tmp;";
    let grade =
        grade(&changed(&[], &[("game->snakes = malloc(tails * sizeof(snake_t));", shrunk)]));
    assert_eq!(that_are(&grade, "failed"), ["initialize_snakes"]);
    assert_finds(&grade, "initialize_snakes", &["`snakes` that has been freed", "0 snakes"]);
}

#[test]
fn a_broken_function_of_the_starters_is_shown_and_blocks_its_callers() {
    for (name, old, new, caller) in [
        (
            "set_board_at",
            "game->board[row][col] = ch;",
            "if (ch != 'x') game->board[row][col] = ch;",
            "update_game",
        ),
        ("save_board", "fclose(out);", "fflush(out);", "main"),
    ] {
        let grade = grade(&changed(&[], &[(old, new)]));
        assert!(that_are(&grade, "failed").is_empty(), "{grade:#}");
        assert!(grade["findings"][0]["message"].as_str().unwrap().starts_with(name));
        assert_eq!(function(&grade, caller)["blocked_by"][0], name);
    }
}

#[test]
fn a_field_that_nothing_reads_blocks_nothing() {
    let unwritten = ["unwritten-read-line", "unwritten-load-board", "unwritten-main"];
    let grade = grade(&changed(&unwritten, &[("char **board;", "char **board; int score;")]));
    assert!(that_are(&grade, "blocked").is_empty() && that_are(&grade, "failed").is_empty());
}

#[test]
fn a_step_that_handles_death_itself_is_not_blamed_for_its_callers_bug() {
    let looks_ahead = "char ahead = next_square(game, snum); if (ahead == '#') return;
        char head = get_board_at(";
    let changes = [("char head = get_board_at(", looks_ahead), ("add_food(game);", "")];
    assert_eq!(
        that_are(&grade(&changed(&["unwritten-main"], &changes)), "failed"),
        ["update_game"]
    );
}
