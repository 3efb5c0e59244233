//! `snake test`.

use serde_json::Value;

use crate::support::{Sandbox, assert_says, board};

fn case<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["cases"].as_array().unwrap().iter().find(|case| case["name"] == name).unwrap()
}

/// A folder `t` with one pair, in which a snake dies.
fn with_one_pair() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("t/a-in.snk", "#####\n#d>D#\n#####\n")
        .write("t/a-ref.snk", "#####\n#d>x#\n#####\n");
    sandbox
}

#[test]
fn a_correct_program_and_our_engine_pass() {
    let sandbox = Sandbox::new();
    let report = sandbox.judge(&["test", "--io", "all", "--json"], "").json(0);
    for name in [
        "move-right (files)",
        "move-right (stdout)",
        "move-right (stdin)",
        "move-right (stdin-file)",
        "default-board",
        "missing-input-exits-255",
    ] {
        assert_eq!(case(&report, name)["verdict"], "passed");
    }
    assert_says(sandbox.snake(&["test"]).exits(0), &["References: 42 ok, 0 wrong"]);
    assert_says(sandbox.snake(&["test", "--edition", "sp22"]).exits(0), &["11 ok, 0 wrong"]);
}

#[test]
fn the_suite_catches_each_planted_bug_in_the_case_named_for_it() {
    for (bug, name, rule) in [
        ("through-x", "dead-head-kills", "dead-head"),
        ("reverse-order", "first-snake-takes-the-cell", "order"),
        ("column-order", "order-is-by-row-then-column", "order"),
        ("one-fruit", "each-meal-places-a-fruit", "fruit-count"),
        ("late-fruit", "new-fruit-can-be-eaten-at-once", "fruit-timing"),
        ("late-fruit", "fruit-comes-before-the-next-move", "fruit-timing"),
        ("counts-newline", "fruit-uses-its-own-rows-length", "fruit-place"),
        ("free-tail", "own-tail-kills", "solid-tail"),
        ("free-tail", "later-tail-kills", "solid-tail"),
        ("stops-at-wall", "snake-behind-an-inner-wall", "every-snake"),
        ("swapped-draws", "fruit-row-is-drawn-first", "fruit-place"),
        ("head-order", "order-is-by-tail-not-head", "order"),
        ("generator-restarts", "generator-keeps-its-state", "fruit-place"),
        ("first-row-length", "fruit-uses-its-own-rows-length", "fruit-place"),
        ("corner-fruit", "eating-grows", "fruit-place"),
        ("two-fruits", "twenty-meals", "fruit-count"),
        ("scans-first-width", "snake-beyond-the-first-rows-width", "every-snake"),
        ("ignores-^", "each-body-glyph-kills", "collision"),
        ("ignores-W", "each-head-glyph-kills", "collision"),
        ("ignores-s", "each-tail-glyph-kills", "solid-tail"),
        ("fixed-buffer", "rows-of-every-length", "shape"),
        ("fixed-buffer", "rows-of-100000-columns", "shape"),
        ("pads-rows", "ragged-rows-keep-their-lengths", "layout"),
    ] {
        let report = Sandbox::new().judge(&["test", "--json", "--filter", name], bug).json(1);
        assert_eq!(case(&report, name)["verdict"], "wrong-output", "{bug}");
        assert_eq!(case(&report, name)["difference"]["rule"], rule, "{bug}");
    }
    let run = Sandbox::new().judge(&["test", "--io", "all", "--filter", "missing"], "wrong-exit");
    assert_says(run.exits(1), &["exit code 1, where a missing input file calls for 255"]);
}

#[test]
fn files_are_read_as_the_courses_makefile_reads_them() {
    let sandbox = Sandbox::new();
    sandbox.write("t/a-in.txt", "#d>D #\r\n").write("t/a-ref.txt", "\u{FEFF}# d>D#\r\n");
    assert_says(sandbox.judge(&["test", "t"], "").exits(0), &["1 passed"]);
    assert_eq!(sandbox.read("t/a-in.txt"), "#d>D #\r\n");
}

#[test]
fn bless_writes_only_missing_references_unless_forced() {
    let sandbox = Sandbox::new();
    sandbox
        .write("t/a-in.snk", "#dD #\n")
        .write("t/b-in.txt", "#dD #\n")
        .write("t/b-ref.txt", "#\n");
    assert_says(
        sandbox.snake(&["test", "t", "--filter", "a"]).exits(1),
        &["no reference", "a-in.snk", "no case ran"],
    );
    assert_says(sandbox.snake(&["test", "t", "--bless"]).exits(1), &["1 ok, 1 wrong"]);
    assert_eq!((&*sandbox.read("t/a-ref.snk"), &*sandbox.read("t/b-ref.txt")), ("# dD#\n", "#\n"));
    sandbox.snake(&["test", "t", "--bless", "--force"]).exits(0);
    assert_eq!(sandbox.read("t/b-ref.txt"), "# dD#\n");
}

#[test]
fn a_broken_case_does_not_stop_the_others() {
    let sandbox = with_one_pair();
    sandbox.write("t/0-in.snk", "?").write("t/0-ref.snk", "#");
    assert_says(sandbox.snake(&["test", "t"]).exits(1), &["broken case 0", "1 ok, 1 wrong"]);
}

#[test]
fn reports_are_written_for_graders() {
    let sandbox = with_one_pair();
    sandbox.write("t/b&c-in.snk", "#d>Dd>D #\n").write("t/b&c-ref.snk", "#d>x d>D#\n");
    sandbox
        .judge(
            &["test", "t", "--junit", "j.xml", "--gradescope", "g.json", "--color", "always"],
            "free-tail",
        )
        .exits(1);

    let xml = sandbox.read("j.xml");
    let xml = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(xml.root_element().attribute("tests"), Some("2"));
    let attributes = Vec::from_iter(xml.root_element().attributes().map(|one| one.name()));
    assert_eq!(attributes, ["name", "tests", "failures", "errors"], "as junit-10.xsd allows");
    let failure = xml.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert_eq!(failure.parent().unwrap().attribute("name"), Some("b&c"));
    assert_says(failure.attribute("message").unwrap(), &["snake 1's tail"]);

    let results: Value = serde_json::from_str(&sandbox.read("g.json")).unwrap();
    assert_eq!(results["score"], 1);
    let failed = &results["tests"][1];
    assert_eq!(
        (&failed["score"], &failed["max_score"], &failed["status"]),
        (&0.into(), &1.into(), &"failed".into())
    );
    assert!(!failed["output"].as_str().unwrap().contains('\x1b'));
}

#[test]
fn a_submission_that_did_not_compile_scores_zero() {
    let sandbox = with_one_pair();
    sandbox.write("g.json", r#"{"score": 1}"#);
    sandbox.snake(&["test", "t", "--gradescope", "g.json", "--", "./nothing"]).exits(2);
    let results: Value = serde_json::from_str(&sandbox.read("g.json")).unwrap();
    assert_eq!(results["score"], 0);
    assert_says(results["tests"][0]["output"].as_str().unwrap(), &["cannot run ./nothing"]);
}

#[test]
fn every_report_is_replaced_when_the_test_cannot_run() {
    let sandbox = with_one_pair();
    let report = sandbox.snake(&["test", "t", "--json", "--", "./nothing"]).json(2);
    assert_eq!(
        (&report["ok"], &report["cases"][0]["verdict"]),
        (&false.into(), &"broken-case".into())
    );
    sandbox.write("g.json", r#"{"score": 1}"#);
    sandbox.judge(&["test", "t", "--junit", "no/j.xml", "--gradescope", "g.json"], "").exits(2);
    assert_says(&sandbox.read("g.json"), &[r#""score": 0"#, "cannot write no/j.xml"]);
}

#[test]
fn an_input_outside_the_contract_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.write("t/a-in.snk", board("#######|#d>Dx #|#######"));
    let run = sandbox.judge(&["test", "t", "--bless"], "through-x");
    assert_says(&run.stderr, &["outside the course's contract (a stray `x`"]);
    assert_says(run.exits(1), &["note: the program may not be at fault"]);
    assert!(!run.stdout.contains("hint:"));
}

#[test]
fn a_program_that_cannot_run_is_trouble() {
    let sandbox = with_one_pair();
    sandbox.snake(&["test", "t", "--", "./nothing"]).refuses(&["cannot run ./nothing"]);
    sandbox.snake(&["test", "t", "--", "no-such-program"]).refuses(&["not on PATH"]);
    sandbox.snake(&["test", "t/a-in.snk"]).refuses(&["goes after `--`"]);
    sandbox.snake(&["test", "nowhere"]).refuses(&["nowhere"]);
}

#[test]
fn without_a_program_nothing_reads_as_a_pass() {
    let sandbox = with_one_pair();
    for args in [&["test"][..], &["test", "t"], &["test", "--puzzle", "od"]] {
        let run = sandbox.snake(args);
        assert_says(run.exits(0), &["No program was tested"]);
        assert!(!run.stdout.contains("passed"), "{}", run.stdout);
    }
    assert_eq!(sandbox.snake(&["test", "t", "--json"]).json(0)["tested_program"], false);
    sandbox.snake(&["test", "t", "--gradescope", "g.json"]).refuses(&["no program"]);
    assert_says(&sandbox.read("g.json"), &[r#""score": 0"#]);
}

#[test]
fn a_wrong_reference_neither_fails_a_right_program_nor_passes_a_wrong_one() {
    let sandbox = with_one_pair();
    sandbox.write("t/a-ref.snk", sandbox.read("t/a-in.snk"));
    let right = sandbox.judge(&["test", "t"], "");
    assert_says(right.exits(1), &["broken case a", "a-ref.snk is not what the rules make"]);
    #[cfg(unix)]
    assert_says(sandbox.snake(&["test", "t", "--", "cat", "{in}"]).exits(1), &["broken case a"]);
}

#[cfg(unix)]
mod misbehaviour {
    use super::*;
    use crate::support::SNAKE;

    fn verdict_on(script: &str, args: &[&str]) -> Value {
        let sandbox = with_one_pair();
        let run =
            sandbox.snake(&[&["test", "t", "--json"], args, &["--", "sh", "-c", script]].concat());
        assert_eq!(sandbox.read("t/a-in.snk"), "#####\n#d>D#\n#####\n");
        serde_json::from_str::<Value>(&run.stdout).unwrap()["cases"][0].take()
    }

    #[test]
    fn each_way_of_failing_has_its_verdict() {
        for (script, verdict, message) in [
            ("tr D x < {in} > {out}; echo scribble > {in}", "passed", ""),
            ("tr D x < {in}", "passed", ""),
            ("tr D x > {out}", "passed", ""),
            ("tr D x < {in} > {out}; exit 9", "crashed", "exit code 9"),
            ("kill -SEGV $$", "crashed", "killed by SIGSEGV"),
            ("true", "no-output", "did not create"),
            ("mkfifo {out}", "no-output", "did not create"),
            (": {in}", "no-output", "printed nothing"),
            ("yes > {out}", "wrong-output", "16 MiB of output"),
            ("tr D x < {in}; echo", "wrong-output", "doubled newline"),
        ] {
            let case = verdict_on(script, &[]);
            assert_eq!(case["verdict"], verdict, "{script}");
            assert_says(case["message"].as_str().unwrap_or_default(), &[message]);
        }
    }

    #[test]
    fn a_crash_on_a_large_board_names_its_size_and_both_ends_of_the_log() {
        let run = Sandbox::new().snake(&[
            "test",
            "--filter",
            "100000-columns",
            "--",
            "sh",
            "-c",
            "test $(wc -c < {in}) -lt 999 && exec cat {in}; seq 9999 >&2; exit 3",
        ]);
        assert_says(
            run.exits(1),
            &["| 1 | 2", "| 7 | ... | 9993", "has 100000 columns: look for a buffer"],
        );
    }

    #[test]
    fn a_closed_pipe_does_not_hide_a_failure() {
        let script = "{ $SNAKE test t -- sh -c 'sleep 0.2'; echo $? >&2; } | true";
        assert!(with_one_pair().shell(script).stderr.ends_with("`--`\n1\n"));
    }

    #[test]
    fn a_run_under_nohup_survives_a_hang_up() {
        let script = "nohup $SNAKE test t -- sh -c 'kill -HUP $PPID; sleep 0.1; tr D x < {in}'";
        assert_says(with_one_pair().shell(script).exits(0), &["1 passed"]);
    }

    /// The program holds a FIFO open, so `cat` ends only once it is dead.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_hang_up_ends_the_program_and_leaves_no_old_report() {
        let sandbox = with_one_pair();
        sandbox.write("g.json", "old");
        let script = "mkfifo f; env --default-signal=HUP $SNAKE test t --timeout 600 --gradescope g.json \
                      -- sh -c 'exec sleep 600 > f' & exec < f; kill -HUP $!; cat; wait $!; echo $?";
        assert_eq!(sandbox.shell(script).exits(0), "129\n");
        assert_says(&sandbox.read("g.json"), &["stopped before its end"]);
    }

    #[test]
    fn identical_failures_are_told_once_with_the_programs_prints() {
        let script = "echo to-stdout; echo to-stderr >&2; exit 3";
        let run = Sandbox::new().snake(&["test", "--filter", "move", "--", "sh", "-c", script]);
        assert_says(run.exits(1), &["| to-stdout", "crashed move-each-way (like move-right)"]);
        assert_eq!(run.stdout.matches("| to-stderr").count(), 1);
        let case = verdict_on("echo debugging; cp {in} {out}", &[]);
        assert_eq!(
            (&case["verdict"], &case["stdout"]),
            (&"wrong-output".into(), &"debugging".into())
        );
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn only_its_owner_can_enter_the_scratch_folder() {
        let script = "stat -c %a $(dirname {in}) $(dirname {out}) >&2; tr D x < {in} > {out}";
        let run =
            with_one_pair().shell(&format!("umask 000; $SNAKE test t --json -- sh -c '{script}'"));
        assert_eq!(run.json(0)["cases"][0]["stderr"], "700\n700");
    }

    #[test]
    fn a_misplaced_flag_gets_a_warning() {
        let run = with_one_pair().snake(&["test", "t", "--", "true", "--io", "all"]);
        assert_says(&run.stderr, &["--io is after `--`"]);
    }

    #[test]
    fn a_crash_shows_the_end_of_standard_error_as_text() {
        let run = with_one_pair().judge(&["test", "t"], "aborts-on-death");
        assert_says(run.exits(1), &["crashed a", "SIGABRT", "| about to die"]);
        assert!(!run.stdout.contains('\x1b'));
    }

    /// The grandchild holds a FIFO open, so `cat` ends only once it is dead.
    #[test]
    fn a_time_out_or_a_signal_ends_the_whole_group() {
        let hang = "-- sh -c 'sleep 600 > f & wait'";
        let sandbox = with_one_pair();
        let timed =
            sandbox.shell(&format!("mkfifo f; cat f & $SNAKE test t --timeout 1 {hang}; wait"));
        assert_says(timed.exits(0), &["timed out a", "after 1 s"]);
        let script = format!(
            "mkdir tmp; TMPDIR=tmp $SNAKE test t --timeout 600 {hang} & exec < f; kill $!; \
             cat; wait $!; echo $?; ls tmp"
        );
        assert_eq!(sandbox.shell(&script).exits(0), "143\n");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn memory_is_limited() {
        let case = verdict_on("ulimit -v >&2; tr D x < {in}", &["--memory", "100M"]);
        assert_eq!((&case["verdict"], &case["stderr"]), (&"passed".into(), &"102400".into()));
        let case = verdict_on("kill -SEGV $$", &["--memory", "100M"]);
        assert_eq!(case["signal"], "SIGSEGV");
        assert_says(case["notes"][0].as_str().unwrap(), &["--memory limit of 100 MiB"]);
    }

    #[test]
    fn a_students_snake_is_not_mistaken_for_ours() {
        let sandbox = with_one_pair();
        let path = std::path::Path::new(SNAKE).parent().unwrap().display();
        let run = sandbox
            .shell(&format!("touch snake; chmod +x snake; PATH='{path}' $SNAKE test t -- snake"));
        run.refuses(&["could be ./snake"]);
        for command in ["test t", "fuzz"] {
            let run =
                sandbox.shell(&format!("rm -f snake; PATH='{path}' $SNAKE {command} -- snake"));
            run.refuses(&["is the judge itself"]);
        }
    }
}
