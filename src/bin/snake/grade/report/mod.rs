//! The results, for people and for other programs. Each report of a class keeps at most a few
//! lines of a submission, so that memory stays flat however many there are.

mod doubts;
mod failures;
mod feedback;
mod feedback_folder;
mod finding;
mod gradescope;
mod json;
mod junit;
mod mistakes;
mod next_step;
mod outputs;
mod row;
mod sheet;
mod source;
mod states;
mod student;
mod table;

pub use feedback_folder::{FeedbackFolder, ensure_fit_for_feedback};
pub use outputs::{Destinations, Reports};
