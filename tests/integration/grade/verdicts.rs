//! Verdicts on projects that are unfinished, unusual or wrong in several places.

use serde_json::Value;

use super::project::{function, grade, project, replace, that_are, with};
use crate::c_project;
use crate::support::assert_says;

#[test]
fn work_in_progress_is_not_written_and_never_failed() {
    let stubs = Vec::from_iter(c_project::unwritten());
    let starter = grade(&project("current", &stubs));
    assert_eq!((that_are(&starter, "not-written").len(), &starter["score"]), (26, &0.0.into()));

    let after_task_3 = grade(&project("current", &stubs[3..]));
    assert_eq!(
        that_are(&after_task_3, "passed"),
        ["create_default_game", "free_game", "print_board"]
    );
    assert_eq!(
        (that_are(&after_task_3, "not-written").len(), &after_task_3["score"]),
        (23, &26.0.into())
    );
}

#[test]
fn a_hang_on_large_boards_alone_is_told_from_slowness() {
    let sandbox = project("current", &[]);
    let start = "void print_board(game_t *game, FILE *fp) {";
    let count = "for (unsigned short row = 0; row < game->num_rows; row++) {}";
    replace(&sandbox, "p/src/game.c", start, &format!("{start} {count}"));
    // This one takes its time inside the C library, where no steps are counted.
    let start = "game_t *initialize_snakes(game_t *game) {";
    let search =
        "for (size_t at = 0; strrchr(game->board[0], '#') != game->board[0] + at; at++) {}";
    replace(&sandbox, "p/src/game.c", start, &format!("{start} {search}"));
    let grade = grade(&sandbox);
    assert_eq!(that_are(&grade, "failed"), ["print_board"]);
    let finding = &function(&grade, "print_board")["findings"][0];
    assert_eq!(finding["kind"], "hang");
    assert_says(finding["input"].as_str().unwrap(), &["65536 rows"]);
}

#[test]
fn freed_memory_does_not_count_against_a_function() {
    let sandbox = project("current", &[]);
    let start = "void print_board(game_t *game, FILE *fp) {";
    let churn = "for (size_t n = 0; n < strlen(game->board[0]) / 400; n++) { \
                 free(memset(malloc(1 << 20), 1, 1 << 20)); }";
    replace(&sandbox, "p/src/game.c", start, &format!("{start} {churn}"));
    let grade = grade(&sandbox);
    assert_eq!((&grade["score"], &grade["notes"]), (&100.0.into(), &Value::Array(Vec::new())));
}

#[test]
fn a_game_that_needs_the_loaders_globals_is_given_them() {
    let sandbox = project("current", &[]);
    let (file, print) = ("p/src/game.c", "void print_board(game_t *game, FILE *fp) {");
    replace(
        &sandbox,
        file,
        "game_t *create_default_game(",
        "static int is_ready;\ngame_t *create_default_game(",
    );
    replace(
        &sandbox,
        file,
        "game_t *load_board(FILE *fp) {",
        "game_t *load_board(FILE *fp) { is_ready = 1;",
    );
    replace(
        &sandbox,
        file,
        print,
        &format!("{print} if (!is_ready && game->num_rows != 18) return;"),
    );
    assert_eq!(grade(&sandbox)["score"], 100.0);
}

#[test]
fn a_broken_main_or_tests_file_costs_only_its_own_points() {
    let sandbox = project("current", &[]);
    replace(&sandbox, "p/src/snake.c", "free_game(game);", "free_gam(game);");
    sandbox.write("p/src/custom_tests.c", sandbox.read("p/src/custom_tests.c") + "}");
    let grade = grade(&sandbox);
    assert_eq!((that_are(&grade, "failed"), &grade["score"]), (vec!["main"], &74.0.into()));
    assert_says(
        function(&grade, "main")["findings"][0]["message"].as_str().unwrap(),
        &["`free_gam` is used"],
    );
    assert_eq!(function(&grade, "test_is_tail")["blocked_by"][0], "src/custom_tests.c");
}

#[test]
fn a_leak_waste_or_weak_test_costs_half_of_its_function_and_blocks_nothing() {
    let planted = [
        "free-forgets-rows",
        "test-tail-tries-no-others",
        "line-returns-a-large-buffer",
        "load-keeps-a-spare-row",
    ];
    let grade = grade(&with(&planted));
    assert_eq!(
        that_are(&grade, "failed"),
        ["free_game", "test_is_tail", "read_line", "load_board"]
    );
    assert_eq!(that_are(&grade, "passed").len(), 22);
    assert_eq!(grade["score"], 100.0 - (8.0 + 2.0 + 6.0 + 10.0) / 2.0);
}

#[test]
fn a_function_with_other_parameters_is_tried_only_through_its_callers() {
    let sandbox = project("current", &[]);
    let own = "next_square(const snake_t *mover, game_t *game)";
    replace(&sandbox, "p/src/game.c", "next_square(game_t *game, unsigned int snum)", own);
    replace(&sandbox, "p/src/game.c", "const snake_t *mover = &game->snakes[snum];", "");
    replace(&sandbox, "p/src/game.c", "next_square(game, i)", "next_square(snake, game)");
    // These tests use none of the given helpers, and lie among many files of other work.
    replace(
        &sandbox,
        "p/src/custom_tests.c",
        "#include \"asserts.h\"",
        "#include \"asserts.h\"\n#define assert_equals_bool(name, a, b) (a == b)\n#define assert_equals_char assert_equals_bool\n#define assert_equals_unsigned_int assert_equals_bool",
    );
    for number in 0..220 {
        sandbox.write(&format!("p/labs/{number}.c"), "int main(void) { return 0; }");
    }
    let grade = grade(&sandbox);
    assert_eq!(
        (that_are(&grade, "own-design"), &grade["score"]),
        (vec!["next_square"], &100.0.into())
    );
}
