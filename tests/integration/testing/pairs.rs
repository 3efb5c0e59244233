//! A folder of pairs, however its files were named and saved.

use crate::support::{Sandbox, assert_says};

const BEFORE: &str = "#######\n#d>D  #\n#######\n";
const AFTER: &str = "#######\n# d>D #\n#######\n";

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 = "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    let texts = [
        text.to_owned(),
        text.trim_end().to_owned(),
        format!("\n{text}\n"),
        text.replace('\n', "  \r\n"),
        text.replace(' ', "\u{A0}"),
        text.lines().map(|line| format!("    {line}\n")).collect(),
    ];
    texts.map(Vec::from).into_iter().chain([utf16.collect()]).collect()
}

#[test]
fn a_pair_saved_by_hand_passes_a_correct_program_and_fails_a_wrong_one() {
    let sandbox = Sandbox::new();
    for (one, input) in saved_forms(BEFORE).iter().enumerate() {
        for (other, reference) in saved_forms(AFTER).iter().enumerate() {
            sandbox.write(&format!("t/{one}{other}-in.snk"), input);
            sandbox.write(&format!("t/{one}{other}-ref.snk"), reference);
        }
    }
    assert_says(sandbox.judge(&["test", "t"], "").exits(0), &["49 passed"]);
    assert_says(sandbox.snake(&["test", "t"]).exits(0), &["49 ok"]);
    #[cfg(unix)]
    assert_says(sandbox.snake(&["test", "t", "--", "cat", "{in}"]).exits(1), &["0 passed"]);
}

#[test]
fn cells_that_a_snake_left_at_an_open_edge_are_not_padding() {
    let sandbox = Sandbox::new();
    sandbox.write("t/a-in.snk", "d>D  #\n").write("t/a-ref.snk", " d>D #");
    sandbox.judge(&["test", "t"], "").exits(0);
}

#[test]
fn files_that_cannot_be_a_pair_blame_no_program() {
    let sandbox = Sandbox::new();
    sandbox.write("t/a-in.snk", BEFORE.replace('\n', "\r"));
    sandbox.snake(&["test", "t", "--bless"]).refuses(&["t/a-in.snk:1:8", "CR"]);
    assert!(!sandbox.path("t/a-ref.snk").exists());
    sandbox.write("t/a-ref.snk", AFTER).write("t/b-in.snk", BEFORE).write("t/b-ref.snk", "TODO");
    let run = sandbox.judge(&["test", "t"], "");
    assert_says(run.exits(1), &["broken case a", "broken case b", "the reference is no board"]);
}

#[test]
fn no_pair_is_skipped_in_silence() {
    let sandbox = Sandbox::new();
    for (input, reference) in [
        ("a-IN.SNK", "a-REF.SNK"),
        ("b-in.snk.txt", "b-ref.snk.txt"),
        ("c-In.txt", "c-ref.snk"),
        ("d_in.snk", "d_ref.snk"),
        ("notes.txt", "e-ref.snk"),
    ] {
        sandbox.write(&format!("t/{input}"), BEFORE).write(&format!("t/{reference}"), AFTER);
    }
    let run = sandbox.judge(&["test", "t"], "");
    assert_says(run.exits(0), &["3 passed"]);
    assert_says(&run.stderr, &["d_in.snk is not run", "e-ref.snk is not run"]);
    assert!(!run.stderr.contains("notes.txt"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_need_not_be_utf8() {
    let sandbox = Sandbox::new();
    sandbox.write("t/x", BEFORE);
    let script =
        r#"n=$(printf 't/caf\351'); mv t/x "$n-in.snk"; $SNAKE test t --bless; cat "$n-ref.snk""#;
    assert_says(sandbox.shell(script).exits(0), &["1 ok", AFTER]);
}

#[test]
fn a_huge_file_is_refused_without_being_read() {
    let sandbox = Sandbox::new();
    sandbox.write("t/a-in.snk", BEFORE);
    std::fs::File::create(sandbox.path("t/a-ref.snk")).unwrap().set_len(2 << 30).unwrap();
    assert_says(sandbox.snake(&["test", "t"]).exits(1), &["larger than the limit of 1 GiB"]);
}

#[cfg(unix)]
#[test]
fn printed_commands_run_whatever_the_names() {
    let sandbox = Sandbox::new();
    let rerun = |stdout: &str| {
        let command = stdout.lines().find_map(|line| line.strip_prefix("  snake test")).unwrap();
        sandbox.shell(&format!("BUG=through-x $SNAKE test {command}"))
    };
    let saved = sandbox.judge(&["fuzz", "--save=-x y"], "through-x");
    assert_says(rerun(saved.exits(1)).exits(1), &["0 passed, 1 failed"]);
    sandbox.shell("cd ./-x*; for r in in ref; do cp fuzz-001-$r.snk ./-b-$r.snk; done").exits(0);
    let tested = sandbox.judge(&["test", "./-x y", "--io", "all"], "through-x");
    assert_says(rerun(tested.exits(1)).exits(1), &["wrong output -b", "0 passed, 1 failed"]);
}
