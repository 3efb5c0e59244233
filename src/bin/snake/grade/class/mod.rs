//! Grading submissions by one rubric. A student's own project is a class of one.

pub mod autograder;
mod grader;
mod points;
mod roster;
mod rubric;
mod rubric_file;
mod starter;
mod submissions;

pub use grader::{Graded, Grader};
pub use points::Points;
pub use roster::Student;
pub use rubric::{Part, Rubric, Work};
pub use rubric_file::read_rubric;
pub use starter::Starter;
pub use submissions::{Found, Submission, is_export};
