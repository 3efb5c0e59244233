//! Checking the memory that a call hands over, loses or keeps.

use super::Checker;
use crate::judge::count;
use crate::judge::functions::finding::{Finding, Kind};
use crate::judge::functions::function::Function;
use crate::judge::functions::interface::Term;
use crate::judge::functions::record::{Leak, Return, Target};

/// The course's example of too much is a block of this size for a row of 3.
const WASTEFUL_ROW: usize = 100;
const SHORT_ROW: usize = 3;
/// What a small board may keep besides, such as room for more rows.
const SPARE: usize = 64 << 10;

impl Checker<'_> {
    /// What keeps `target` from being live heap, after the words `does`.
    pub(super) fn bad_pointer(
        &self,
        does: &str,
        target: Target,
        must_be_new: bool,
    ) -> Option<Finding> {
        let fault = |kind, is: &str| self.fault(kind, format!("{does} {is}"));
        Some(match target {
            Target::Null => fault(Kind::WrongResult, "is NULL"),
            Target::Unset => fault(Kind::Unset, "was never set"),
            Target::Elsewhere => fault(Kind::WrongResult, "is not on the heap").help(
                "a local variable ends with its function, a string literal cannot be changed, and \
                 neither they nor a global variable can be freed",
            ),
            Target::Heap(block) if block.freed_at != 0 => {
                fault(Kind::UseAfterFree, "has been freed")
                    .at(self.locate(block.freed_at))
                    .and(self.locate(block.allocated_at), "the block was allocated here")
                    .help("realloc frees the old block too, so keep the pointer that it returns")
            }
            Target::Heap(block) if must_be_new && !block.is_new => {
                fault(Kind::WrongResult, "is the same memory as in an earlier call")
                    .and(self.locate(block.allocated_at), "the block was allocated here")
            }
            Target::Heap(_) => return None,
        })
    }

    pub(super) fn unterminated(&self, does: &str, target: Target) -> Finding {
        let block = if let Target::Heap(block) = target { Some(block) } else { None };
        let size = block.map_or(0, |block| block.size);
        self.fault(Kind::Unset, format!("{does} has no '\\0' within its {size}-byte block"))
            .at(block.and_then(|block| self.locate(block.allocated_at)))
            .help("a C string needs one more byte than its length, and that byte has to be set")
    }

    pub(super) fn leaks(&self, returned: &Return) -> impl Iterator<Item = Finding> {
        let function = self.call.function;
        let block = move |leak: &Leak| {
            let size = format!("{} in {}", count(leak.bytes, "byte"), count(leak.blocks, "block"));
            let (does, help) = match function {
                Function::Free => {
                    ("does not free", "each malloc that made the game needs one free")
                }
                Function::Main => {
                    ("ends without freeing", "free the game on every path out of main")
                }
                _ => (
                    "leaks",
                    "free a block before the last pointer to it is lost, on every path out of the function",
                ),
            };
            let place = self.locate(leak.allocated_at);
            let line = place.as_ref().map(|place| format!(", allocated on line {}", place.line));
            self.fault(Kind::Leak, format!("{does} {size}{}", line.unwrap_or_default()))
                .at(place)
                .help(help)
        };
        let stream = move |&opened_at| {
            let finding = self.fault(Kind::Leak, "never closes a file that it opens");
            finding.at(self.locate(opened_at)).help("each fopen needs one fclose")
        };
        let findings = Vec::from_iter(
            returned.leaks.iter().map(block).chain(returned.open_streams.iter().map(stream)),
        );
        // The course runs a test for its answer alone.
        findings.into_iter().filter(move |_| !matches!(function, Function::Test(_)))
    }

    /// Whether `load_board` keeps far more than a small board needs.
    pub(super) fn waste(&self, returned: &Return) -> Option<Finding> {
        let is_asked = self.call.function == Function::Load
            && self.examiner.project.interface.term != Term::Sp22;
        let expected = self.call.game.as_ref().filter(|_| is_asked && self.case.is_small())?;
        let row = expected.rows().nth(expected.height() / 2)?.len();
        let needed = expected.text.len() + expected.height() * (1 + size_of::<usize>());
        let (block, does) = match (returned.game.as_ref()?.middle_row, returned.largest) {
            // A row that does not start its block shares it.
            (Target::Heap(block), _)
                if block.offset == 0 && block.size >= WASTEFUL_ROW && row <= SHORT_ROW =>
            {
                (block, format!("keeps {} bytes for a row of {row}", block.size))
            }
            (_, Target::Heap(block)) if returned.kept > SPARE + 16 * needed => (
                block,
                format!("keeps {} bytes for a board that needs about {needed}", returned.kept),
            ),
            _ => return None,
        };
        let help =
            "a buffer may be large while it is filled, but what is kept should fit the board";
        Some(self.fault(Kind::Waste, does).at(self.locate(block.allocated_at)).help(help))
    }
}
