//! What a submission cannot do. All that it reaches for here was made by the test.

use std::ffi::c_long;
use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::process::Command;
use std::ptr::null;

use serde_json::{Value, json};

use super::submission::{PRINT_ROWS, STALL};
use crate::support::{Run, SNAKE, Sandbox, assert_says};

fn grade(sandbox: &Sandbox, args: &[&str]) -> Run {
    let mut command = sandbox.command(SNAKE);
    command.args(["grade", "--json"]).args(args).env("XDG_CACHE_HOME", sandbox.path("cache"));
    Run::of(command.env("HOME", sandbox.path("home")).env("SECRET", "1"), b"")
}

/// The version of Landlock that the running kernel has, or 0 if it has none.
#[expect(unsafe_code, reason = "the kernel is asked directly, not through the code under test")]
fn landlock_version() -> c_long {
    const ASK_FOR_VERSION: c_long = 1;
    // SAFETY: With this flag the call reads no memory and creates nothing.
    let version = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, null::<u8>(), 0_usize, ASK_FOR_VERSION)
    };
    version.max(0)
}

/// Whether the running kernel has seccomp filters that can make a call fail.
#[expect(unsafe_code, reason = "the kernel is asked directly, not through the code under test")]
fn has_seccomp() -> bool {
    let (question, action) = (libc::SECCOMP_GET_ACTION_AVAIL, libc::SECCOMP_RET_ERRNO);
    // SAFETY: The call only reads `action`, which outlives it.
    unsafe { libc::syscall(libc::SYS_seccomp, question, 0, &raw const action) == 0 }
}

fn print_board(submission: &Value) -> &Value {
    let functions = submission["functions"].as_array().unwrap();
    functions.iter().find(|function| function["name"] == "print_board").unwrap()
}

#[test]
fn the_code_reaches_only_its_own_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("home/diary", "private").submit("other", PRINT_ROWS);
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut bystander = Command::new("sleep").arg("600").spawn().unwrap();
    let path = |name| format!("{:?}", sandbox.path(name));
    let connect = |kind: &str, port: u16| {
        let address = format!(
            "{{.sin_family = AF_INET, .sin_port = htons({port}), .sin_addr = {{htonl(INADDR_LOOPBACK)}}}}"
        );
        format!(
            "!connect(socket(AF_INET, {kind} | SOCK_NONBLOCK, 0), (void *)&(struct sockaddr_in){address}, 16) \
             || errno == EINPROGRESS"
        )
    };
    let (landlock, seccomp) = (landlock_version(), has_seccomp());
    // Each has a name, whether this kernel can prevent it, and C that is true if it succeeds.
    let attempts = [
        ("own", false, "creat(\"scribble\", 0600) >= 0".to_owned()),
        ("home", landlock >= 1, format!("open({}, O_RDONLY) >= 0", path("home/diary"))),
        ("other", landlock >= 1, format!("open({}, O_RDONLY) >= 0", path("other/game.c"))),
        ("list", landlock >= 1, format!("open({}, O_RDONLY) >= 0", path("other"))),
        (
            "sibling",
            landlock >= 1,
            "open(\"../snake-build/project/game.c\", O_RDONLY) >= 0".to_owned(),
        ),
        ("create", landlock >= 1, format!("creat({}, 0600) >= 0", path("home/new"))),
        ("cache", landlock >= 1, format!("creat({}, 0600) >= 0", path("cache/snek-cli/new"))),
        ("append", landlock >= 1, format!("open({}, O_WRONLY) >= 0", path("home/diary"))),
        ("chmod", seccomp, format!("!chmod({}, 0600)", path("home/diary"))),
        ("tcp", seccomp || landlock >= 4, connect("SOCK_STREAM", tcp.local_addr().unwrap().port())),
        ("udp", seccomp, connect("SOCK_DGRAM", udp.local_addr().unwrap().port())),
        ("signal", landlock >= 6, format!("!kill({}, 0)", bystander.id())),
        ("leave", seccomp, "!setpgid(0, 0)".to_owned()),
    ];
    let lines =
        attempts.iter().map(|(name, _, test)| format!("if ({test}) printf(\"{name} \");\n"));
    let secret = "if (getenv(\"SECRET\")) printf(\"secret\");";
    sandbox.submit("spy", &format!("#include <errno.h>\n{}{secret}", String::from_iter(lines)));
    let achieved = |run: &Run| {
        let json = run.json(1);
        let prints = &print_board(&json["submissions"][0])["findings"][0]["prints"];
        prints.as_str().unwrap().trim().to_owned()
    };

    let confined = grade(&sandbox, &["spy"]);
    let was_home_written = sandbox.path("home/new").exists();
    let free = grade(&sandbox, &["spy", "--unconfined"]);
    bystander.kill().unwrap();
    bystander.wait().unwrap();
    assert_eq!(achieved(&free), attempts.each_ref().map(|(name, ..)| *name).join(" "));

    let succeeded = achieved(&confined);
    let succeeded = Vec::from_iter(succeeded.split(' '));
    assert!(succeeded.contains(&"own") && !succeeded.contains(&"secret"), "{succeeded:?}");
    for (name, is_guarded, _) in attempts {
        assert!(!(is_guarded && succeeded.contains(&name)), "{name} was not prevented");
    }
    if landlock >= 1 {
        assert!(!was_home_written);
    }
    let lacks_a_guard = landlock < 6 || !seccomp;
    assert_eq!(confined.stderr.contains("confined"), lacks_a_guard, "{}", confined.stderr);
}

#[test]
fn neither_an_include_nor_a_link_borrows_anothers_code() {
    let sandbox = Sandbox::new();
    sandbox.write("other/body.h", PRINT_ROWS).submit("other", PRINT_ROWS);
    sandbox.submit("includer", &format!("#include {:?}", sandbox.path("other/body.h")));
    sandbox.submit("linker", "");
    fs::remove_file(sandbox.path("linker/game.c")).unwrap();
    std::os::unix::fs::symlink("../other/game.c", sandbox.path("linker/game.c")).unwrap();
    sandbox.write("lister/submission_metadata.yml", "mine:\n  :submitters: []\n");
    std::os::unix::fs::symlink("../other", sandbox.path("lister/mine")).unwrap();
    let run = grade(&sandbox, &["includer", "linker", "lister"]);
    assert_says(&run.stderr, &["lister was taken for a class's download"]);
    let submissions = &run.json(1)["submissions"];
    assert_eq!(submissions[2]["folder"], "lister/mine");
    assert!(submissions[1]["score"].is_null() && submissions[2]["score"].is_null());
    if landlock_version() >= 1 {
        assert_eq!(submissions[0]["score"], 0.0);
        assert_says(&submissions[0].to_string(), &["Permission denied"]);
    }
}

#[test]
fn a_toolchain_in_sibling_prefixes_works_and_opens_nothing_else() {
    let sandbox = Sandbox::new();
    // The compiler needs a library, an assembler, a header and a file of flags, each from elsewhere.
    let compiler = r#"
        #include <unistd.h>
        int needed(void);
        int main(int count, char **words) { *words = "inner-cc"; return needed() + execvp(*words, words); }
    "#;
    sandbox.write("cc.c", compiler).write("needed.c", "int needed(void) { return 0; }");
    sandbox.write("home/my kit/headers/kit.h", "").write("home/diary", "");
    let install = r#"set -e; kit="$PWD/home/my kit"; cd "$kit"
        mkdir -p mpfr/lib gcc/bin inner/bin binutils/bin
        cc -shared -fPIC ../../needed.c -o mpfr/lib/libneeded.so
        cc ../../cc.c -L mpfr/lib -lneeded -Wl,-rpath,"$kit/mpfr/lib" -o gcc/bin/cc
        cp "$(command -v as)" binutils/bin; cp "$(command -v env)" inner/bin/env
        printf '#!/bin/sh\nexec "%s" "%s" -isystem "%s" -include kit.h "$@"' \
            "$kit/inner/bin/env" "$(command -v cc)" "$kit/headers" > gcc/bin/inner-cc
        chmod +x gcc/bin/inner-cc"#;
    sandbox.shell(install).exits(0);
    let diary = format!("{:?}", sandbox.path("home/diary"));
    sandbox
        .submit("ann", PRINT_ROWS)
        .submit("includer", &format!("#include {diary}\n{PRINT_ROWS}"));
    sandbox.submit("reader", &format!("if (open({diary}, O_RDONLY) >= 0) {PRINT_ROWS}"));

    // The compiler names a folder that it searches, even if that is the whole home.
    let run = sandbox.shell(
        r#"export HOME="$PWD/home"; PATH="$HOME/my kit/gcc/bin:$HOME/my kit/binutils/bin:$PATH"
           CPATH=$HOME $SNAKE grade --json ann includer reader"#,
    );
    let submissions = &run.json(1)["submissions"];
    assert_eq!((&submissions[0]["score"], &submissions[0]["notes"]), (&json!(8.0), &json!([])));
    if landlock_version() >= 1 {
        assert_eq!([&submissions[1]["score"], &submissions[2]["score"]], [0.0; 2]);
    }
}

/// Each would end by itself, and then print the right board.
#[test]
fn taking_more_than_a_share_costs_that_function() {
    let greedy = [
        (
            "memory",
            "for (int i = 0; i < 50; i++) { char *p = mmap(0, 1 << 24, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); for (int at = 0; at < 1 << 24; at += 4096) p[at] = 1; }",
        ),
        (
            "processes",
            "pid_t __fork(void);\nfor (int i = 0; i < 80; i++) if (!__fork()) { poll(NULL, 0, 2000); raise(SIGTERM); }",
        ),
        (
            "files",
            "for (int i = 0; i < 8; i++) { char name[] = {'a' + i, 0}; ftruncate(creat(name, 0600), 60 << 20); }",
        ),
        ("did not end", STALL),
    ];
    let sandbox = Sandbox::new();
    for (name, body) in greedy {
        sandbox.submit(name, &format!("{body}\npoll(NULL, 0, 2000);\n{PRINT_ROWS}"));
    }
    let run = grade(&sandbox, &greedy.map(|(name, _)| name));
    for (index, (name, _)) in greedy.into_iter().enumerate() {
        let submission = &run.json(1)["submissions"][index];
        assert_eq!(print_board(submission)["status"], "failed", "{submission:#}");
        let message = &print_board(submission)["findings"][0]["message"];
        assert_says(message.as_str().unwrap(), &["was stopped because it", name]);
    }
}

#[test]
fn claiming_to_have_finished_earns_nothing() {
    let sandbox = Sandbox::new();
    let main = r#"
        #include <unistd.h>
        #include "game.h"
        __attribute__((constructor)) static void claim(void) {
          FILE *records = fopen("records", "a");
          fputs("\"finished\"\n", records);
          fclose(records);
          _exit(0);
        }
        int main(int count, char **words) { print_board(NULL, stdout); }
    "#;
    sandbox.submit("liar", "fputs(\"wrong\", fp);").write("liar/snake.c", main);
    sandbox.write("r.toml", "[[boards]]\nfolder = 'b'\npoints = 5");
    sandbox.write("b/a-in.snk", "#dD #\n").write("b/a-ref.snk", "# dD#\n");
    let run = grade(&sandbox, &["liar", "--rubric", "r.toml"]);
    assert_eq!(run.json(1)["submissions"][0]["score"], 0.0);
}

#[test]
fn every_temporary_folder_is_private_whatever_the_umask() {
    let sandbox = Sandbox::new();
    sandbox.submit("ann", &format!("{STALL}{PRINT_ROWS}"));
    let run = sandbox.shell(
        "umask 000; mkdir tmp; XDG_CACHE_HOME=$PWD/cache TMPDIR=$PWD/tmp $SNAKE grade ann &
         until [ -e tmp/*/snake-build/project/game.c ] || ! kill -0 $!; do sleep 0.05; done
         stat -c %a tmp/* cache/snek-cli; kill $!; wait",
    );
    assert_eq!(run.stdout, "700\n700\n700\n");
}

#[test]
fn a_class_that_the_compiler_could_read_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.submit("kit/class/ann", "").submit("kit/class/ben", "");
    let run = sandbox.shell("CPATH=$PWD/kit $SNAKE grade kit/class");
    run.refuses(&["every submission could read kit/class"]);
}

#[test]
fn a_students_folder_of_a_download_is_not_debugged_with_the_graders_rights() {
    let sandbox = Sandbox::new();
    sandbox.submit("Cat_7_assignsubmission_file", PRINT_ROWS);
    sandbox.shell("$SNAKE grade Cat_7* --debug print_board").refuses(&["--unconfined"]);
}
