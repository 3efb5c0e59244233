//! The autograder's zip, rehearsed as Gradescope's specification lays it out.

use serde_json::Value;

use super::submission::STALL;
use crate::support::{Sandbox, assert_says};

fn results(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_str(&sandbox.read(name)).unwrap()
}

/// The `snake` under test may need a newer C library, so a static program passes on to it.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_zip_grades_a_submission_in_gradescopes_layout() {
    use std::fs::File;

    use serde_json::json;

    use super::submission::{PRINT_ROWS, game_c, game_h};
    use crate::support::SNAKE;

    let sandbox = Sandbox::new();
    let relay = format!("int main(int count, char **words) {{ return execv({SNAKE:?}, words); }}");
    sandbox.write("relay.c", format!("#include <unistd.h>\n{relay}"));
    sandbox.write("new.c", "int new(void) { return 0; }").write("new.map", "GLIBC_2.36 { new; };");
    sandbox.write("user.c", "int new(void); int main(void) { return new(); }");
    let build = "set -e; cc -static relay.c -o static; head -c 999 static > cut
        cc -shared -fPIC new.c -o libnew.so; cc user.c -L. -lnew -o library
        cc -shared -fPIC new.c -o libnew.so -Wl,-soname,libutil.so.1,--version-script,new.map
        cc user.c -L. -lnew -o version; cc relay.c -o loader -Wl,--dynamic-linker,/nix/ld.so
        cc -shared -fPIC relay.c -o dynamic";
    sandbox.shell(build).exits(0);
    for (binary, cause) in [
        ("library", "needs libnew.so"),
        ("version", "needs GLIBC_2.36"),
        ("loader", "needs /nix/ld.so"),
        ("relay.c", "not a program"),
        ("cut", "cut short"),
    ] {
        let run = sandbox.snake(&["grade", "--autograder", "a.zip", "--binary", binary]);
        run.refuses(&["may not run on Gradescope", cause, "--binary", "cargo install"]);
    }
    sandbox.snake(&["grade", "--autograder", "a.zip", "--binary", "dynamic"]).exits(0);

    let rubric = "tasks.3.points = 20\nfunctions.tests = 0\n[[boards]]\nname = 'a \"b\"'\nfolder = '../b'\npoints = 5\n\
                  visibility = 'after_published'";
    sandbox
        .write("staff/r.toml", rubric)
        .write("b/a-in.txt", "#dD #\n")
        .write("b/a-ref.txt", "# dD#\n");
    sandbox.write("starter/src/game.h", game_h()).write("starter/src/game.c", "a solution");
    let run = sandbox.shell(
        "$SNAKE grade --autograder a.zip --binary static --rubric staff/r.toml --starter starter",
    );
    run.exits(0);
    assert_says(&run.stderr, &["points to 103"]);
    let mut zip = zip::ZipArchive::new(File::open(sandbox.path("a.zip")).unwrap()).unwrap();
    zip.extract(sandbox.path("autograder/source")).unwrap();
    assert!(!sandbox.path("autograder/source/starter/game.c").exists());

    sandbox.write("autograder/submission/game.c", game_c(PRINT_ROWS));
    sandbox.write("autograder/submission/submission_metadata.yml", "a:\n  :submitters: []\n");
    // The image's gcc cannot fill variables, and installing gcc-12 brings one that can.
    let old = "case \"$*\" in *auto-var-init*) exit 1;; esac; exec cc \"$@\"";
    sandbox.write("bin/gcc", format!("#!/bin/sh\n{old}")).write("bin/gcc-12", "#!/bin/sh\nexit 1");
    let install = format!("ln -sf \"$(command -v cc)\" {:?}", sandbox.path("bin/gcc-12"));
    sandbox.write("bin/apt-get", format!("#!/bin/sh\ncase \"$*\" in *gcc-12*) {install};; esac"));
    let rehearsal = "set -e; rm -r b staff starter; chmod +x bin/*; PATH=$PWD/bin:$PATH
        chmod -x autograder/source/snake; bash autograder/source/setup.sh
        cd autograder; cp source/run_autograder .; ./run_autograder";
    sandbox.shell(rehearsal).exits(0);
    assert_eq!(sandbox.read("autograder/source/compiler"), "gcc-12\n");
    let results = results(&sandbox, "autograder/results/results.json");
    assert!(!results.to_string().contains("unchecked"), "{results}");
    assert_eq!((&results["score"], &results["output_format"]), (&json!(20.0), &json!("text")));
    let fields =
        |test: &Value| json!([test["name"], test["score"], test["max_score"], test["visibility"]]);
    assert_eq!(fields(&results["tests"][2]), json!(["Task 3", 20.0, 20.0, "visible"]));
    assert_eq!(results["tests"][3]["max_score"], 20.0);
    assert_eq!(fields(&results["tests"][7]), json!(["a \"b\"", 0.0, 5.0, "after_published"]));
}

#[test]
fn results_are_valid_however_the_run_ends() {
    let sandbox = Sandbox::new();
    sandbox.submit("slow", STALL);
    let check = |name: &str, output: &str| {
        let results = results(&sandbox, name);
        assert_eq!(results["score"].as_f64(), Some(0.0));
        assert_says(results["output"].as_str().unwrap(), &[output]);
    };
    sandbox.snake(&["grade", "slow", "--gradescope", "late.json", "--timeout", "0.01"]).exits(2);
    check("late.json", "the time for grading ran out");
    sandbox.shell("CC=missing $SNAKE grade slow --gradescope broken.json").exits(2);
    check("broken.json", "stopped before it had finished");
    let kill = "TMPDIR=$PWD $SNAKE grade slow --gradescope killed.json &
        until [ -e killed.json ] || ! kill -0 $!; do sleep 0.01; done; kill -KILL $!";
    sandbox.shell(kill).exits(0);
    check("killed.json", "stopped before it had finished");
    let two = sandbox.snake(&["grade", "slow", "slow", "--gradescope", "two.json"]);
    two.refuses(&["one submission at a time"]);
}
