//! The compile errors whose cause is named in our own words.

use super::project::{beginners, function, grade, grade_with};
use crate::support::{Sandbox, assert_says};

/// A piece of source, what it becomes, words of the message, and the line that it points at.
#[rustfmt::skip]
const ERRORS: [(&str, &str, &str, &str); 7] = [
    ("      continue;\n    }", "      continue;", "a `}` is missing", "void update_game("),
    ("count = game->num_snakes;", "count = game->num_snakes", "';'", "count = game->num_snakes"),
    ("      add_food(game);", "      add_food(game", "')'", "add_food(game"),
    ("char tail = c;", "char tail = head_to_body(c);", "`head_to_body` is called before", "char tail"),
    ("add_food(game);", "add_food(game)\u{FF1B}", "a full-width `\u{FF1B}` in place of `;`", "add_food"),
    ("char tail = c;", "char tail = \u{2018}c\u{2019};", "the curly quote", "char tail"),
    ("  char tail = c;", "<<<<<<< HEAD\nchar tail = c;\n=======\n>>>>>>> b", "merge conflict", "<<<<<<<"),
];

pub fn assert_causes_are_named(compiler: &str) {
    for (old, new, words, line) in ERRORS {
        let sandbox = beginners(&[(old, new)]);
        let grade = grade_with(&sandbox, compiler);
        let mut functions = grade["functions"].as_array().unwrap().iter();
        let finding = functions.find_map(|function| function["findings"].get(0)).unwrap();
        assert_says(finding["message"].as_str().unwrap(), &[words]);
        let source = sandbox.read("p/src/game.c");
        // clang points at where it missed the `)`, and marks the `(` in a note.
        let is_in_note = compiler == "clang" && words == "')'";
        let mark = if is_in_note { &finding["related"][0] } else { finding };
        let shown = source.lines().nth(mark["line"].as_u64().unwrap() as usize - 1).unwrap();
        assert!(shown.contains(line), "{finding:#}");
    }
}

#[test]
fn each_cause_is_named_on_its_line() {
    assert_causes_are_named("cc");
}

#[test]
fn tests_in_utf16_are_not_taken_for_unwritten() {
    for start in ["\u{FEFF}", ""] {
        let sandbox = beginners(&[]);
        let text = start.to_owned() + &sandbox.read("p/src/custom_tests.c");
        let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        std::fs::write(sandbox.path("p/src/custom_tests.c"), bytes).unwrap();
        let grade = grade(&sandbox);
        assert_eq!(function(&grade, "test_is_tail")["status"], "blocked");
        assert_says(grade["findings"][0]["message"].as_str().unwrap(), &["saved as UTF-16"]);
    }
}

#[test]
fn missing_structs_are_blamed_on_the_header_only_if_it_is_included() {
    for (header, game, words) in [
        ("", "#include \"game.h\"\n", "src/game.h does not have the course's structs"),
        (include_str!("../../c_project/current/src/game.h"), "", "src/game.c neither includes"),
    ] {
        let sandbox = beginners(&[]);
        sandbox.write("p/src/game.h", header);
        sandbox.write("p/src/game.c", game);
        assert_says(grade(&sandbox)["findings"][0]["message"].as_str().unwrap(), &[words]);
    }
}

#[test]
fn a_header_without_the_structs_is_named_where_it_lies() {
    let sandbox = beginners(&[]);
    std::fs::remove_file(sandbox.path("p/src/game.h")).unwrap();
    sandbox.write("p/include/game.h", "").write("p/src/game.c", "#include \"game.h\"\n");
    let grade = grade(&sandbox);
    assert_says(
        grade["findings"][0]["message"].as_str().unwrap(),
        &["include/game.h does not have"],
    );
}

#[test]
fn text_that_grows_past_the_limit_is_the_students_error() {
    let sandbox = Sandbox::new();
    sandbox.write("p/big.h", ";".repeat(1_000_000));
    // The second would be 100 MB, which is more than a confined process may write.
    for copies in [5, 100] {
        let run =
            sandbox.submit("p", &"#include \"big.h\"\n".repeat(copies)).snake(&["grade", "p"]);
        assert_says(run.exits(1), &["game.c has more than the limit of 4 MiB"]);
    }
}
