//! Wrong programs that are easy to take for right ones.

use super::project::{assert_finds, changed, function, grade, that_are};
use super::submission::PRINT_ROWS;
use crate::support::{Sandbox, assert_says};

const SMALL_BUFFER: &str = "size_t room = 16;";
const GROWING_BOARD: &str = "slots = slots == 0 ? 4 : slots * 2;";
const NEVER_GROWN: &str = "slots = 10000; if (loaded->board) goto full;";
const APPEND_ROW: &str = "loaded->board[loaded->num_rows++] = text;";
const FULL: &str = "full: loaded->board[loaded->num_rows++] = text;";
const TICK: &str = "update_game(game, deterministic_food);";

#[test]
fn a_large_buffer_for_each_line_hides_no_fixed_number_of_rows() {
    let buffer = (SMALL_BUFFER, "size_t room = 100000;");
    let grade = grade(&changed(&[], &[buffer, (GROWING_BOARD, NEVER_GROWN), (APPEND_ROW, FULL)]));
    assert_eq!(that_are(&grade, "failed"), ["load_board"]);
    assert_finds(&grade, "load_board", &["overflow", "10001 rows"]);
}

/// No two buffers in a row have the same size, so the driver cannot use one again.
const UNAFFORDABLE: (&str, &str) =
    (SMALL_BUFFER, "static size_t calls; size_t room = 100000 + calls++ % 64;");

#[test]
fn the_real_program_covers_what_the_checked_build_cannot_afford() {
    assert_eq!(that_are(&grade(&changed(&[], &[UNAFFORDABLE])), "passed").len(), 26);

    let limit = format!("{APPEND_ROW} if (loaded->num_rows == 70000) break;");
    let grade = grade(&changed(&[], &[UNAFFORDABLE, (APPEND_ROW, &limit)]));
    assert_eq!(that_are(&grade, "failed"), ["main"]);
    assert_finds(&grade, "main", &["\"the program ", "70001 rows", "70000 rows", "\"line\":null"]);
    assert_eq!(function(&grade, "load_board")["status"], "unchecked");
}

#[test]
fn a_failure_of_the_real_program_leads_to_its_function() {
    let both =
        format!("{TICK} if (game->num_rows > 30000 && strlen(game->board[0]) > 9) return 3;");
    let grade = grade(&changed(&[], &[(TICK, &both)]));
    assert_finds(&grade, "main", &["main exits with code 3", "30001 rows"]);
}

#[test]
fn what_could_not_be_checked_is_said_and_costs_nothing() {
    // The driver only pretends to sleep, and the real program is stopped for it.
    let nap = format!("{TICK} unsigned sleep(unsigned); if (game->num_rows > 9000) sleep(60);");
    let run = changed(&[], &[(TICK, &nap)]).snake(&["grade", "p"]);
    assert_says(run.exits(1), &["not checked on huge boards", "100 of 100 points so far"]);
    assert!(!run.stdout.contains("hand it in"));
}

#[test]
fn free_game_is_tried_in_full_while_a_maker_of_games_is_missing() {
    let unwritten = ["unwritten-read-line", "unwritten-load-board"];
    let fixed = grade(&changed(&unwritten, &[("0; i < game->num_rows; i++", "0; i < 18; i++")]));
    assert_eq!(that_are(&fixed, "failed"), ["free_game"]);

    // The student's own rows end with a NULL, which no game of the driver's has.
    let sentinel = [
        ("0; i < game->num_rows; i++", "0; game->board[i]; i++"),
        ("malloc(DEFAULT_ROWS * sizeof(char *))", "calloc(DEFAULT_ROWS + 1, sizeof(char *))"),
    ];
    let own_layout = grade(&changed(&unwritten, &sentinel));
    assert_eq!(function(&own_layout, "free_game")["blocked_by"][0], "load_board");
}

#[test]
fn state_sizes_and_moved_snakes_each_have_a_case() {
    let by_tails = "const snake_t *mover = NULL; for (unsigned i = 0; i < game->num_snakes; i++) {
        const snake_t *a = &game->snakes[i]; unsigned before = 0;
        for (const snake_t *b = game->snakes; b < game->snakes + game->num_snakes; b++)
          before += b->tail_row < a->tail_row || (b->tail_row == a->tail_row && b->tail_col < a->tail_col);
        if (before == snum) mover = a; }";
    let grade = grade(&changed(
        &[],
        &[
            ("const snake_t *mover = &game->snakes[snum];", by_tails),
            ("line[used] = '\\0';", "line[used == 2 * 350 - 1 ? 0 : used] = '\\0';"),
            ("unsigned int tails = 0;", "static unsigned int tails = 0;"),
        ],
    ));
    assert_eq!(that_are(&grade, "failed"), ["next_square", "read_line", "initialize_snakes"]);
    assert_eq!(function(&grade, "update_game")["blocked_by"][0], "next_square");
    assert_finds(&grade, "next_square", &["in the middle of a game"]);
    assert_finds(&grade, "read_line", &["a line of 698 characters"]);
    assert_finds(&grade, "initialize_snakes", &["after earlier calls"]);
}

#[test]
fn a_static_pointer_into_a_game_is_tried_after_that_game_is_freed() {
    let rows = "static char **rows; loaded->board = rows = realloc(rows, slots * sizeof(char *));";
    let snakes =
        "static snake_t *all; game->snakes = all = realloc(all, 1 + tails * sizeof(snake_t));";
    let rows = [
        ("loaded->board = realloc(loaded->board, slots * sizeof(char *));", rows),
        ("loaded->num_rows < slots", "0"),
    ];
    let snakes = [("game->snakes = malloc(tails * sizeof(snake_t));", snakes)];
    for (name, changes) in [("load_board", &rows[..]), ("initialize_snakes", &snakes)] {
        let grade = grade(&changed(&[], changes));
        assert_eq!(that_are(&grade, "failed"), [name]);
        assert_finds(&grade, name, &["after earlier calls"]);
    }
}

#[test]
fn free_game_has_to_free_a_board_as_tall_as_the_courses() {
    let narrow = ("i < game->num_rows; i++", "i < (unsigned short)game->num_rows; i++");
    for (changes, rows) in [(&[narrow][..], "65536 rows"), (&[narrow, UNAFFORDABLE], "100001 rows")]
    {
        let grade = grade(&changed(&[], changes));
        assert_eq!(that_are(&grade, "failed"), ["free_game"]);
        assert_finds(&grade, "free_game", &["leak", "65536 blocks", rows]);
    }
}

#[test]
fn snakes_die_at_the_far_end_of_wide_and_tall_boards() {
    for (narrowed, says) in [
        ("snake->head_row, (unsigned char)snake->head_col, 'x'", "263 columns"),
        ("(unsigned short)snake->head_row, snake->head_col, 'x'", "65543 rows"),
    ] {
        let grade = grade(&changed(&[], &[("snake->head_row, snake->head_col, 'x'", narrowed)]));
        assert_eq!(that_are(&grade, "failed"), ["update_game"]);
        assert_finds(&grade, "update_game", &[says]);
    }
}

#[test]
fn main_gets_its_arguments_in_any_order_and_an_output_that_exists() {
    let appends = "FILE *out = fopen(out_filename, \"a\"); print_board(game, out); fclose(out);";
    for (old, new, says) in [
        ("save_board(game, out_filename);", appends, "after the output file's old text"),
        ("fopen(in_filename,", "fopen(argv[2],", "./snake -o "),
    ] {
        assert_says(
            changed(&[], &[(old, new)]).snake(&["grade", "p", "--only", "7"]).exits(1),
            &[says],
        );
    }
}

/// gcc returns what the last call did. Other compilers may be less lucky.
#[test]
fn a_missing_return_or_a_leak_in_an_optional_step_costs_its_caller() {
    let grade = grade(&changed(
        &[],
        &[
            ("return get_board_at(game, ahead_row,", "get_board_at(game, ahead_row,"),
            (
                "char part = get_board_at(game, row, col);",
                "char part = get_board_at(game, row, col); malloc(1);",
            ),
            // This one can end with no value, but never does.
            ("default: return c; /* not a body */", ""),
        ],
    ));
    assert_eq!(that_are(&grade, "failed"), ["next_square", "find_head"]);
    assert_finds(&grade, "next_square", &["returns no value"]);
    assert_eq!(function(&grade, "update_game")["blocked_by"][0], "next_square");
    assert_eq!(function(&grade, "initialize_snakes")["blocked_by"][0], "find_head");
    if function(&grade, "next_square")["findings"][0]["kind"] == "missing-return" {
        assert_eq!(grade["score"], 100.0 - (20.0 + 12.0) / 2.0);
    }
}

#[test]
fn the_driver_does_not_show_through_and_no_code_breaks_it() {
    let scribble =
        "for (char **name = (char *[]){\"records\", \"library\", \"script\", 0}; *name; name++)
        fclose(fopen(*name, \"w\"));";
    let junk = "for (int i = 0; i < 300; i++) for (int j = 0; j < 9000; j++) fputc(1, fp);";
    let bodies = [
        ("errno", format!("\n#include <errno.h>\nif (errno) return; errno = 1; {PRINT_ROWS}"), 8.0),
        ("names", format!("{scribble} {PRINT_ROWS}"), 8.0),
        ("output", format!("fp = fopen(\"out.snk\", \"w\"); {PRINT_ROWS} fclose(fp);"), 0.0),
        ("junk", junk.to_owned(), 0.0),
        ("closes", format!("{PRINT_ROWS} for (int i = 3; i < 99; i++) close(i);"), 0.0),
        ("killed", "raise(SIGKILL);".to_owned(), 0.0),
        ("kills", "kill(getppid(), SIGKILL);".to_owned(), 0.0),
    ];
    let sandbox = Sandbox::new();
    let mut arguments = vec!["grade", "--json"];
    for (name, body, _) in &bodies {
        sandbox.submit(name, body);
        arguments.push(name);
    }
    let json = sandbox.snake(&arguments).json(1);
    for (index, (name, _, score)) in bodies.iter().enumerate() {
        assert_eq!(json["submissions"][index]["score"], *score, "{name}");
    }
}

#[test]
fn huge_rows_with_no_end_are_a_finding() {
    let unended = [
        (SMALL_BUFFER, "size_t room = 100000;"),
        ("line[used] = '\\0';\n  return realloc(line, used + 1);", "return line;"),
    ];
    let run = changed(&["unwritten-main"], &unended).snake(&["grade", "p"]);
    assert_says(run.exits(1), &["no '\\0' after its newline"]);
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn variables_too_large_to_build_are_the_projects_error() {
    let sandbox = Sandbox::new();
    sandbox.submit("ann", "static char a[3000][1000000], b[3000][1000000]; a[0][0] = b[0][0];");
    sandbox.write("ann/snake.c", "int main(void) {}");
    assert_says(sandbox.snake(&["grade", "ann", "--only", "3"]).exits(1), &["are too large"]);
}

#[test]
fn many_deaths_a_winding_snake_and_a_late_leak_each_have_a_case() {
    let bounded =
        "for (size_t n = 0; n < game->num_rows + strlen(*game->board) && !is_head(part); n++) {";
    let grade = grade(&changed(
        &["unwritten-main"],
        &[
            (
                "for (unsigned int i = 0; i < game->num_rows;",
                "static unsigned i; for (; i < game->num_rows;",
            ),
            (
                "(*add_food)(game_t *game)) {",
                "(*add_food)(game_t *game)) { unsigned dead[100], deaths = 0;",
            ),
            ("snake->live = false;", "snake->live = false; dead[deaths++] = i;"),
            ("while (!is_head(part)) {", bounded),
        ],
    ));
    assert_eq!(that_are(&grade, "failed"), ["free_game", "update_game", "find_head"]);
    assert_finds(&grade, "free_game", &["leak", "after earlier calls"]);
}

#[test]
fn the_real_program_may_have_temporary_files_and_prints_its_largest_board() {
    let cut = "game->num_rows %= 60000; print_board(game, stdout);";
    let sandbox = changed(&["load-copies-to-tmpfile"], &[("print_board(game, stdout);", cut)]);
    assert_finds(&grade(&sandbox), "main", &["./snake --stdin`", "60000 rows"]);
}
