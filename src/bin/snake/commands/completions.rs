//! `snake completions`: print a shell's completion script.

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;

use crate::os::output::Output;

const EXAMPLES: &str = "\
Examples:
  source <(snake completions bash)
  snake completions fish > ~/.config/fish/completions/snake.fish";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Which shell
    shell: Shell,
}

pub fn run(args: &Args, mut snake: Command) -> Result<()> {
    // The generator panics if its writer fails, so it is given one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut snake, "snake", &mut script);
    if args.shell == Shell::Bash {
        script = improve_bash(&String::from_utf8(script)?).into_bytes();
    }
    Output::prepare(None)?.save_bytes(&script)
}

/// Mends two faults of the generated script: it splits file names at spaces, and it does not
/// complete the program after `--`.
fn improve_bash(generated: &str) -> String {
    // With no reply the shell completes file names itself.
    let script = generated.replace(r#"COMPREPLY=($(compgen -f "${cur}"))"#, "COMPREPLY=()");
    script.replace("complete -F _snake ", "complete -F _snake_with_program ")
        + include_str!("completions.bash")
}
