//! The arguments of `snake test`.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::commands::options::RunArgs;
use crate::pairs::Pair;

const EXAMPLES: &str = "\
PROGRAM gets `-i IN -o OUT` appended, unless its arguments hold {in} or {out}.
With no PROGRAM, only the references are checked.

Examples:
  snake test -- ./snake
  snake test -- valgrind -q ./snake
  snake test my-tests --bless -- python3 snake.py {in} {out}
  snake test --puzzle od -- python3 solution.py";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder of NAME-in.snk and NAME-ref.snk [default: built-in]
    pub dir: Option<PathBuf>,

    /// The program to test, and its arguments [default: none]
    #[arg(last = true)]
    pub program: Vec<OsString>,

    /// Run only the cases whose name holds TEXT
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    pub filter: String,

    /// First write the missing references, from our engine
    #[arg(long, requires = "dir")]
    pub bless: bool,

    /// With --bless, overwrite the existing references too
    #[arg(long, requires = "bless")]
    pub force: bool,

    #[command(flatten)]
    pub run: RunArgs,

    /// Print JSON
    #[arg(long)]
    pub json: bool,

    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,

    /// Write Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
}

impl Args {
    /// Whether the reference of `pair` is to be written.
    pub fn blesses(&self, pair: &Pair) -> bool {
        self.bless && pair.name.contains(&self.filter) && (self.force || !pair.reference.exists())
    }
}
