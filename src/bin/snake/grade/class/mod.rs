//! Grading submissions by one rubric. A student's own project is a class of one.

pub mod autograder;
mod copies;
mod entries;
mod grader;
mod pick;
mod points;
mod roster;
mod rubric;
mod rubric_file;
mod sites;
mod starter;
mod student;
mod submission;
mod uploads;

pub use copies::{Copies, Wanted};
pub use entries::{Asker, Found, is_in_download};
pub use grader::{Graded, Grader, Outcome};
pub use pick::pick;
pub use points::Points;
pub use roster::Roster;
pub use rubric::{Rubric, RubricPart, Work};
pub use rubric_file::read_rubric;
pub use sites::{DownloadName, Site, download_name};
pub use starter::Starter;
pub use student::Student;
pub use submission::Submission;
