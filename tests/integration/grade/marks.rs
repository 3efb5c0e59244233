//! The lines that a finding marks, and the causes that it names.

use insta::assert_snapshot;
use serde_json::Value;

use super::project::{beginners, function, grade_with};
use crate::support::Sandbox;

/// A function, a piece of its source, what that becomes, and a piece of the line that must be marked.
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

/// The text of each line that a function's first finding marks, with its label.
fn marks(sandbox: &Sandbox, finding: &Value) -> Vec<(String, String)> {
    let line = |mark: &Value, label: &str| {
        let source = sandbox.read(&format!("p/{}", mark["file"].as_str().unwrap()));
        let text = source.lines().nth(mark["line"].as_u64().unwrap() as usize - 1).unwrap();
        (text.to_owned(), mark[label].as_str().unwrap_or_default().to_owned())
    };
    let related = finding["related"].as_array().unwrap().iter().map(|mark| line(mark, "message"));
    [line(finding, "label")].into_iter().chain(related).collect()
}

/// Checks that each slip's line is marked, and returns all that is said of them.
pub fn assert_slips_are_marked(compiler: &str) -> String {
    let mut said = String::new();
    for slips in PROJECTS {
        let sandbox = beginners(&Vec::from_iter(slips.iter().map(|slip| (slip.1, slip.2))));
        let grade = grade_with(&sandbox, compiler);
        for (name, .., faulty) in slips {
            let finding = &function(&grade, name)["findings"][0];
            let marks = marks(&sandbox, finding);
            assert!(marks.iter().any(|(line, _)| line.contains(faulty)), "{finding:#}");
            assert!(marks.len() <= 4, "{finding:#}");
            said += &format!("{}\n", finding["message"].as_str().unwrap());
            said.extend(
                marks.iter().map(|(line, label)| format!("  {}  // {label}\n", line.trim())),
            );
            let footers = finding["notes"].as_array().unwrap().iter().chain([&finding["help"]]);
            said.extend(footers.filter_map(Value::as_str).map(|text| format!("  = {text}\n")));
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
    let grade = grade_with(&sandbox, "cc");
    let marks = marks(&sandbox, &function(&grade, "update_game")["findings"][0]);
    assert!(marks[0].0.contains("corpse(2)") && marks[0].1.starts_with("this wrote it last"));
    assert!(marks.iter().any(|(line, _)| line.contains("'X'")), "{marks:?}");
}

#[test]
fn c_that_the_probes_do_not_fit_keeps_its_verdict() {
    let bits =
        "struct { unsigned dead : 1; } flags; flags.dead = 1; set_board_at(game, row, col, 'X');";
    let sandbox = beginners(&[("set_board_at(game, row, col, 'x');", bits)]);
    let grade = grade_with(&sandbox, "cc");
    let finding = &function(&grade, "update_game")["findings"][0];
    assert_eq!(finding["message"], "update_game leaves 'X' at board[1][3], and it should be 'x'");
    assert!(marks(&sandbox, finding)[0].0.starts_with("void update_game("));
}

#[test]
fn a_call_that_printed_nothing_is_not_said_to_have_printed() {
    let sandbox = beginners(&[(
        "FILE *fp) {\n  unsigned",
        "FILE *fp) {\n  fputs(\"\", fp);\n  return;\n  unsigned",
    )]);
    let grade = grade_with(&sandbox, "cc");
    let finding = &function(&grade, "print_board")["findings"][0];
    assert_eq!(finding["message"], "print_board writes nothing to the stream that it was given");
    let (line, label) = &marks(&sandbox, finding)[0];
    assert!(line.contains("fputs"), "{finding:#}");
    assert_eq!(label, "this ran");
}
