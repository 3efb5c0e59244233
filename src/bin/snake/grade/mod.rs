//! `snake grade`: judging the students' C project function by function.
//!
//! Each module imports only from those above it in this list.
//!
//! | module | job |
//! |---|---|
//! | [`course`] | what the course fixes: its functions, files, editions and cases |
//! | [`source`] | finding a project's files, and the functions in them |
//! | [`workspace`] | the temporary folder in which every process runs |
//! | [`driver`] | the C that calls the student's functions, and the Rust that talks to it |
//! | [`bug`], [`finding`], [`result`] | what the judge observes, tells and concludes |
//! | [`selection`] | the functions that `--only` names |
//! | [`compile`] | compiling the project, as the course does and then with our checks |
//! | [`explain`] | putting a bug into words, with what happened and why |
//! | [`check`] | comparing what happened with what should have, and deciding whose bug it is |
//! | [`rules`] | the course's rules that are not about results |
//! | [`pipeline`] | all of those, in order, for one project |
//! | [`class`] | submissions, the rubric and the autograder |
//! | [`report`] | results for people and for other programs |

mod bug;
mod check;
pub mod class;
pub mod compile;
pub mod course;
mod driver;
mod explain;
mod finding;
pub mod pipeline;
pub mod report;
mod result;
mod rules;
pub mod selection;
mod source;
mod workspace;
