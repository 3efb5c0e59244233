//! The first page of `--help`, which lists the commands by job.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 4] = [
    ("Boards", &["update", "diff", "check", "show", "new"]),
    ("Judging your program", &["grade", "test", "fuzz"]),
    ("Setting up", &["completions", "man"]),
    ("Games and pictures", &["puzzle", "play", "render"]),
];

/// `snake`, changed only for printing its help. clap itself has one heading for all commands.
pub fn grouped(snake: Command) -> Command {
    let heading = *snake.get_styles().get_header();
    let literal = *snake.get_styles().get_literal();
    let mut list = String::new();
    for (job, names) in GROUPS {
        let _ = writeln!(list, "{heading}{job}:{heading:#}");
        for name in names {
            let about = snake.find_subcommand(name).and_then(Command::get_about);
            let about = about.cloned().unwrap_or_default();
            let _ = writeln!(list, "  {literal}{name:11}{literal:#}  {about}");
        }
    }
    let start = "{about}\n\n{usage-heading} {usage}\n\n";
    let template = format!("{start}{list}\n{{all-args}}{{after-help}}");
    snake.help_template(template).mut_subcommands(|command| command.hide(true))
}
