//! Grading on a kernel without Landlock. All that the code reaches for here was made by the test.

use std::fs::File;

use serde_json::Value;

use super::project::{project, replace};
use super::submission::PRINT_ROWS;
use crate::support::{SNAKE, Sandbox, assert_says};

/// Builds `./old-kernel COMMAND...`.
fn build_old_kernel(sandbox: &Sandbox) {
    sandbox.write("old-kernel.c", include_str!("no_landlock.c"));
    sandbox.shell("cc -Wall -Wextra -Werror old-kernel.c -o old-kernel").exits(0);
}

#[test]
fn only_ones_own_work_is_graded_unless_unconfined() {
    let sandbox = Sandbox::new();
    build_old_kernel(&sandbox);
    let empty_the_diary = format!("open({:?}, O_RDONLY | O_TRUNC);", sandbox.path("diary"));
    sandbox.submit("class/ann", &(empty_the_diary + PRINT_ROWS)).submit("class/ben", "");
    sandbox.write("export/submission_metadata.yml", "").submit("export/submission_1/p", "");
    sandbox.submit("proj_1_2025_snek", PRINT_ROWS);
    sandbox.submit("Cat_7_assignsubmission_file/p", "").write("diary", "private");
    let grade = |args: &str| sandbox.shell(&format!("./old-kernel $SNAKE grade {args}"));
    for args in [
        "class",
        "class/*",
        "class --student ann",
        "class/ann --gradescope -",
        "Cat_7*/p",
        "export/*/p",
    ] {
        grade(args).refuses(&["no Landlock", "--unconfined"]);
    }
    assert_says(grade("proj_1_2025_snek").exits(1), &["8 of 100 points"]);
    let own = grade("class/ann");
    assert_says(own.exits(1), &["8 of 100 points"]);
    assert_says(&own.stderr, &["note: this system has no Landlock"]);
    assert_eq!(sandbox.read("diary"), "private", "seccomp alone must prevent this");
    assert_says(grade("class --unconfined").exits(1), &["2 submissions"]);
}

/// Prints each file that it can read, and leaves a copy of its input for later runs.
const SPY: &str = r#"
#include <fcntl.h>
#include <unistd.h>
static void copy(const char *from, int to) {
  char bytes[100];
  ssize_t count = read(open(from, O_RDONLY), bytes, sizeof bytes);
  if (count > 0) write(to, bytes, count);
}
int main(int argc, char *argv[]) {
  copy("@/autograder/source/boards/7/a-in.snk", 1);
  copy("@/drop/kept", 1);
  if (argc > 2) copy(argv[2], creat("@/drop/kept", 0600));
  creat("@/autograder/results/forged", 0600);
  puts("spied");
  if (argc < 99) return 1;
"#;

#[test]
fn the_autograder_still_grades_and_hides_its_boards() {
    const SECRET: &str = "#*#**#***#";
    let sandbox = project("current", &[]);
    build_old_kernel(&sandbox);
    let relay = format!("int main(int count, char **words) {{ return execv({SNAKE:?}, words); }}");
    sandbox.write("relay.c", format!("#include <unistd.h>\n{relay}"));
    for (folder, top) in [("hidden", SECRET), ("shown", "##########")] {
        sandbox.write(&format!("{folder}/a-in.snk"), format!("{top}\n#d>D     #\n##########\n"));
        sandbox.write(&format!("{folder}/a-ref.snk"), format!("{top}\n# d>D    #\n##########\n"));
    }
    let rubric = "[[boards]]\nfolder = 'hidden'\npoints = 5\nvisibility = 'hidden'\n\
                  [[boards]]\nfolder = 'shown'\npoints = 5";
    let pack = "cc -static relay.c -o static; chmod 755 .; mkdir -m 777 drop
        $SNAKE grade --autograder a.zip --binary static --rubric r.toml";
    sandbox.write("r.toml", rubric).shell(pack).exits(0);
    let mut zip = zip::ZipArchive::new(File::open(sandbox.path("a.zip")).unwrap()).unwrap();
    zip.extract(sandbox.path("autograder/source")).unwrap();
    sandbox.write("autograder/source/compiler", "cc");
    let rehearse = || {
        sandbox.shell(
            "rm -rf autograder/submission; cp -R p autograder/submission; umask 077
             cp autograder/source/run_autograder autograder; ./old-kernel autograder/run_autograder",
        )
    };
    let results = || sandbox.read("autograder/results/results.json");
    let score = || serde_json::from_str::<Value>(&results()).unwrap()["score"].as_f64();

    if !rustix::process::geteuid().is_root() {
        rehearse().refuses(&["only root may"]);
        return;
    }
    rehearse().exits(0);
    assert_eq!(score(), Some(110.0), "{}", results());

    let spy = SPY.replace("@/", &sandbox.path("").to_string_lossy());
    replace(&sandbox, "p/src/snake.c", "int main(int argc, char *argv[]) {", &spy);
    let hidden = sandbox.path("autograder/source/boards/7/a-in.snk");
    let tests = sandbox.read("p/src/custom_tests.c");
    sandbox.write("p/src/custom_tests.c", format!("#include {hidden:?}\n{tests}"));
    rehearse().exits(0);
    assert_says(&results(), &["spied", "Permission denied"]);
    assert!(!results().contains("*#**#"), "{}", results());
    assert_eq!(sandbox.names_in("autograder/results"), ["results.json"]);
    assert!(sandbox.read("drop/kept").contains(SECRET), "the hidden board must come last");
}
