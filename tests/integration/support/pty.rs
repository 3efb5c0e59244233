//! A shell script in a pseudo-terminal, and the screen that a person would see.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use rexpect::process::PtyProcess;
use rustix::termios::{Winsize, tcsetwinsize};

use crate::support::Sandbox;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    _shell: PtyProcess,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// Every byte that has reached the screen.
    pub received: Vec<u8>,
}

impl Pty {
    /// Runs `script`, in which `$SNAKE` is the command, on 24 rows of 80 columns.
    pub fn start(sandbox: &Sandbox, script: &str) -> Self {
        let script = format!(
            r#"stty rows 24 cols 80; modes=$(stty -g)
            {script}
            code=$?
            [ "$modes" = "$(stty -g)" ] && modes=restored || modes=broken
            echo "[exit $code, modes $modes]"; read -r _"#
        );
        let mut command = sandbox.command("sh");
        command.args(["-c", &script]).env("TMPDIR", sandbox.path(""));
        command.env("TERM", "xterm-256color").env_remove("CLICOLOR");
        let mut shell = PtyProcess::new(command).unwrap();
        shell.set_kill_timeout(Some(1000));

        let mut screen = shell.get_file_handle().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        Self {
            keyboard: shell.get_file_handle().unwrap(),
            _shell: shell,
            output,
            parser: vt100::Parser::new(side(24), side(80), 0),
            received: Vec::new(),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, rows: u16, columns: u16) -> &mut Self {
        self.parser.screen_mut().set_size(side(rows), side(columns));
        let size = Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
        tcsetwinsize(&self.keyboard, size).unwrap();
        self
    }

    /// Waits until the screen satisfies `is_ready`.
    #[track_caller]
    pub fn until(&mut self, what: &str, is_ready: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_ready(self.screen()) {
            let time_left = deadline.checked_duration_since(Instant::now());
            let Some(Ok(bytes)) = time_left.map(|time| self.output.recv_timeout(time)) else {
                panic!("never saw {what} in:\n{}", self.screen().contents());
            };
            self.parser.process(&bytes);
            self.received.extend(bytes);
        }
        self
    }

    /// Waits until `text` is on the screen.
    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    /// Waits until `lines` are on the screen one below the other, margins aside.
    #[track_caller]
    pub fn shows_lines(&mut self, lines: &[&str]) -> &mut Self {
        self.until(&lines.join("\n"), |screen| {
            let rows: Vec<_> = screen.rows(0, screen.size().1.get()).collect();
            let rows: Vec<_> = rows.iter().map(|row| row.trim()).collect();
            rows.windows(lines.len()).any(|rows| rows == lines)
        })
    }

    /// The screen's text, after checking the exit code and that the terminal is as it was.
    #[track_caller]
    pub fn exits(&mut self, code: i32) -> String {
        self.until("the end", |screen| {
            let text = screen.contents();
            text.contains("[exit ") && text.trim_end().ends_with(']')
        });
        let text = self.screen().contents();
        let ending = format!("[exit {code}, modes restored]");
        assert!(text.contains(&ending), "{text}");
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor());
        text
    }
}

fn side(length: u16) -> NonZero<u16> {
    NonZero::new(length).unwrap()
}
