//! Other compilers and dialects, and the driver's own C.

use serde_json::Value;

use super::compile_errors::assert_causes_are_named;
use super::marks::assert_slips_are_marked;
use super::planted::{assert_each_kind_is_blamed, assert_editions_pass};
use super::project::{function, grade, grade_with, project, replace, that_are, with};
use crate::support::{Sandbox, assert_says, project_path};

pub const DRIVER: &str = "src/bin/snake/grade/driver/c";

fn assert_driver_has_no_warnings(compiler: &str) {
    let flags = "-std=gnu99 -Wall -Wextra -Werror -fno-builtin -fsyntax-only";
    let files =
        format!("'{0}/driver.c' '{0}/shim.c' '{0}/own_tmp.c'", project_path(DRIVER).display());
    for sanitized in ["", "-DSANITIZED"] {
        Sandbox::new().shell(&format!("{compiler} {sanitized} {flags} {files}")).exits(0);
    }
}

#[test]
fn the_driver_compiles_without_warnings() {
    assert_driver_has_no_warnings("cc");
}

#[test]
#[ignore = "needs clang"]
fn clang_does_as_well() {
    assert_driver_has_no_warnings("clang");
    assert_editions_pass("clang");
    assert_each_kind_is_blamed("clang");
    assert_slips_are_marked("clang");
    assert_causes_are_named("clang");
}

#[test]
fn a_getline_of_the_students_own_builds_as_c99() {
    let sandbox = project("current", &[]);
    let own = "int getline(char *line) { return line[0]; }\ngame_t *create_default_game(";
    replace(&sandbox, "p/src/game.c", "game_t *create_default_game(", own);
    assert_eq!(grade(&sandbox)["score"], 100.0);
}

/// Makes `bin/cc` a compiler that runs `script` first.
fn wrap_compiler(sandbox: &Sandbox, script: &str) {
    sandbox.write("bin/cc", format!("#!/bin/sh\n{script}\nexec cc \"$@\"\n"));
    sandbox.shell("chmod +x bin/cc").exits(0);
}

#[test]
fn without_sanitizers_what_is_left_is_checked_and_the_rest_is_said() {
    let sandbox = with(&["line-one-byte-short", "free-forgets-rows"]);
    let spin = "__attribute__((constructor)) static void spin(void) { for (;;) {} }";
    for script in [
        "case \"$*\" in *-fsanitize*) exit 1;; esac",
        // AddressSanitizer never gets as far as `main`.
        &format!(
            "case \"$*\" in *-DSANITIZED*) echo '{spin}' > spin.h; set -- -include spin.h \"$@\";; esac"
        ),
        // It starts, and finds nothing.
        "case \"$*\" in *-fsanitize=*\\ -c\\ *) set -- \"$@\" -fno-sanitize=all;; esac",
    ] {
        wrap_compiler(&sandbox, script);
        let grade = grade_with(&sandbox, "bin/cc");
        assert_eq!(that_are(&grade, "failed"), ["free_game", "read_line"], "{script}");
        assert_says(grade["notes"][0].as_str().unwrap(), &["AddressSanitizer", "went unchecked"]);
    }
}

#[test]
fn a_compiler_that_cannot_build_the_driver_or_a_library_is_refused_in_its_own_words() {
    let sandbox = project("sp22", &[]);
    for step in ["-rdynamic", "-shared"] {
        let error = "echo 'ld: cannot find crt9.o' >&2; exit 1";
        wrap_compiler(&sandbox, &format!("case \"$*\" in *{step}*) {error};; esac"));
        sandbox.shell("CC=bin/cc $SNAKE grade p").refuses(&["`bin/cc`", "cannot find crt9.o"]);
    }
}

#[test]
fn flags_in_cc_change_no_finding() {
    let sandbox = with(&["default-row-has-no-room-for-nul"]);
    // macOS fortifies like this, whatever the optimisation.
    let fortify = "#include <string.h>\n#if _FORTIFY_SOURCE\n\
                   #define strcpy(to, from) __builtin___strcpy_chk(to, from, 1)\n#endif\n";
    sandbox.write("p/src/game.h", fortify.to_owned() + &sandbox.read("p/src/game.h"));
    let compiler = "cc -O2 -D_FORTIFY_SOURCE=3 -Wall -Werror -flto -fdiagnostics-color=always";
    let findings = |grade: Value| function(&grade, "create_default_game")["findings"].clone();
    let flagged = findings(grade_with(&sandbox, compiler));
    assert_says(flagged[0]["message"].as_str().unwrap(), &["copies 22 bytes"]);
    assert_eq!(flagged, findings(grade(&sandbox)));
}

#[test]
fn without_line_numbers_no_other_function_is_blamed() {
    for names in
        [["free-forgets-rows", "line-one-byte-short"], ["load-pads-every-row", "free-each-snake"]]
    {
        let sandbox = with(&names);
        wrap_compiler(&sandbox, "set -- \"$@\" -g0");
        let (with_lines, without) = (grade(&sandbox), grade_with(&sandbox, "bin/cc"));
        let mut expected = that_are(&with_lines, "failed");
        expected.retain(|name| function(&with_lines, name)["findings"][0]["kind"] != "waste");
        assert_eq!(that_are(&without, "failed"), expected);
        assert_says(without["notes"][0].as_str().unwrap(), &["no line numbers"]);
    }
}

#[test]
#[ignore = "needs the compilers that SNAKE_TEST_COMPILERS lists"]
fn other_compilers_do_as_well() {
    let compilers = std::env::var("SNAKE_TEST_COMPILERS").expect("compilers, with commas between");
    for compiler in compilers.split(',') {
        assert_editions_pass(compiler);
        assert_each_kind_is_blamed(compiler);
    }
}
