//! The arguments of `snake grade`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::builder::NonEmptyStringValueParser;

use crate::commands::options::units::parse_seconds;
use crate::grade::class::download_name;
use crate::grade::report::{Destinations, ensure_fit_for_feedback};
use crate::os::output::{Plan, Product, head_of, refusal};

const EXAMPLES: &str = "\
The C code in FOLDER is compiled and run, in a temporary folder. The compiler is
the one in CC, or else cc. FOLDER is not changed, and its Makefile is not run.

Examples:
  snake grade
  snake grade --only read_line
  snake grade --board tests/03-tail-in.snk
  snake grade download.zip --csv scores.csv --feedback feedback
  snake grade download.zip --roster export.csv --gradebook import.csv
  snake grade download.zip --student 300011";

#[derive(Clone, Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Projects, or a whole class, zipped or not [default: this folder]
    #[arg(value_name = "FOLDER", default_value = ".", hide_default_value = true)]
    pub folders: Vec<PathBuf>,

    /// Show every step of one function, or of a task such as 4.1
    #[arg(long, value_name = "NAME", conflicts_with = "gradescope")]
    pub only: Option<String>,

    /// Try the functions on this board, instead of on ours
    #[arg(long, value_name = "FILE", conflicts_with = "gradescope")]
    pub board: Option<PathBuf>,

    /// Open the failure, or that function's, in gdb or lldb
    #[arg(long, value_name = "FUNCTION", conflicts_with_all = ["json", "gradescope"])]
    pub debug: Option<Option<String>>,

    /// Print JSON
    #[arg(long)]
    pub json: bool,

    /// Processes at a time [default: one per processor]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// Run the compiler and the code with all your rights
    #[arg(long)]
    pub unconfined: bool,

    #[command(flatten)]
    pub class: ClassArgs,

    /// Write a zip to upload to Gradescope
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["folders", "only", "board", "debug", "json", "jobs", "unconfined"])]
    #[arg(conflicts_with_all = ["student", "copy", "csv", "gradebook", "feedback", "junit", "gradescope"])]
    pub autograder: Option<PathBuf>,

    /// The `snake` to put in that zip [default: this one]
    #[arg(long, value_name = "FILE", requires = "autograder")]
    pub binary: Option<PathBuf>,
}

#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "For graders")]
pub struct ClassArgs {
    /// Take the course's given files from here
    #[arg(long, value_name = "DIR")]
    pub starter: Option<PathBuf>,

    /// Points, boards of your own and what is hidden
    #[arg(long, value_name = "FILE")]
    pub rubric: Option<PathBuf>,

    /// Show all about one name, id or email, hidden parts too
    #[arg(long, value_name = "WHO", value_parser = NonEmptyStringValueParser::new())]
    pub student: Option<String>,

    /// Grade this copy in the submission, such as backup/
    #[arg(long, value_name = "PATH")]
    pub copy: Option<PathBuf>,

    /// Write the scores as CSV, a row for each submission
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,

    /// The same, with a row for each student
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,

    /// Write the gradebook as this export of your site's, filled in
    #[arg(long, value_name = "FILE", requires = "gradebook")]
    pub roster: Option<PathBuf>,

    /// The roster's assignment, if it has several
    #[arg(long, value_name = "NAME", requires = "roster", value_parser = NonEmptyStringValueParser::new())]
    pub column: Option<String>,

    /// Write a text file for each student
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,

    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,

    /// Write one submission's results.json
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,

    /// As root, where there is no Landlock, run the code as another user
    #[arg(long, requires = "gradescope", conflicts_with_all = ["unconfined", "student"])]
    pub switch_user: bool,

    /// The limit for one submission [default: 480]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
}

impl ClassArgs {
    /// The rubric, the roster, and the reports that are to be written.
    pub fn files(&self) -> Vec<&Path> {
        let Self { rubric, roster, csv, gradebook, feedback, junit, gradescope, .. } = self;
        [rubric, roster, csv, gradebook, feedback, junit, gradescope]
            .into_iter()
            .flat_map(Option::as_deref)
            .collect()
    }
}

impl Args {
    /// The files that the arguments name. It is an error if one would be lost.
    pub fn plan(&self) -> Result<Plan> {
        let class = &self.class;
        let mut plan = Plan::default();
        for file in class.rubric.iter().chain(&class.roster).chain(&self.binary).chain(&self.board)
        {
            plan.reads(file);
        }
        if let Some(folder) = &class.starter {
            plan.reads_all_of(folder);
        }
        plan.reads_submissions(&self.folders);
        if self.json {
            plan.prints("--json")?;
        }
        let gradebook = if class.roster.is_some() { Product::Gradebook } else { Product::Csv };
        for (option, path, product) in [
            ("--csv", &class.csv, Product::Csv),
            ("--gradebook", &class.gradebook, gradebook),
            ("--junit", &class.junit, Product::Junit),
            ("--gradescope", &class.gradescope, Product::Json),
            ("--autograder", &self.autograder, Product::Autograder),
        ] {
            if let Some(path) = path {
                plan.writes(option, path, product)?;
                ensure_not_handed_in(option, path, product)?;
            }
        }
        if let Some(folder) = &class.feedback {
            plan.fills("--feedback", folder)?;
            ensure_fit_for_feedback(folder, &self.folders, &plan)?;
        }
        Ok(plan)
    }

    pub fn destinations(&self, is_own_project: bool, plan: &Plan) -> Destinations<'_> {
        let ClassArgs { student, csv, gradebook, junit, gradescope, .. } = &self.class;
        Destinations {
            is_own_project,
            only: self.only.as_deref(),
            board: self.board.as_deref(),
            shows_hidden: student.is_some(),
            json: self.json,
            is_stdout_taken: plan.is_stdout_taken(),
            csv: csv.as_deref(),
            gradebook: gradebook.as_deref(),
            junit: junit.as_deref(),
            gradescope: gradescope.as_deref(),
        }
    }
}

/// Refuses to put a `product` in place of a file that a site has named for a student.
fn ensure_not_handed_in(option: &str, path: &Path, product: Product) -> Result<()> {
    let head = head_of(path);
    if download_name(path).is_some() && !head.is_empty() && !product.starts(&head) {
        bail!(refusal(option, path, "which a student handed in"));
    }
    Ok(())
}
