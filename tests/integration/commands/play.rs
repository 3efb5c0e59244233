//! `snake play`, through a real pseudo-terminal.

use crate::support::pty::Pty;
use crate::support::{Sandbox, assert_says};

const ROOM: &str = "\
########
#d>D*  #
#      #
#      #
########
";

const RIVALS: &str = "\
############
#d>D*      #
#          #
#    *     #
#       A<a#
############
";

const READY: &str = "Steer to start";

/// Plays `board` without colour, once the first screen is up.
fn play(board: &str, flags: &str) -> (Sandbox, Pty) {
    let sandbox = Sandbox::new();
    sandbox.write("board", board);
    let script = format!(r#"NO_COLOR=1 "$SNAKE" play board -o final {flags}"#);
    let mut pty = Pty::start(&sandbox, &script);
    pty.shows("r restart");
    (sandbox, pty)
}

/// Quits, and checks that the printed command makes the board that was saved as `saved`.
#[track_caller]
fn quit_and_replay(sandbox: &Sandbox, pty: &mut Pty, saved: &str) -> String {
    let screen = pty.press("q").exits(0);
    let arguments = screen.lines().find_map(|line| line.strip_prefix("snake "));
    let arguments = arguments.expect(&screen);
    let replay = sandbox.shell(&format!(r#""$SNAKE" {arguments}"#));
    assert_eq!(replay.exits(0), sandbox.read(saved), "{arguments}");
    arguments.to_owned()
}

#[test]
fn a_snake_eats_turns_and_dies_in_real_time() {
    let (sandbox, mut pty) = play(ROOM, "-d 0.01 --fruit none");
    pty.press("d").shows("Game over: you hit a wall");
    pty.shows("score 1   tick 4");
    pty.shows_lines(&["################", "##    ██████XX##"]);
    pty.press("r").shows("score 0   tick 0   best 1");
    pty.press("\x1b[B").shows("Game over").shows("tick 3");
    let replay = quit_and_replay(&sandbox, &mut pty, "final");
    assert_eq!(replay, "update board --fruit none --ticks 3 --moves s");
    let end = "########\n#  s*  #\n#  v   #\n#  x   #\n########\n";
    assert_eq!(sandbox.read("final"), end);
}

#[test]
fn nothing_moves_before_the_first_key() {
    let (sandbox, mut pty) = play(ROOM, "-d 0.001");
    pty.press("[").shows("speed 800.0/s");
    pty.press("[]").press("]").shows("speed 1000.0/s");
    quit_and_replay(&sandbox, &mut pty, "final");
    assert_eq!(sandbox.read("final"), ROOM);
}

#[test]
fn quick_keys_count_one_a_tick_and_a_reversal_is_ignored() {
    let (sandbox, mut pty) = play(ROOM, "-d 3600");
    pty.press("assswa ").shows("Paused");
    pty.press("...").shows("tick 3");
    pty.shows_lines(&["##      ()    ##", "##<:████      ##"]);
    let replay = quit_and_replay(&sandbox, &mut pty, "final");
    assert_eq!(replay, "update board --ticks 3 --moves sa");
}

#[test]
fn a_reversal_is_judged_by_the_neck_and_not_by_the_head() {
    let (_sandbox, mut pty) = play("#####\n#   #\n#d>W#\n#   #\n#####\n", "-d 3600");
    pty.press("as .").shows("tick 1");
    pty.shows_lines(&["##  ████##", r"##    \/##"]);
}

#[test]
fn space_pauses_and_resumes() {
    let (_sandbox, mut pty) = play(ROOM, "-d 0.01");
    pty.press(".").shows("Paused").shows("tick 1");
    pty.press(" ").shows("Game over");
}

#[test]
fn the_last_line_says_what_was_hit() {
    for (board, obstacle) in [
        ("d>D\n", "the edge of the board"),
        ("sA\n>^\n", "your own tail"),
        ("d>v\n W<\n", "your own body"),
        ("d>DA<a\n", "another snake"),
        ("d>Dx<a\n", "a dead head"),
        ("d>D^\n", "a stray piece of snake"),
    ] {
        let (_sandbox, mut pty) = play(board, "");
        pty.press(".").shows(&format!("you hit {obstacle}"));
    }
}

#[test]
fn rivals_steer_themselves_and_the_replay_agrees() {
    let sp22 = RIVALS.replace('D', ">").replace('A', "<");
    for (board, flags) in
        [(RIVALS, "--seed 77"), (RIVALS, "--fruit corner --max-size 1k"), (&sp22, "--edition sp22")]
    {
        let (sandbox, mut pty) = play(board, flags);
        pty.shows("<:▒▒▒▒##").shows("You are ████:>");
        pty.press("..s.d....").shows("tick 7");
        let replay = quit_and_replay(&sandbox, &mut pty, "final");
        assert_says(&replay, &["--bots", "--moves ..sd"]);
    }
}

#[test]
fn the_replay_finds_the_starting_board_wherever_it_came_from() {
    for (script, saved) in [
        (r#""$SNAKE" play -o final"#, "final"),
        (r#""$SNAKE" play -o final -- "-it's a board""#, "final"),
        (r#""$SNAKE" play board -o ./board"#, "board"),
        (r#"cat board | "$SNAKE" play - -o final"#, "final"),
        (r#""$SNAKE" play /dev/stdin -o final < board"#, "final"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("board", ROOM).write("-it's a board", ROOM);
        let mut pty = Pty::start(&sandbox, script);
        pty.shows(READY).press(".s.").shows("tick 2");
        quit_and_replay(&sandbox, &mut pty, saved);
    }
}

#[test]
fn each_snake_keeps_its_own_colour() {
    let sandbox = Sandbox::new();
    sandbox.write("board", RIVALS);
    let mut pty = Pty::start(&sandbox, r#""$SNAKE" play board --fruit none"#);
    pty.shows(READY).press("..");
    pty.until("four green cells and three orange ones", |screen| {
        let cells = (0..24).flat_map(|row| (0..80).filter_map(move |at| screen.cell(row, at)));
        let colours: Vec<_> = cells.map(vt100::Cell::bgcolor).collect();
        let count = |index| colours.iter().filter(|&&c| c == vt100::Color::Idx(index)).count();
        screen.contents().contains("tick 2") && (count(36), count(178)) == (8, 6)
    });
}

#[test]
fn colour_can_be_turned_off_either_way() {
    for script in [r#"NO_COLOR=1 "$SNAKE" play"#, r#""$SNAKE" play --color never"#] {
        let sandbox = Sandbox::new();
        let mut pty = Pty::start(&sandbox, script);
        pty.shows("████:>        ()").press("q").exits(0);
        let output = String::from_utf8_lossy(&pty.received);
        let mut endings =
            output.split('\x1b').map(|code| code.chars().find(char::is_ascii_alphabetic));
        assert!(!endings.any(|ending| ending == Some('m')), "{output:?}");
    }
}

#[test]
fn a_tick_draws_only_what_changed() {
    let (_sandbox, mut pty) = play(ROOM, "--fruit none");
    pty.press(".").shows(". step   wasd/arrows steer   r restart");
    pty.received.clear();
    pty.press(".").shows("##  ██████:>  ##");
    assert!(pty.received.len() < 50, "{}", pty.received.escape_ascii());
}

#[test]
fn the_view_follows_the_head_through_resizes() {
    let mut rows = vec![" ".repeat(200); 100];
    rows[50].replace_range(..3, "d>D");
    rows[50].replace_range(150..151, "*");
    let (_sandbox, mut pty) = play(&rows.join("\n"), "");
    pty.shows("→→").press(&".".repeat(60)).shows("tick 60").shows("████:>");
    pty.resize(1, 1).resize(6, 20);
    pty.until("the snake on a small screen", |screen| {
        let rows: Vec<_> = screen.rows(0, 20).collect();
        rows[0].contains("tick 60") && rows[3].contains("████:>")
    });
    pty.resize(40, 200).shows("r restart").shows("████:>");
    pty.press(&".".repeat(80)).shows("()").press("q").exits(0);
}

#[test]
fn every_quit_key_restores_the_terminal() {
    for key in ["q", "Q", "\x1b", "\x03"] {
        let (_sandbox, mut pty) = play(ROOM, "");
        assert!(pty.screen().alternate_screen() && pty.screen().hide_cursor());
        assert_says(&pty.press(key).exits(0), &["snake update board --ticks 0"]);
    }
}

#[test]
fn a_signal_restores_the_terminal_and_saves_nothing() {
    for (signal, code) in [("TERM", 143), ("HUP", 129)] {
        let sandbox = Sandbox::new();
        // Under `nohup` the signal is ignored from the start, and a shell cannot undo that.
        let heed_hang_ups = "import os, signal, sys\n\
                             signal.signal(signal.SIGHUP, signal.SIG_DFL)\n\
                             os.execv(sys.argv[1], sys.argv[1:])";
        sandbox.write("start.py", heed_hang_ups);
        let script = r#"sh -c 'echo $$ > pid; exec python3 start.py "$SNAKE" play -o final'"#;
        let mut pty = Pty::start(&sandbox, script);
        // Half an escape sequence must not keep the signal waiting.
        pty.shows(READY).press(".\x1b[").shows("tick 1");
        sandbox.shell(&format!("kill -{signal} $(cat pid)")).exits(0);
        assert_says(&pty.exits(code), &["snake update --default --ticks 1"]);
        assert_eq!(sandbox.names(), ["pid", "start.py"]);
    }
}

#[test]
fn ctrl_z_lends_the_terminal_to_the_shell_and_pauses() {
    let sandbox = Sandbox::new();
    let script = r#"set -m; "$SNAKE" play -d 3600; echo "shell here"; read -r _; fg"#;
    let mut pty = Pty::start(&sandbox, script);
    pty.shows(READY).press("d\x1a").shows("shell here");
    assert!(!pty.screen().alternate_screen());
    pty.press("\n").shows("Paused").press("q").exits(0);
}

#[test]
fn a_stop_from_outside_is_like_ctrl_z() {
    for signal in ["TSTP", "STOP"] {
        let sandbox = Sandbox::new();
        let script = r#"set -m; sh -c 'echo $$ > pid; exec "$SNAKE" play -d 3600'
            stty -g > stopped; echo "$modes" > before; stty "$modes"
            echo "shell here"; read -r _; fg"#;
        let mut pty = Pty::start(&sandbox, script);
        pty.shows(READY).press("d");
        pty.until("the start", |screen| !screen.contents().contains(READY));
        sandbox.shell(&format!("kill -{signal} $(cat pid)")).exits(0);
        pty.shows("shell here");
        // SIGSTOP cannot be caught, so the terminal can only be taken over again afterwards.
        if signal == "TSTP" {
            assert!(!pty.screen().alternate_screen());
            assert_eq!(sandbox.read("stopped"), sandbox.read("before"));
        }
        pty.press("\n").shows("Paused").press("q").exits(0);
    }
}

#[test]
fn ctrl_z_only_pauses_where_no_shell_could_resume_the_game() {
    let (_sandbox, mut pty) = play(ROOM, "-d 3600");
    pty.press("d\x1a").shows("Paused").press("q").exits(0);
}

#[test]
fn quitting_gives_up_a_slow_tick_and_leaves_no_trace_of_it() {
    // Each bot would turn away from the wall ahead of it.
    let crowd = format!("{}\n{}\n", "dD#  ".repeat(200), " ".repeat(1000)).repeat(100);
    let (sandbox, mut pty) = play(&crowd, "-d 3600");
    pty.press("s .q");
    let replay = quit_and_replay(&sandbox, &mut pty, "final");
    assert_says(&replay, &["--ticks 0"]);
    assert!(sandbox.read("final") == crowd);
}

#[test]
fn it_says_why_it_cannot_start() {
    let sandbox = Sandbox::new();
    sandbox.snake(&["play"]).refuses(&["needs a terminal"]);
    for delay in ["0", "nan", "1e99", "soon"] {
        sandbox.snake(&["play", "-d", delay]).refuses(&["seconds"]);
    }
    for (script, reason) in [
        (r#"echo '#*#' | "$SNAKE" play -"#, "no live snake"),
        (r#"echo 'd>x d>D' | "$SNAKE" play -"#, "snake 0"),
        (r#"echo 'd>D' | "$SNAKE" play"#, "`snake play -`"),
        (r#""$SNAKE" play -o missing/final"#, "missing/final"),
    ] {
        assert_says(&Pty::start(&sandbox, script).exits(2), &[reason]);
    }
}
