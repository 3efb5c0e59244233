//! What makes `grade` quick changes no verdict: the cache, shared processes and `--only`.

use std::fs;

use super::project::{replace, with};
use super::submission::{PRINT_ROWS, game_h};
use crate::support::{Sandbox, assert_says};

#[test]
fn a_cache_in_any_state_gives_the_same_report() {
    let sandbox = with(&["line-one-byte-short"]);
    let grade = "XDG_CACHE_HOME=$PWD/cache $SNAKE grade p --only read_line";
    let report = |before: &str| sandbox.shell(&format!("{before}; {grade}")).exits(1).to_owned();
    let inodes = || sandbox.shell("ls -i cache/snek-cli").stdout;

    // Two runs fill it at the same time.
    let first = report(&format!("({grade} > other &)"));
    assert_says(&first, &["read_line writes line[16]"]);
    assert_eq!(report("until grep -q Step other; do sleep 0.1; done"), first);
    let kept = inodes();
    assert_eq!((sandbox.read("other"), report("true")), (first.clone(), first.clone()));
    assert_eq!(inodes(), kept, "something was built again");

    for name in sandbox.names_in("cache/snek-cli") {
        let path = sandbox.path(&format!("cache/snek-cli/{name}"));
        let mut bytes = fs::read(&path).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle..].reverse();
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(report("true"), first);
    assert_eq!(report("rm -r cache; touch cache"), first);
}

fn assert_scores(sandbox: &Sandbox, compiler: &str, points: u32) {
    let run = sandbox.shell(&format!("CC='{compiler}' $SNAKE grade ann"));
    assert_says(run.exits(1), &[&format!("\n{points} of 100 points")]);
}

#[test]
fn a_changed_header_is_noticed() {
    let sandbox = Sandbox::new();
    sandbox.submit("ann", &PRINT_ROWS.replace("= 0", "= FIRST"));
    for (first, points) in [(0, 8), (1, 0), (0, 8)] {
        sandbox.write("ann/game.h", format!("{}#define FIRST {first}\n", game_h()));
        assert_scores(&sandbox, "cc", points);
    }
}

/// The preprocessed text is the same each time, and only the meaning of `char` differs.
#[test]
fn a_changed_compiler_behind_a_script_or_a_launcher_is_noticed() {
    let sandbox = Sandbox::new();
    sandbox.submit("ann", &format!("if ((char)200 < 0) {PRINT_ROWS}"));
    sandbox.write("bin/script", "#!/bin/sh\nexec \"$(dirname \"$0\")/inner\" \"$@\"\n");
    let launcher = format!(
        "#include <unistd.h>\nint main(int count, char **words) {{ return execv({:?}, words); }}",
        sandbox.path("bin/inner")
    );
    sandbox.write("launcher.c", launcher).write("bin/inner", "");
    sandbox.shell("cc launcher.c -o bin/launcher; chmod +x bin/*").exits(0);
    for (flag, points) in [("-fsigned-char", 8), ("-funsigned-char", 0)] {
        sandbox.write("bin/inner", format!("#!/bin/sh\nexec cc {flag} \"$@\"\n"));
        assert_scores(&sandbox, "bin/script", points);
        assert_scores(&sandbox, "bin/launcher", points);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_assembly_takes_in_is_noticed() {
    let sandbox = Sandbox::new();
    let assembly = r#"__asm__(".pushsection .data; .hidden flag; flag: .incbin \"project/flag\"; .popsection");"#;
    let body = format!(
        "// include \"flag\"\n{assembly}\nextern char flag __attribute__((visibility(\"hidden\")));\n\
         if (flag == 'y') {PRINT_ROWS}"
    );
    sandbox.submit("ann", &body);
    for (flag, points) in [("y", 8), ("n", 0)] {
        sandbox.write("ann/flag", flag);
        assert_scores(&sandbox, "cc", points);
    }
}

#[test]
fn no_case_notices_the_one_before() {
    let sandbox = Sandbox::new();
    let counts_calls = "char count[] = {getenv(\"N\") ? *getenv(\"N\") + 1 : 1, 0};
        setenv(\"N\", count, 1); if (*count > 16) return;";
    // A case may see what earlier calls left only if it is meant to look for that.
    let bodies = [
        ("once", "static int calls; if (calls++) return;", 0.0),
        ("first", "static int calls; if (!calls++ && game->num_rows == 18) return;", 0.0),
        // No case has this many calls, and all the cases together have.
        ("environment", counts_calls, 8.0),
    ];
    for (name, start, _) in bodies {
        sandbox.submit(name, &format!("{start}\n{PRINT_ROWS}"));
    }
    let json = sandbox.snake(&["grade", "--json", "once", "first", "environment"]).json(1);
    for (index, (name, _, score)) in bodies.into_iter().enumerate() {
        assert_eq!(json["submissions"][index]["score"], score, "{name}");
    }
}

#[test]
fn only_leaves_out_nothing_that_bears_on_its_function() {
    let sandbox = with(&["load-pads-every-row", "snake-exits-on-other-glyphs"]);
    let only = |name| sandbox.snake(&["grade", "p", "--only", name]);
    assert_says(only("is_tail").exits(0), &["is_tail passed", "for the whole project"]);
    assert_says(only("is_snake").exits(1), &["is_snake calls exit"]);
    assert_says(only("5").exits(1), &["read_line passed", "load_board keeps"]);
    assert_says(only("4.1").exits(1), &["all 7 tests passed"]);
    let json = sandbox.snake(&["grade", "p", "--only", "is_tail", "--json"]).json(0);
    let submission = &json["submissions"][0];
    assert_eq!(submission["functions"][0]["status"], "passed");
    assert!(submission["score"].is_null() && submission["functions"][1].is_null());

    replace(
        &sandbox,
        "p/src/game.c",
        "game_t *create_default_game(",
        "oops game_t *create_default_game(",
    );
    assert_says(only("is_tail").exits(1), &["does not compile", "oops"]);
}
