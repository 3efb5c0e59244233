//! `snake grade` on one folder.

use std::fs;

use serde_json::Value;

use crate::c_project::{self, Entry, entry};
use crate::support::{Run, SNAKE, Sandbox, assert_says};

/// A sandbox whose folder `p` holds an edition's project with `entries` applied.
fn project(edition: &str, entries: &[&Entry]) -> Sandbox {
    let sandbox = Sandbox::new();
    c_project::write(edition, entries, &sandbox.path("p"));
    sandbox
}

fn with(names: &[&str]) -> Sandbox {
    let entries = Vec::from_iter(names.iter().map(|name| entry(name)));
    project(&entries[0].edition, &entries)
}

fn replace(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = sandbox.read(file);
    assert!(text.contains(old), "{old}");
    sandbox.write(file, text.replace(old, new));
}

fn grade_with(sandbox: &Sandbox, compiler: &str) -> Value {
    let run =
        Run::of(sandbox.command(SNAKE).args(["grade", "p", "--json"]).env("CC", compiler), b"");
    let mut report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    assert_eq!(run.code, Some(if report["ok"] == true { 0 } else { 1 }));
    assert_eq!(report["ok"], report["submissions"][0]["score"] == 100.0);
    report["submissions"][0].take()
}

fn grade(sandbox: &Sandbox) -> Value {
    grade_with(sandbox, "cc")
}

fn function<'a>(grade: &'a Value, name: &str) -> &'a Value {
    grade["functions"].as_array().unwrap().iter().find(|found| found["name"] == name).unwrap()
}

/// The names of the functions with this `status`.
fn that_are<'a>(grade: &'a Value, status: &str) -> Vec<&'a str> {
    let functions = grade["functions"].as_array().unwrap().iter();
    functions
        .filter(|found| found["status"] == status)
        .map(|found| found["name"].as_str().unwrap())
        .collect()
}

/// Checks that the function with the bug alone fails, in the right way and on the right line.
fn assert_blames(mistake: &Entry, compiler: &str) {
    let sandbox = project(&mistake.edition, &[mistake]);
    let (grade, name) = (grade_with(&sandbox, compiler), mistake.function.as_deref().unwrap());
    assert_eq!(that_are(&grade, "failed"), [name], "{}: {grade:#}", mistake.name);
    assert!(that_are(&grade, "not-written").is_empty(), "{}", mistake.name);
    let is_the_bug = |finding: &Value| {
        let source = sandbox.read(&format!("p/{}", finding["file"].as_str().unwrap()));
        let line = source.lines().nth(finding["line"].as_u64().unwrap() as usize - 1).unwrap();
        finding["kind"].as_str() == mistake.kind.as_deref()
            && mistake.at.as_ref().is_none_or(|at| line.contains(at))
    };
    let findings = &function(&grade, name)["findings"];
    assert!(findings.as_array().unwrap().iter().any(is_the_bug), "{}: {findings:#}", mistake.name);
}

fn assert_costs_nothing(habit: &Entry) {
    let grade = grade(&project(&habit.edition, &[habit]));
    assert_eq!(grade["score"], 100.0, "{}: {grade:#}", habit.name);
    let shown = [that_are(&grade, "failed"), that_are(&grade, "not-written")].concat();
    assert!(
        shown
            .iter()
            .all(|&name| habit.function.as_deref() == Some(name)
                || habit.name.contains("never-defined")),
        "{}: {shown:?}",
        habit.name
    );
}

fn on_two_threads(entries: &[Entry], check: fn(&Entry)) {
    std::thread::scope(|scope| {
        for half in entries.chunks(entries.len().div_ceil(2)) {
            scope.spawn(move || half.iter().for_each(check));
        }
    });
}

#[test]
fn each_edition_is_told_apart_and_passes() {
    assert_editions_pass("cc");
}

fn assert_editions_pass(compiler: &str) {
    for (folder, edition, count) in
        [("current", "current", 26), ("middle", "su22-fa24", 25), ("sp22", "sp22", 16)]
    {
        let grade = grade_with(&project(folder, &[]), compiler);
        assert_eq!((&grade["edition"], &grade["max_score"]), (&edition.into(), &100.0.into()));
        assert_eq!(that_are(&grade, "passed").len(), count, "{grade:#}");
        assert_eq!((&grade["score"], &grade["notes"]), (&100.0.into(), &Value::Array(Vec::new())));
    }
}

#[test]
fn a_mistake_of_each_kind_is_blamed_on_its_function_and_line() {
    assert_each_kind_is_blamed("cc");
}

#[test]
#[ignore = "needs clang"]
fn clang_does_as_well() {
    assert_driver_has_no_warnings("clang");
    assert_editions_pass("clang");
    assert_each_kind_is_blamed("clang");
}

fn assert_each_kind_is_blamed(compiler: &str) {
    let mut kinds = Vec::from_iter(c_project::mistakes());
    kinds.sort_by_key(|mistake| &mistake.kind);
    kinds.dedup_by_key(|mistake| &mistake.kind);
    assert_eq!(kinds.len(), 16);
    for mistake in kinds {
        assert_blames(mistake, compiler);
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_mistake_is_blamed_on_its_function_and_line() {
    on_two_threads(c_project::mistakes(), |mistake| assert_blames(mistake, "cc"));
}

#[test]
#[ignore = "takes minutes"]
fn every_harmless_habit_costs_nothing() {
    on_two_threads(c_project::harmless(), assert_costs_nothing);
}

#[test]
fn prints_slowness_and_an_unused_wrong_helper_cost_nothing() {
    for name in
        ["debug-prints-to-stdout", "strlen-in-loop-condition", "wrong-helper-that-nothing-calls"]
    {
        assert_costs_nothing(entry(name));
    }
}

#[test]
fn work_in_progress_is_not_written_or_blocked_and_never_failed() {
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

    let out_of_order = grade(&with(&["unwritten-read-line", "unwritten-find-head"]));
    assert_eq!(that_are(&out_of_order, "blocked"), ["load_board", "initialize_snakes", "main"]);
    assert_eq!(function(&out_of_order, "load_board")["blocked_by"][0], "read_line");
    assert!(that_are(&out_of_order, "failed").is_empty());
}

#[test]
fn one_bug_does_not_hide_another() {
    for (names, failed) in [
        (["unwritten-is-snake", "update-leaves-live-set"], &["update_game"][..]),
        (["free-forgets-rows", "main-returns-one-for-missing-file"], &["free_game", "main"]),
        (["line-one-byte-short", "load-leaves-snakes-unset"], &["read_line", "load_board"]),
    ] {
        assert_eq!(that_are(&grade(&with(&names)), "failed"), failed, "{names:?}");
    }
}

#[test]
fn a_fixed_limit_is_shown_at_its_size() {
    let grade = grade(&with(&["snakes-at-most-a-thousand"]));
    let input = &function(&grade, "initialize_snakes")["findings"][0]["input"];
    assert_says(input.as_str().unwrap(), &["with 1001 snakes"]);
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
fn a_getline_of_the_students_own_builds_as_c99() {
    let sandbox = project("current", &[]);
    let own = "int getline(char *line) { return line[0]; }\ngame_t *create_default_game(";
    replace(&sandbox, "p/src/game.c", "game_t *create_default_game(", own);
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
fn a_failure_is_shown_as_text_and_its_command_works() {
    let sandbox = with(&["line-one-byte-short"]);
    let start = "char *read_line(FILE *fp) {";
    replace(&sandbox, "p/src/game.c", start, &format!("{start} puts(\"reading\x1b[2J\");"));
    fs::rename(sandbox.path("p"), sandbox.path("my p")).unwrap();
    let before = sandbox.shell("ls -lR; cat my*/src/* | cksum").stdout;
    let run = sandbox.snake(&["grade", "my p"]);
    assert_says(
        run.exits(1),
        &[
            "5.1 read_line failed 5.2 load_board blocked by read_line",
            "error: read_line writes 1 byte past the end of a 16-byte block --> src/game.c:207 |",
            "the block was allocated here",
            "= input: a line of 15 characters and its newline",
            "it printed: | reading␛[2J",
        ],
    );
    assert!(!run.stdout.contains('\x1b'));
    assert_eq!(sandbox.shell("ls -lR; cat my*/src/* | cksum").stdout, before);

    let alone = sandbox.shell(&command_after("Alone:", &run));
    assert!(alone.exits(1).starts_with("5.1  read_line  failed\n\nerror:"), "{alone:?}");
}

fn command_after(label: &str, run: &Run) -> String {
    let command = run.stdout.lines().find_map(|line| line.strip_prefix(label)).unwrap();
    command.replace("snake grade", "$SNAKE grade")
}

#[test]
#[ignore = "needs gdb"]
fn the_printed_command_opens_the_failing_call_in_gdb() {
    let sandbox = with(&["line-one-byte-short"]);
    let command = command_after("In gdb:", &sandbox.snake(&["grade", "p"]));
    let gdb = sandbox.shell(&format!("echo continue | {command}"));
    assert_says(gdb.exits(0), &["read_line (fp=", "stops the call here", "207 line[used]"]);
}

#[test]
fn a_wrong_tick_comes_with_its_boards_and_its_rule() {
    let run = with(&["update-passes-through-snakes"]).snake(&["grade", "p"]);
    assert_says(
        run.exits(1),
        &["update_game leaves the wrong board", "input expected actual differs", "rule:"],
    );
}

#[test]
fn without_sanitizers_what_is_left_is_checked_and_the_rest_is_said() {
    let sandbox = with(&["line-one-byte-short", "free-forgets-rows"]);
    sandbox
        .write("bin/cc", "#!/bin/sh\ncase \"$*\" in *-fsanitize*) exit 1;; esac\nexec cc \"$@\"\n");
    sandbox.shell("chmod +x bin/cc").exits(0);
    let grade = grade_with(&sandbox, "bin/cc");
    assert_eq!(that_are(&grade, "failed"), ["free_game", "read_line"]);
    assert_says(grade["notes"][0].as_str().unwrap(), &["AddressSanitizer", "went unchecked"]);
}

#[test]
fn trouble_of_our_own_is_exit_code_2() {
    let sandbox = project("sp22", &[]);
    let run = Run::of(sandbox.command(SNAKE).args(["grade", "p"]).env("CC", "no-such-cc"), b"");
    run.refuses(&["`no-such-cc`", "install gcc or clang"]);
    Sandbox::new().snake(&["grade"]).refuses(&["no game.c or state.c"]);
    sandbox.snake(&["grade", "nowhere"]).refuses(&["nowhere"]);
    sandbox
        .snake(&["grade", "p", "--only", "read_line"])
        .refuses(&["no function named read_line", "load_board"]);
}

#[test]
fn the_driver_compiles_without_warnings() {
    assert_driver_has_no_warnings("cc");
}

fn assert_driver_has_no_warnings(compiler: &str) {
    let sandbox = project("current", &[]);
    let driver = crate::support::project_path("src/bin/snake/runner/project/driver/driver.c");
    let names = "GAME game_t,ROW_COUNT num_rows,TAIL_ROW tail_row,TAIL_COLUMN tail_col,HEAD_ROW head_row,HEAD_COLUMN head_col";
    let defines = String::from_iter(names.split(',').map(|name| format!("#define {name}\n")));
    sandbox.write("interface.h", format!("#include \"p/src/game.h\"\n{defines}"));
    for sanitized in ["", "-DSANITIZED"] {
        let flags = "-std=gnu99 -Wall -Wextra -Werror -I. -c";
        sandbox.shell(&format!("{compiler} {sanitized} {flags} '{}'", driver.display())).exits(0);
    }
}
