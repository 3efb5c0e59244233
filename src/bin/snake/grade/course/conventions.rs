//! The choices that an edition leaves to the student.

use std::collections::BTreeSet;

use super::edition::Interface;
use super::function::Function;
use super::state::RowEnd;

#[derive(Clone, Debug)]
pub struct Conventions {
    /// How the rows end in the games that we lay out.
    pub row_end: RowEnd,
    /// The same, for the functions that only ever see a loaded board.
    pub loaded_row_end: RowEnd,
    /// The row ends that a new game may have, because `print_board` copes with them.
    pub allowed_row_ends: Vec<RowEnd>,
    /// A function that ends its rows against the edition's rule, if `print_board` was written to
    /// match it. That function is then the one at fault.
    pub misleads_print: Option<Function>,
    /// Whether `load_board` has to leave `num_snakes` 0 and `snakes` NULL. The terms in which it
    /// takes a name did not ask for that, so there it has to only if `initialize_snakes` needs it.
    pub must_clear_snakes: bool,
    /// The Summer 2022 starter has `get_next_y` upside down. Some students follow it.
    pub is_y_mirrored: bool,
    /// The functions that read a global variable, or an added field, which is set when a game is
    /// made.
    pub need_loading: BTreeSet<Function>,
}

impl Conventions {
    /// What is assumed until the student's functions have been tried.
    pub fn usual(interface: Interface) -> Self {
        let allowed_row_ends = interface.edition.row_ends();
        Self {
            row_end: allowed_row_ends[0],
            loaded_row_end: allowed_row_ends[0],
            allowed_row_ends,
            misleads_print: None,
            must_clear_snakes: !interface.loads_by_name,
            is_y_mirrored: false,
            need_loading: BTreeSet::new(),
        }
    }
}
