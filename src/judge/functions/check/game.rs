//! Checking the game that a call leaves: its memory, its board and its snakes.

use super::Checker;
use crate::judge::count;
use crate::judge::functions::case::{Case, Step};
use crate::judge::functions::conventions::endings;
use crate::judge::functions::examine::Examiner;
use crate::judge::functions::finding::{Finding, Kind, WrongBoard};
use crate::judge::functions::function::Function;
use crate::judge::functions::interface::Term;
use crate::judge::functions::record::{GameDump, Return, Run, Target};
use crate::judge::functions::state::{Ending, State, ended_by};

/// Fresh heap, and fresh variables as gcc and clang fill them.
const UNSET: [u32; 3] = [0xBEBE_BEBE, 0xFEFE_FEFE, 0xAAAA_AAAA];
const UNSET_HELP: &str = "malloc does not clear memory, so every field needs a value of its own";

impl GameDump {
    /// Each row's cells, and how it ends.
    fn rows(&self) -> impl Iterator<Item = (&[u8], Ending)> {
        let rows = ended_by(b'\t', &self.rows.0);
        rows.map(|row| match (self.width, row.strip_suffix(b"\n")) {
            (Some(width), _) => {
                let (cells, rest) = row.split_at(row.len().min(width as usize));
                (cells, Ending::of(rest))
            }
            (None, Some(cells)) => (cells, Ending::NEWLINE),
            (None, None) => (row, Ending::BARE),
        })
    }
}

impl Examiner<'_> {
    /// How the rows end in the game that a case's one call made, if the first is a right one.
    pub(in crate::judge::functions) fn ending_made(
        &self,
        case: &Case,
        run: &Run,
    ) -> Option<Ending> {
        let (cells, ending) = run.returns.first()?.game.as_ref()?.rows().next()?;
        (case.calls().next()?.game.as_ref()?.rows().next()? == cells).then_some(ending)
    }
}

impl Checker<'_> {
    /// The first way in which the game is not as it should be.
    pub(super) fn game(&self, returned: &Return) -> Option<Finding> {
        let expected = self.call.game.as_ref()?;
        let (does, pointer) = match returned.pointer {
            Some(Target::Null) if self.makes_game() => {
                return Some(self.fault(Kind::WrongResult, "returns NULL instead of a game"));
            }
            Some(pointer) if self.makes_game() => ("returns a game that", Some(pointer)),
            pointer => ("leaves a game that", pointer),
        };
        if let Some(finding) =
            pointer.and_then(|pointer| self.bad_pointer(does, pointer, self.makes_game()))
        {
            return Some(finding);
        }
        let Some(game) = &returned.game else {
            return Some(self.too_small("the game", pointer.unwrap_or(Target::Null)));
        };
        (self.memory_of_rows(game))
            .or_else(|| self.board(game, expected))
            .or_else(|| self.row_endings(game))
            .or_else(|| self.snakes(game, expected))
    }

    fn makes_game(&self) -> bool {
        matches!(self.call.function, Function::CreateDefault | Function::Load)
    }

    fn never_sets(&self, field: &str) -> Finding {
        self.fault(Kind::Unset, format!("never sets {field}")).help(UNSET_HELP)
    }

    fn too_small(&self, what: &str, target: Target) -> Finding {
        let Target::Heap(block) = target else {
            return self.fault(Kind::WrongResult, format!("leaves {what} unreadable"));
        };
        let does = format!(
            "leaves {what} in a block of {}, which is too small",
            count(block.size, "byte")
        );
        let help = "a block needs the number of items times the size of one item, and not of a pointer to it";
        self.fault(Kind::Overflow, does).at(self.locate(block.allocated_at)).help(help)
    }

    fn memory_of_rows(&self, game: &GameDump) -> Option<Finding> {
        let height_field = self.examiner.project.interface.height_field();
        let sizes = [(Some(game.height), height_field), (game.width, "x_size")];
        if let Some((_, field)) =
            sizes.iter().find(|(size, _)| size.is_some_and(|size| UNSET.contains(&size)))
        {
            return Some(self.never_sets(field));
        } else if game.height == 0 {
            return None;
        } else if let Some(finding) =
            self.bad_pointer("leaves a `board` that", game.board, self.makes_game())
        {
            return Some(finding);
        }
        let Some(row) = &game.bad_row else {
            let rows = format!("the {} of `board`", count(game.height as usize, "row"));
            return (game.rows_that_fit < game.height).then(|| self.too_small(&rows, game.board));
        };
        let does = format!("leaves a row, board[{}] of {}, that", row.index, game.height);
        Some(if row.is_shared {
            let help = "each row needs memory of its own, or a change to one would show in all";
            self.fault(Kind::WrongResult, format!("{does} is the same memory as an earlier row"))
                .help(help)
        } else if let Some(finding) = self.bad_pointer(&does, row.target, false) {
            finding
        } else if game.width.is_some() {
            self.too_small(&format!("row {}", row.index), row.target)
        } else {
            self.unterminated(&does, row.target)
        })
    }

    fn board(&self, game: &GameDump, expected: &State) -> Option<Finding> {
        let mut actual = Vec::with_capacity(game.rows.0.len());
        for (cells, _) in game.rows() {
            actual.extend_from_slice(cells);
            actual.push(b'\n');
        }
        if actual == *expected.text && game.height as usize == expected.height() {
            return None;
        }
        if let Some((row, (cells, _))) =
            game.rows().enumerate().find(|(_, (cells, _))| cells.contains(&0xBE))
        {
            let column = cells.iter().position(|&byte| byte == 0xBE)?;
            let help = "malloc does not clear memory, and a C string ends only at a '\\0'";
            return Some(self.never_sets(&format!("board[{row}][{column}]")).help(help));
        }
        let does = match self.call.function {
            Function::CreateDefault | Function::Load => "returns the wrong board",
            Function::UpdateHead | Function::UpdateTail | Function::Update => {
                "leaves the wrong board"
            }
            _ => "changes the board, which it should only read",
        };
        let is_a_tick = self.call.function == Function::Update;
        let boards =
            Some(WrongBoard { expected: expected.text.clone(), actual: actual.into(), is_a_tick });
        Some(Finding { boards, ..self.fault(Kind::WrongResult, does) })
    }

    fn row_endings(&self, game: &GameDump) -> Option<Finding> {
        let (conventions, term) =
            (&self.examiner.conventions, self.examiner.project.interface.term);
        let given = self.case.steps.iter().find_map(|step| match step {
            Step::Give(_, ending) if self.call.function == self.case.function => {
                Some(vec![*ending])
            }
            _ => None,
        });
        let allowed = match self.call.function {
            Function::Load => conventions.loadable.clone(),
            _ => given.unwrap_or_else(|| endings(term)),
        };
        let first = game.rows().next()?.1;
        // Where rows share a block, what follows the last one is unlike the rest.
        let mut rows =
            game.rows().take(if term == Term::Sp22 { 1 } else { usize::MAX }).enumerate();
        let (row, (_, ending)) =
            rows.find(|(_, (_, ending))| *ending != first || !allowed.contains(ending))?;
        let help = match self.call.function {
            _ if term == Term::Current => "in this edition every row in memory ends in a newline",
            Function::Load if row == 0 => {
                "print_board expects the rows of a loaded board to end as those of the default board do"
            }
            _ => "all rows have to end in the same way",
        };
        let does = format!("leaves a row, board[{row}], that {}", ending.describe());
        Some(self.fault(Kind::WrongResult, does).help(help))
    }

    fn snakes(&self, game: &GameDump, expected: &State) -> Option<Finding> {
        let interface = self.examiner.project.interface;
        let wrong = |does: String| Some(self.fault(Kind::WrongResult, does));
        let (due, is_load) = (expected.snakes.len(), self.call.function == Function::Load);
        if is_load && !self.examiner.conventions.must_clear_snakes {
            return None;
        } else if UNSET.contains(&game.snake_count) {
            return Some(self.never_sets("num_snakes"));
        } else if game.snake_count as usize != due {
            return wrong(format!(
                "leaves num_snakes at {}, and it should be {due}",
                game.snake_count
            ));
        } else if due == 0 {
            return match game.snake_array {
                Target::Unset if is_load => Some(self.never_sets("snakes")),
                Target::Heap(_) | Target::Elsewhere if is_load => {
                    wrong("should leave `snakes` NULL".into())
                }
                _ => None,
            };
        } else if let Some(finding) =
            self.bad_pointer("leaves a `snakes` that", game.snake_array, self.makes_game())
        {
            return Some(finding);
        } else if game.snakes.len() < due {
            return Some(self.too_small(&count(due, "snake"), game.snake_array));
        }
        let fields = interface.snake_fields().into_iter().chain(["live"]);
        expected.snakes.iter().zip(&game.snakes).enumerate().find_map(|(number, (ends, found))| {
            let head = ends.head?;
            let due =
                [ends.tail.row, ends.tail.column, head.row, head.column, ends.is_alive.into()];
            let mut values = fields.clone().zip(due.into_iter().zip(*found));
            let (field, (due, found)) = values.find(|(_, (due, found))| *due != *found as usize)?;
            let (is_live, field) = (field == "live", format!("snakes[{number}].{field}"));
            if UNSET.contains(&found) || is_live && found > 1 {
                Some(self.never_sets(&field))
            } else if is_live {
                wrong(format!("leaves {field} {}, and it should be {}", found != 0, due != 0))
            } else {
                wrong(format!("leaves {field} at {found}, and it should be {due}"))
            }
        })
    }
}
