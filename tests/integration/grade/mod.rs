//! `snake grade`. `project` and `submission` write the C that the other modules grade.

mod class;
mod compile_errors;
#[cfg(target_os = "linux")]
mod confinement;
mod course_rules;
mod downloads;
mod gradescope;
mod marks;
mod planted;
mod project;
mod reports;
mod rewrites;
mod rubric;
mod short_cuts;
mod submission;
mod toolchain;
mod trouble;
mod verdicts;
