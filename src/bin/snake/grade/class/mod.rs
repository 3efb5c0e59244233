//! Grading submissions by one rubric. A student's own project is a class of one.

pub mod autograder;
mod download_names;
mod entries;
mod grader;
mod points;
mod roster;
mod rubric;
mod rubric_file;
mod starter;
mod submission;

pub use download_names::has_download_name;
pub use entries::{Found, is_in_download};
pub use grader::{Graded, Grader};
pub use points::Points;
pub use roster::Student;
pub use rubric::{Rubric, RubricPart, Work};
pub use rubric_file::read_rubric;
pub use starter::Starter;
pub use submission::{Submission, pick};
