//! Other compilers and dialects, and the driver's own C.

use super::compile_errors::assert_causes_are_named;
use super::marks::assert_slips_are_marked;
use super::planted::{assert_each_kind_is_blamed, assert_editions_pass};
use super::project::{grade, grade_with, project, replace, that_are, with};
use crate::support::{Sandbox, assert_says, project_path};

pub const DRIVER: &str = "src/bin/snake/grade/driver/c";

fn assert_driver_has_no_warnings(compiler: &str) {
    let flags = "-std=gnu99 -Wall -Wextra -Werror -fno-builtin -fsyntax-only";
    let files = format!("'{0}/driver.c' '{0}/shim.c'", project_path(DRIVER).display());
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
