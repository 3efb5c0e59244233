//! Bugs that resemble a known cause, and must not get its words.

use serde_json::{Value, json};

use super::project::{assert_finds, beginners, function, grade};

fn cause<'a>(grade: &'a Value, name: &str) -> &'a Value {
    let finding = &function(grade, name)["findings"][0];
    assert!(finding.is_object(), "{name} has no finding");
    &finding["cause"]
}

#[test]
fn a_cause_is_not_named_where_its_line_is_right() {
    let grows_late =
        "if (height > room) { room *= 2; board = realloc(board, room * sizeof *board); }";
    let grade = grade(&beginners(&[
        ("malloc(height * sizeof(char *))", "malloc((height - 1) * sizeof(char *))"),
        (
            "row < height; row++) {\n    char *line = malloc",
            "row <= 17; row++) {\n    char *line = malloc",
        ),
        ("FILE *fp) {\n  unsigned", "FILE *fp) {\n  printf(\"here\");\n  return;\n  unsigned"),
        (
            "char **board = NULL;",
            "rewind(fp);\nsize_t room = 4;\nchar **board = malloc(4 * sizeof *board);",
        ),
        ("board = realloc(board, size);", grows_late),
        ("(count + 1) * sizeof(snake_t)", "count + sizeof(snake_t)"),
    ]));
    for name in ["create_default_game", "print_board", "load_board", "initialize_snakes"] {
        assert_eq!(cause(&grade, name), &Value::Null, "{name}");
    }
}

#[test]
fn room_is_given_only_where_it_is_known() {
    let grade = grade(&beginners(&[
        ("game->board[2][9] = '*';", "game->board[2][9] = \"*\";"),
        ("strcpy(line + length, buffer);", "strcpy(line + length + 1, buffer);"),
    ]));
    assert_eq!(cause(&grade, "create_default_game"), "string-for-character");
    assert_eq!(cause(&grade, "read_line"), &Value::Null);
    assert_finds(&grade, "read_line", &["with more lines after it"]);

    let grade =
        super::project::grade(&beginners(&[("game->board = board;", "game->board = &board[1];")]));
    assert_finds(&grade, "load_board", &["start at byte 8 of a block of 24 bytes"]);
}

#[test]
fn a_shared_helpers_bug_is_blamed_once() {
    let helper = "static char *copy(const char *s) { return strcpy(malloc(sizeof(s) + 1), s); }\n\
                  game_t *create_default_game(void) {\n  free(copy(\"#  a wide row  #\"));";
    let grade = grade(&beginners(&[
        ("game_t *create_default_game(void) {", helper),
        ("  }\n  return line;", "  }\n  if (line) free(copy(line));\n  return line;"),
    ]));
    assert_eq!(cause(&grade, "create_default_game"), "pointer-size");
    assert!(
        function(&grade, "create_default_game")["findings"][0]["listing"]
            .to_string()
            .contains("#  a wide")
    );
    for name in ["read_line", "load_board"] {
        assert_eq!(function(&grade, name)["blocked_by"], json!(["create_default_game"]), "{name}");
    }
}

#[test]
fn a_missing_operator_is_not_taken_for_a_missing_bracket() {
    let grade = grade(&beginners(&[("c == '^' || c == 'v'", "c == '^'\n c == 'v'")]));
    let functions = grade["functions"].to_string() + &grade["findings"].to_string();
    assert!(functions.contains("does not compile") && !functions.contains("unfinished-line"));
}

#[test]
fn a_struct_that_a_later_line_stores_is_no_lost_copy() {
    let stores_late = "snake_t fresh = {row, col, 0, 0, true};\nfresh.tail_row = row;\n\
                       find_head(game, count);\ngame->snakes[count] = fresh;";
    let grade = grade(&beginners(&[("game->snakes[count].tail_row = row;", stores_late)]));
    assert_eq!(cause(&grade, "initialize_snakes"), "read-too-early");
}

#[test]
fn a_static_function_is_neither_missing_nor_run_from_main() {
    let grade =
        grade(&beginners(&[("update_game(game, deterministic_food)", "update_head(game, 0)")]));
    assert_finds(&grade, "main", &["`update_head` is static or inline"]);
    assert_eq!(function(&grade, "main")["findings"][0]["kind"], "compile");
    assert_eq!(grade["score"], 88.0);
}

#[test]
fn a_full_block_and_a_fresh_one_are_not_taken_for_a_forgotten_line() {
    let grade = grade(&beginners(&[
        ("malloc(width + 2)", "calloc(width + 1, 1)"),
        ("    line[width + 1] = '\\0';\n", ""),
        ("board = realloc(board, size);", "board = malloc(size);"),
        ("game->snakes[count].tail_col = col;", "game->snakes[0].tail_col = col;"),
    ]));
    assert_eq!(cause(&grade, "create_default_game"), "no-room-for-nul");
    assert_eq!(cause(&grade, "load_board"), "new-block-is-empty");
    assert_ne!(cause(&grade, "initialize_snakes"), "field-never-set");
}

#[test]
fn a_loop_that_ends_early_and_a_fixed_realloc_are_not_taken_for_other_slips() {
    let grade = grade(&beginners(&[
        (
            "row < height; row++) {\n    char *line = malloc",
            "row < height; row--) {\n    char *line = malloc",
        ),
        ("realloc(line, needed)", "realloc(line, 400000)"),
    ]));
    assert_eq!(cause(&grade, "create_default_game"), "read-too-early");
    assert_eq!(cause(&grade, "read_line"), "fixed-size");

    let never_counts = super::project::changed(&[], &[("tails++;", "")]);
    assert_eq!(cause(&super::project::grade(&never_counts), "initialize_snakes"), &Value::Null);
    let never_sets = super::project::changed(&[], &[("found = 0;", "found = 0;\nif (found)")]);
    assert_eq!(cause(&super::project::grade(&never_sets), "initialize_snakes"), &Value::Null);
}

#[test]
fn a_spare_slot_is_not_taken_for_a_forgotten_value() {
    let grade = grade(&beginners(&[
        ("board = realloc(board, size);", "board = realloc(board, 2 * size);"),
        (
            "row < height; row++) {\n    char *line = game->board[row];\n    free",
            "row < height + (game->num_snakes > 1); row++) {\n char *line = game->board[row];\n free",
        ),
    ]));
    assert_eq!(cause(&grade, "free_game"), &Value::Null);
    assert_finds(&grade, "free_game", &["that load_board and initialize_snakes make"]);
}
