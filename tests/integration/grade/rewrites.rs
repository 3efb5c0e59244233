//! A rewrite that keeps a program's meaning changes no verdict.

use std::collections::BTreeSet;
use std::fs;

use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::{Config, TestRunner};
use serde_json::{Value, json};

use super::project::{grade, replace, with};
use super::toolchain::DRIVER;
use crate::support::{Sandbox, project_path, seeded};

const GAME: &str = "p/src/game.c";
const HEADER: &str = "p/src/game.h";
/// With these, some functions pass, some fail and some are blocked.
const BUGS: [&str; 2] = ["free-forgets-snakes", "snake-exits-on-other-glyphs"];

const KEYWORDS: &str = "auto break case continue default do double else enum extern float for goto \
                        if inline register restrict return short signed switch union volatile while";

/// Each gets names of its own to use, which mean something to the C library or to the driver.
type Rewrite = fn(&Sandbox, &[String]);

/// In the order in which they can be applied.
const REWRITES: [Rewrite; 8] = [
    move_functions,
    add_globals,
    add_to_header,
    rename_locals,
    add_attributes,
    use_typedefs,
    bracket_names,
    change_layout,
];

fn move_functions(sandbox: &Sandbox, names: &[String]) {
    let heads = [
        "void free_game(game_t *game)",
        "void print_board(game_t *game, FILE *fp)",
        "char *read_line(FILE *fp)",
    ];
    for (head, name) in heads.iter().zip(names).filter(|(_, name)| name.len() % 3 != 0) {
        let text = sandbox.read(GAME);
        let start = text.find(&format!("{head} {{")).unwrap();
        let function = &text[start..start + text[start..].find("\n}\n").unwrap() + 3];
        replace(sandbox, GAME, function, &format!("{head};\n"));
        let includes = "#include <stdlib.h>\n#include \"game.h\"\n";
        sandbox.write(&format!("p/src/parts/{name}.c"), format!("{includes}{function}"));
    }
}

fn add_globals(sandbox: &Sandbox, names: &[String]) {
    let global = |name: &String| match name.len() % 2 {
        0 => format!("int {name};\n"),
        _ => format!("int {name}(void) {{ return -1; }}\n"),
    };
    sandbox.write(GAME, sandbox.read(GAME) + &String::from_iter(names.iter().map(global)));
}

fn add_to_header(sandbox: &Sandbox, names: &[String]) {
    let addition = |name: &String| match name.len() % 2 {
        0 => format!("#define {name} not C at all\n"),
        _ => format!("static inline int {name}(void) {{ return -1; }}\n"),
    };
    replace(sandbox, HEADER, "#endif", &(String::from_iter(names.iter().map(addition)) + "#endif"));
}

fn rename_locals(sandbox: &Sandbox, names: &[String]) {
    let mut text = sandbox.read(GAME);
    let locals = ["c", "snum", "cur_row", "fp", "loaded", "ahead", "add_food", "tails"];
    let not_ascii = ["列".to_owned()];
    for (old, new) in ["cur_col"].iter().chain(&locals).zip(not_ascii.iter().chain(names)) {
        text = pieces(&text).map(|piece| if piece == *old { new } else { piece }).collect();
    }
    sandbox.write(GAME, text);
}

fn add_attributes(sandbox: &Sandbox, _: &[String]) {
    replace(sandbox, GAME, "\nstatic void", "\n__attribute__((unused)) static void");
    replace(sandbox, GAME, "\nstatic bool", "\nstatic bool __attribute__((noinline, cold))");
    replace(sandbox, GAME, "(game_t *game, u", "(game_t *game __attribute__((unused)), u");
}

fn use_typedefs(sandbox: &Sandbox, names: &[String]) {
    let mut typedefs = String::new();
    for (old, name) in ["game_t *", "FILE *", "unsigned int "].iter().zip(names) {
        sandbox.write(GAME, sandbox.read(GAME).replace(old, &format!("{name} ")));
        typedefs += &format!("typedef {old}{name};\n");
    }
    replace(sandbox, GAME, "#define DEFAULT_ROWS", &(typedefs + "#define DEFAULT_ROWS"));
}

fn bracket_names(sandbox: &Sandbox, _: &[String]) {
    for name in ["is_tail", "get_next_row", "create_default_game", "load_board", "find_head"] {
        replace(sandbox, GAME, &format!("{name}("), &format!("({name})("));
    }
}

fn change_layout(sandbox: &Sandbox, _: &[String]) {
    let text = sandbox.read(GAME).replace(") {", ")\n/* { */\n<%").replace("\n}", "\n%>");
    sandbox.write(GAME, text.replace("static ", "static\n\t").replace('\n', "\r\n"));
}

/// The words of `text`, and what lies between them.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let runs = text.as_bytes().chunk_by(move |one, next| is_in_word(one) == is_in_word(next));
    runs.map(|run| str::from_utf8(run).unwrap())
}

/// Every word in the driver's C, the C library's functions among them, that the project is free
/// to use.
fn hostile_names(sandbox: &Sandbox) -> Vec<String> {
    let files = fs::read_dir(project_path(DRIVER)).unwrap();
    let driver =
        String::from_iter(files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()));
    let taken = sandbox.shell("cc -std=c99 -E -dD p/src/*.c").stdout + KEYWORDS;
    let taken = BTreeSet::from_iter(
        pieces(&taken).chain(["defined", "not", "C", "at", "all", "unused", "cold"]),
    );
    let is_free = |word: &&str| word.starts_with(char::is_alphabetic) && !taken.contains(word);
    BTreeSet::from_iter(pieces(&driver).filter(is_free)).into_iter().map(String::from).collect()
}

/// All of a grade that does not depend on where a line is.
fn verdicts(sandbox: &Sandbox) -> Value {
    let grade = grade(sandbox);
    let verdict = |one: &Value| {
        json!([one["name"], one["status"], one["blocked_by"], one["findings"][0]["kind"]])
    };
    let functions = Value::from_iter(grade["functions"].as_array().unwrap().iter().map(verdict));
    json!([grade["score"], grade["findings"], functions])
}

fn assert_verdicts_stay(cases: u32, least_rewrites: usize) {
    let original = with(&BUGS);
    let (expected, names) = (verdicts(&original), hostile_names(&original));
    assert!(["close", "resize", "MAX_WORDS"].iter().all(|&name| names.contains(&name.into())));
    let rewrites = subsequence(REWRITES.to_vec(), least_rewrites..=REWRITES.len());
    // Each attempt at shrinking would cost a grade.
    let mut runner = TestRunner::new(Config { max_shrink_iters: 0, ..seeded(cases) });
    let result = runner.run(&(rewrites, Just(names).prop_shuffle()), |(rewrites, names)| {
        let sandbox = with(&BUGS);
        for (rewrite, names) in rewrites.iter().zip(names.chunks(names.len() / rewrites.len())) {
            rewrite(&sandbox, names);
        }
        assert_eq!(verdicts(&sandbox), expected, "{}", sandbox.read(GAME));
        Ok(())
    });
    result.unwrap();
}

#[test]
fn all_the_rewrites_together_change_no_verdict() {
    assert_verdicts_stay(1, REWRITES.len());
}

#[test]
#[ignore = "takes a minute"]
fn no_choice_of_rewrites_changes_a_verdict() {
    assert_verdicts_stay(12, 1);
}
