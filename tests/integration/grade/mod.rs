//! `snake grade`. `project` and `submission` write the C that the other modules grade.

mod class;
mod compile_errors;
#[cfg(target_os = "linux")]
mod confinement;
mod copies;
mod course_rules;
mod culprits;
mod downloads;
mod false_passes;
mod gradescope;
mod look_alikes;
mod marks;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod no_landlock;
mod planted;
mod project;
mod regrade;
mod reports;
mod rewrites;
mod roster;
mod rubric;
mod short_cuts;
pub mod submission;
mod toolchain;
mod trouble;
mod verdicts;
