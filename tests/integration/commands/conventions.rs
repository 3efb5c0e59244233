//! What every command has in common.

use crate::support::{Sandbox, assert_says};

const COMMANDS: [&str; 14] = [
    "update",
    "check",
    "show",
    "diff",
    "test",
    "fuzz",
    "new",
    "puzzle",
    "puzzle od",
    "puzzle leetcode",
    "play",
    "render",
    "completions",
    "man",
];

#[test]
fn help_fits_a_screen_and_ends_with_examples() {
    for command in COMMANDS.into_iter().chain([""]) {
        let run =
            Sandbox::new().snake(&Vec::from_iter(command.split_whitespace().chain(["--help"])));
        let help = run.exits(0);
        assert!(help.lines().count() <= 40, "{help}");
        assert!(help.rsplit("\n\n").next().unwrap().starts_with("Examples:"), "{help}");
    }
}

#[test]
fn help_lists_every_command_once_under_its_job() {
    let help = Sandbox::new().snake(&["--help"]).stdout;
    for command in COMMANDS.into_iter().chain(["grade"]).filter(|command| !command.contains(' ')) {
        assert_eq!(help.matches(&format!("\n  {command} ")).count(), 1, "{command} in\n{help}");
    }
    assert_says(&help, &["Boards: update Advance a board", "Games and pictures: puzzle"]);
}

#[test]
fn completions_and_the_manual_know_every_command() {
    let sandbox = Sandbox::new();
    let manual = sandbox.snake(&["man"]);
    for command in COMMANDS {
        assert_says(manual.exits(0), &[&format!("SNAKE {}", command.to_uppercase())]);
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_says(sandbox.snake(&["completions", shell]).exits(0), &["gradescope", "leetcode"]);
    }
    assert_eq!(
        sandbox.snake(&["--version"]).exits(0),
        concat!("snake ", env!("CARGO_PKG_VERSION"), "\n")
    );
}

#[test]
fn slips_work_or_get_the_right_command() {
    let sandbox = Sandbox::new();
    sandbox.write("my board.txt", "#dD #\n");
    assert_eq!(sandbox.snake(&["update", "-i", "my board.txt"]).exits(0), "# dD#\n");
    let quoted = if cfg!(windows) { r#""my board.txt""# } else { "'my board.txt'" };
    sandbox.snake(&["my board.txt"]).refuses(&[&format!("snake update {quoted}")]);
    sandbox.snake(&["update", "my board.txt", "out"]).refuses(&["-o out"]);
    sandbox.snake(&["updat"]).refuses(&["'update'"]);
    sandbox.snake(&["-o", "out", "update"]).refuses(&["options go after the command"]);
}

#[test]
fn colour_comes_only_when_wanted() {
    let sandbox = Sandbox::new();
    assert!(!sandbox.snake(&["update", "missing"]).stderr.contains('\x1b'));
    assert!(sandbox.snake(&["--color", "always", "update", "missing"]).stderr.contains('\x1b'));
    assert!(sandbox.snake(&["update", "--help", "--color=always"]).stdout.contains('\x1b'));
}

#[test]
fn names_and_arguments_stay_text() {
    for args in [
        &["update", "a\x1b[2Jb"][..],
        &["a\x1b[2J.txt"],
        &["update", "--\x1b[2J"],
        &["check", "--json", "\u{9B}"],
    ] {
        let run = Sandbox::new().snake(&[&["--color", "always"], args].concat());
        let said = run.stdout + &run.stderr;
        assert!(!said.contains("\x1b[2J") && !said.contains('\u{9B}'), "{said:?}");
    }
}

#[test]
fn the_manuals_title_has_the_version_in_the_source_field() {
    let title = format!(r#".TH SNAKE 1 "" "snake {}" "#, env!("CARGO_PKG_VERSION"));
    assert!(Sandbox::new().snake(&["man"]).exits(0).starts_with(&title));
}

#[test]
fn the_courses_form_takes_an_edition() {
    let sandbox = Sandbox::new();
    let run = sandbox.snake_with_input(&["--edition", "sp22", "--stdin"], "#d> #\n");
    assert_eq!(run.exits(0), "# d>#\n");
    sandbox.snake(&["--edition", "sp22", "update"]).refuses(&["options go after the command"]);
}

#[cfg(unix)]
#[test]
fn bash_completes_programs_and_names_with_spaces() {
    let sandbox = Sandbox::new();
    sandbox.write("my board.txt", "").write("solution/a.out", "");
    sandbox.write("rc", r#"PS1='ready> '; eval "$("$SNAKE" completions bash)""#);
    let mut pty = crate::support::pty::Pty::start(
        &sandbox,
        "stty echo; INPUTRC=/dev/null bash --rcfile rc -i",
    );
    pty.shows("ready>");
    for (typed, completed) in [
        ("snake upd", "snake update"),
        ("snake update my", r"snake update my\ board.txt"),
        (r"snake update -o my\ b", r"snake update -o my\ board.txt"),
        ("snake update --edition s", "snake update --edition sp22"),
        ("snake test -- ./solution/", "snake test -- ./solution/a.out"),
        ("snake fuzz -- mkfif", "snake fuzz -- mkfifo"),
        ("snake fuzz -- cat my", r"snake fuzz -- cat my\ board.txt"),
    ] {
        pty.press(&format!("\x15{typed}\t")).shows(completed);
    }
}
