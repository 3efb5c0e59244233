//! The lines that a finding marks and lists, and what it says of them.

use insta::assert_snapshot;
use serde_json::Value;

use super::project::{assert_finds, beginners, function, grade, grade_with};
use crate::support::{Sandbox, assert_says};

/// A function, a piece of its source, what that becomes, and a piece of the line that must be shown.
type Slip = (&'static str, &'static str, &'static str, &'static str);

/// The slips of each list do not hide each other, so they share a project.
#[rustfmt::skip]
const PROJECTS: [&[Slip]; 6] = [
    &[
        ("create_default_game", "sizeof(game_t));\n  unsigned", "sizeof(game));\n  unsigned", "sizeof(game)"),
        ("print_board", "< height; row++) {\n    char *line = game->board[row];\n    unsigned", "<= height; row++) {\n    char *line = game->board[row];\n    unsigned", "<= height"),
        ("head_to_body", "(c == 'W')", "(c == 'w')", "  if (c == 'w')"),
        ("update_game", "col, 'x')", "col, 'X')", "'X'"),
        ("read_line", "char buffer[4096];", "char buffer[16];", "fgets"),
        ("find_head", "snake->head_row = row;", "snake->tail_row = row;", "snake->tail_row = row"),
    ],
    &[
        ("create_default_game", "  game->board = malloc(height * sizeof(char *));\n", "", "game->board[row] = line"),
        ("body_to_tail", "case '<':\n      tail", "case 'a':\n      tail", "case 'a'"),
        ("update_game", "(ahead == '*')", "(ahead = '*')", "ahead = '*'"),
        ("load_board", "char **board = NULL;", "char **board = NULL;\n  while (fgetc(fp) != EOF) {}\n  rewind(fp);", "rewind"),
    ],
    &[
        ("free_game", "row = 0; row < height; row++) {\n    char *line = game->board[row];\n    free", "row = 1; row < height; row++) {\n    char *line = game->board[row];\n    free", "row = 1"),
        ("initialize_snakes", "1) * sizeof(snake_t)", "1) * sizeof(snake_t *)", "sizeof(snake_t *)"),
        ("main", "game = create_default_game();", "create_default_game();", "create_default_game"),
    ],
    &[
        ("create_default_game", "game->board[row] = line;\n  }", "free(line);\n    game->board[row] = \"#\";\n  }\n  return game;", "= \"#\""),
        ("print_board", "\"%c\", line[col]", "\"%s\", \"?\"", "\"?\""),
        ("update_game", "(ahead == '*')", "(ahead == \"*\")", "\"*\""),
        ("read_line", "line = realloc(line, needed);", "line = line ? line : malloc(1);\n    realloc(line, needed);", "realloc"),
    ],
    &[
        ("create_default_game", "width = 20;", "width = 19;", "width = 19"),
        ("update_tail", "game->snakes[snum].tail_col = new_col;", "snake_t copy = game->snakes[snum];\n  copy.tail_col = new_col;", "copy.tail_col"),
        ("update_game", "add_food(game);", "add_food;", "add_food;"),
        ("find_head", "    row = new_row;", "    new_row = row;", "new_row = row"),
    ],
    &[
        ("create_default_game", "char *line = malloc(width + 2);", "char line[22];", "game->board[row] = line"),
        ("main", "print_board(game, stdout);", "print_board(game, \"stdout\");", "\"stdout\""),
    ],
];

/// The text of the line that `mark` names, with its `label`.
fn line(sandbox: &Sandbox, mark: &Value, label: &str) -> (String, String) {
    let source = sandbox.read(&format!("p/{}", mark["file"].as_str().unwrap()));
    let text = source.lines().nth(mark["line"].as_u64().unwrap() as usize - 1).unwrap();
    (text.to_owned(), mark[label].as_str().unwrap_or_default().to_owned())
}

fn lines(sandbox: &Sandbox, marks: &Value) -> Vec<(String, String)> {
    marks.as_array().unwrap().iter().map(|mark| line(sandbox, mark, "message")).collect()
}

/// The line of `finding`, and then its related ones.
pub fn marks(sandbox: &Sandbox, finding: &Value) -> Vec<(String, String)> {
    [vec![line(sandbox, finding, "label")], lines(sandbox, &finding["related"])].concat()
}

/// Checks that each slip's line is listed, and returns all that is said of them.
pub fn assert_slips_are_marked(compiler: &str) -> String {
    let mut said = String::new();
    for slips in PROJECTS {
        let sandbox = beginners(&Vec::from_iter(slips.iter().map(|slip| (slip.1, slip.2))));
        let grade = grade_with(&sandbox, compiler);
        for (name, .., faulty) in slips {
            let finding = &function(&grade, name)["findings"][0];
            let listing = lines(&sandbox, &finding["listing"]);
            assert!(listing.iter().any(|(line, _)| line.contains(faulty)), "{finding:#}");
            said += &format!("{}\n", finding["message"].as_str().unwrap());
            for (line, label) in marks(&sandbox, finding) {
                said += &format!("  {}  // {label}\n", line.trim());
            }
            // The compiler's warnings are in its own words, which differ from version to version.
            let footers = finding["notes"].as_array().unwrap().iter().chain([&finding["help"]]);
            let ours =
                footers.filter_map(Value::as_str).filter(|text| !text.contains("compiler warns"));
            said.extend(ours.map(|text| format!("  = {text}\n")));
        }
    }
    said
}

#[test]
fn each_slip_is_marked_with_what_happened_there() {
    assert_snapshot!("slips", assert_slips_are_marked("cc"));
}

#[test]
fn unusual_c_is_traced_too() {
    let helper = r#"
#include <assert.h>
#include <ctype.h>
typedef struct { unsigned row, col; } place_t;
static int deaths;
static place_t place_of(const snake_t *snake) { return (place_t){snake->head_row, snake->head_col}; }
static char corpse(int depth) { return depth ? corpse(depth - 1) : 'X'; }
static void nothing(void) {}
static void bury(game_t *game, unsigned int i, void (*then)(void)) {
  register int turns = 0, *none = NULL;
  static const char *const names[] = {"a", "b"};
  char copy[game->num_rows + sizeof(place_t) * i + sizeof names], *end = copy;
  place_t at = place_of(&game->snakes[i]);
  do {
    assert(!none && isalpha(*names[turns]));
    i ? then() : (void)nothing();
    *end++ = (char)place_of(game->snakes).row, ++deaths;
    if (turns++) goto done;
  } while (1);
done:
  for (;;) switch (turns) { case 2: (game->board)[at.row][(at).col] = corpse(2); default: return; }
}
void update_game("#;
    let call = ("set_board_at(game, row, col, 'x');", "bury(game, i, nothing);");
    let sandbox = beginners(&[("\nvoid update_game(", helper), call]);
    let grade = grade(&sandbox);
    let finding = &function(&grade, "update_game")["findings"][0];
    let (line, label) = &marks(&sandbox, finding)[0];
    assert!(line.contains("corpse(2)") && label.starts_with("wrote 'X' to board[1][3]"), "{label}");
    assert!(lines(&sandbox, &finding["listing"]).iter().any(|(line, _)| line.contains("'X'")));
}

#[test]
fn a_function_that_cannot_be_traced_costs_only_its_own_labels() {
    let bits =
        "struct { unsigned dead : 1; } flags; flags.dead = 1; set_board_at(game, row, col, 'X');";
    let sandbox = beginners(&[
        ("set_board_at(game, row, col, 'x');", bits),
        (
            "  snake->head_col = col;",
            "  snake->head_col = row;\n  return set_board_at(game, row, col, part);",
        ),
    ]);
    let grade = grade(&sandbox);
    assert_finds(
        &grade,
        "update_game",
        &["leaves 'X' at board[1][3]", "update_game has C that the judge cannot trace"],
    );
    assert_finds(&grade, "find_head", &["wrote 1 to snakes[0].head_col"]);
}

#[test]
fn each_label_is_from_the_event_that_it_describes() {
    let beyond =
        "  if (new_row >= game->num_rows || new_col >= game->num_rows) return '#';\n  char square";
    let sandbox = beginners(&[
        ("malloc(width + 2);", "malloc(width + 1 + 0 * row);"),
        ("    line[width + 1] = '\\0';\n", ""),
        ("  char square", beyond),
        ("FILE *fp) {\n  unsigned", "FILE *fp) {\n  fputs(\"\", fp);\n  return;\n  unsigned"),
    ]);
    let grade = grade(&sandbox);
    let label = |name| function(&grade, name)["findings"][0]["label"].clone();
    assert_eq!(
        label("create_default_game"),
        "the block of 21 bytes was allocated here, with width = 20, row = 0"
    );
    assert_eq!(label("next_square"), "true, with new_row = 1, game->num_rows = 3, new_col = 4");
    let printing = &function(&grade, "print_board")["findings"][0];
    assert_eq!(printing["message"], "print_board writes nothing to the stream that it was given");
    let listing = printing["listing"].as_array().unwrap();
    assert_eq!(Vec::from_iter(listing[1..4].iter().map(|line| &line["ran"])), [true, true, false]);
}

#[test]
fn a_snake_is_said_to_have_done_only_what_the_board_shows() {
    let eats_and_moves = (
        "    } else {\n      update_head",
        "    }\n    if (game->snakes[i].live) {\n      update_head",
    );
    let dead_tail_moves = ("      continue;", "      update_tail(game, i);\n      continue;");
    for (change, words) in [
        (eats_and_moves, "but its head moved twice, and its tail once"),
        (dead_tail_moves, "snake 0 is dead and should have stayed as it was"),
    ] {
        assert_finds(&grade(&beginners(&[change])), "update_game", &[words]);
    }
}

#[test]
fn a_debugging_print_is_found_to_the_line() {
    for (file, before, print) in [
        ("game.c", "    bool hits_wall", "    putchar('#');\n"),
        ("snake.c", "  update_game(game, det", "  print_board(game, stdout);\n"),
    ] {
        let sandbox = beginners(&[(before, &format!("{print}{before}"))]);
        let source = sandbox.read(&format!("p/src/{file}"));
        let line = source[..source.find(print).unwrap()].lines().count() + 1;
        let notes = function(&grade(&sandbox), "main")["notes"].to_string();
        assert_says(&notes, &[&format!("line {line} of src/{file} prints other text")]);
    }
}

#[test]
fn the_compilers_own_words_are_kept() {
    let stream = ("save_board(game, out_filename);", "print_board(game, out_filename);");
    assert_finds(
        &grade(&beginners(&[stream])),
        "main",
        &["name-for-stream", "'FILE *'", "'char *'"],
    );
    let typo = grade(&beginners(&[("next_square(game, i)", "nxt_square(game, i)")]));
    assert_finds(&typo, "update_game", &["defined nowhere", "implicit declaration"]);
}

#[test]
fn an_index_that_wraps_round_is_not_taken_for_a_hang() {
    let up = "row = 0; row < height; row++) {\n    char *line = game->board[row];\n    free";
    let down = up.replace("0; row < height; row++", "height - 1; row >= 0; row--");
    assert_finds(&grade(&beginners(&[(up, &down)])), "free_game", &["reads board[4294967295]"]);
}
