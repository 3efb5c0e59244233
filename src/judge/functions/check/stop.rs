//! Putting a call that did not return into a beginner's words, at the line that is at fault.

use super::Checker;
use crate::judge::count;
use crate::judge::functions::finding::{Finding, Kind, Place};
use crate::judge::functions::record::{Block, Stop, Target, Variable, Why};

/// The course wrote these, so a crash in one is its caller's.
const GIVEN_FUNCTIONS: [&str; 3] = ["get_board_at", "set_board_at", "save_board"];
const GIVEN_FILES: [&str; 2] = ["snake_utils.c", "asserts.c"];

const STRING_HELP: &str = "a C string needs one more byte than its length";
const ARRAY_HELP: &str = "n items need n times the size of one item, and the last has index n - 1";
const INDEX_HELP: &str =
    "check the index: rows differ in length, and a string ends only at a '\\0'";
const UNSET_HELP: &str =
    "neither malloc nor a declaration sets a value; a pointer for realloc has to start as NULL";
const ALLOCATED: &str = "the block was allocated here";

impl Checker<'_> {
    pub(super) fn stop(&self, stop: &Stop) -> Finding {
        let frames = Vec::from_iter(stop.frames.iter().filter_map(|&address| self.locate(address)));
        let finding = self.cause(&stop.why);
        // From the judged function inward, as far as the code is the student's and not judged apart.
        let inward = frames.iter().rev().take_while(|place| !self.is_judged_apart(place));
        let (Some(place), Some(innermost)) = (inward.last(), frames.first()) else {
            return finding;
        };
        match &stop.why {
            Why::Overwritten(_) => finding,
            Why::Overran { points, .. } => {
                let function = |place: &Place| self.examiner.around(place).map(|found| &found.name);
                let in_loop = points.iter().filter_map(|&address| self.locate(address));
                let first = in_loop
                    .filter(|point| function(point) == function(place))
                    .min_by_key(|point| point.line);
                finding.at(first.or_else(|| Some(place.clone())))
            }
            _ => finding
                .at(Some(place.clone()))
                .and((innermost != place).then(|| innermost.clone()), "it comes to light here"),
        }
    }

    fn is_judged_apart(&self, place: &Place) -> bool {
        let is_given = GIVEN_FILES.iter().any(|file| place.file.ends_with(file));
        is_given
            || self.examiner.around(place).is_some_and(|found| {
                let other =
                    self.examiner.named(&found.name).filter(|&other| other != self.call.function);
                GIVEN_FUNCTIONS.contains(&found.name.as_str())
                    || other.is_some_and(|other| self.examiner.is_callable(other))
            })
    }

    fn cause(&self, why: &Why) -> Finding {
        let fault = |kind, does: &str, help| self.fault(kind, does).help(help);
        match why {
            Why::Access { is_write, size, check, target, variable } => {
                self.access(*is_write, *size, check, *target, variable.as_ref())
            }
            Why::Overwritten(block) => {
                let does = format!("writes past the end of {}", block_of(block.size));
                fault(Kind::Overflow, &does, STRING_HELP).at(self.locate(block.allocated_at))
            }
            Why::Free { target } => self.bad_free(*target),
            Why::Undefined { check, message } => self.undefined(check, message),
            Why::Overran { .. } => fault(
                Kind::Hang,
                "never returns: it goes round this loop for ever",
                "check that each turn of the loop changes what its condition tests",
            ),
            Why::Memory { size } => fault(
                Kind::Waste,
                &format!("runs out of memory, asking for {size} more bytes"),
                "check the size that it asks for, and that the loop around it ends",
            ),
            Why::ClosedTwice { closed_at } => self
                .fault(Kind::DoubleFree, "closes a file that is closed already")
                .and(self.locate(*closed_at), "it was closed here"),
            Why::Exited { code } => {
                self.fault(Kind::Exit, format!("calls exit({code}) instead of returning"))
            }
            Why::NullPointer => self.null(),
            Why::UnsetPointer => {
                fault(Kind::Unset, "uses a pointer that was never set", UNSET_HELP)
            }
            Why::WildPointer => fault(
                Kind::Crash,
                "crashes on an address that leads nowhere",
                "look for an index that is far out of range or was never set; an unsigned 0 - 1 is huge",
            ),
            Why::ReadOnly => fault(
                Kind::Crash,
                "crashes on memory that it may not change",
                "a string literal cannot be written to; a copy on the heap can",
            ),
            Why::StackFull => fault(
                Kind::Crash,
                "runs out of stack",
                "look for a recursion without end, or a huge local array",
            ),
            Why::Aborted => self.fault(Kind::Crash, "aborts, as a failed assert does"),
            Why::Crashed => self.fault(Kind::Crash, "crashes, as a division by zero does"),
        }
    }

    fn null(&self) -> Finding {
        let help =
            "find where the pointer came from: fopen, fgets and others return NULL when they fail";
        self.fault(Kind::Null, "uses a NULL pointer").help(help)
    }

    fn access(
        &self,
        is_write: bool,
        size: usize,
        check: &str,
        target: Target,
        variable: Option<&Variable>,
    ) -> Finding {
        let verb = if is_write { "writes" } else { "reads" };
        let help = match size {
            4 | 8 => ARRAY_HELP,
            _ if is_write => STRING_HELP,
            _ => INDEX_HELP,
        };
        match (target, variable) {
            _ if check.ends_with("param-overlap") => {
                self.fault(Kind::Undefined, "copies between two places that overlap")
            }
            (Target::Heap(block), _)
                if block.freed_at != 0 && (0..block.size as i64).contains(&block.offset) =>
            {
                self.fault(Kind::UseAfterFree, format!("{verb} a block that has been freed"))
                    .and(self.locate(block.allocated_at), ALLOCATED)
                    .and(self.locate(block.freed_at), "it was freed here")
                    .help("nothing in a block may be used after free, or after a realloc of it")
            }
            (Target::Heap(block), _) => self.overflow(verb, block, help),
            (_, Some(Variable { name, .. })) if check.contains("use-after") => self
                .fault(Kind::UseAfterFree, format!("{verb} `{name}` after the end of its braces")),
            (_, Some(Variable { name, size, is_before })) => {
                let side = if *is_before { "before the start" } else { "past the end" };
                let what = if name.starts_with(['*', '<', '.']) || name.is_empty() {
                    "a constant".into()
                } else {
                    format!("`{name}`")
                };
                let help =
                    if is_write { "a fixed size is too small for some board" } else { INDEX_HELP };
                self.fault(
                    Kind::Overflow,
                    format!("{verb} {side} of {what}, which has {}", count(*size, "byte")),
                )
                .help(help)
            }
            (Target::Null, _) => self.null(),
            (Target::Unset, _) => self.cause(&Why::UnsetPointer),
            (Target::Elsewhere, None) if check.contains("use-after") => self.fault(
                Kind::UseAfterFree,
                format!("{verb} memory that is no longer in use, such as a closed file"),
            ),
            (Target::Elsewhere, None) => self
                .fault(Kind::Overflow, format!("{verb} outside the memory that it has"))
                .help(help),
        }
    }

    fn overflow(&self, verb: &str, block: Block, help: &'static str) -> Finding {
        let (distance, side) = match block.offset {
            ..0 => (block.offset.unsigned_abs() as usize, "before the start"),
            offset => ((offset as usize).saturating_sub(block.size) + 1, "past the end"),
        };
        // The driver allocates the game that a function is given.
        let is_given = block.allocated_at == 0;
        let whose = if is_given { " of the game that it was given" } else { "" };
        let does =
            format!("{verb} {} {side} of {}{whose}", count(distance, "byte"), block_of(block.size));
        let help =
            if block.offset < 0 || is_given && help == STRING_HELP { INDEX_HELP } else { help };
        self.fault(Kind::Overflow, does).and(self.locate(block.allocated_at), ALLOCATED).help(help)
    }

    fn bad_free(&self, target: Target) -> Finding {
        let help = "free and realloc take only what malloc returned, and only once";
        match target {
            Target::Heap(block) if block.offset == 0 => self
                .fault(Kind::DoubleFree, "frees or reallocates a block that has been freed")
                .and(self.locate(block.allocated_at), ALLOCATED)
                .and(self.locate(block.freed_at), "it was freed here")
                .help(help),
            Target::Heap(block) => self
                .fault(
                    Kind::BadFree,
                    "frees or reallocates a pointer that is not the start of its block",
                )
                .and(self.locate(block.allocated_at), ALLOCATED)
                .help(help),
            Target::Unset => self
                .fault(Kind::Unset, "frees or reallocates a pointer that was never set")
                .help(UNSET_HELP),
            Target::Null | Target::Elsewhere => self
                .fault(Kind::BadFree, "frees or reallocates memory that is not on the heap")
                .help(help),
        }
    }

    fn undefined(&self, check: &str, message: &str) -> Finding {
        let (kind, does) = match check {
            _ if check.starts_with("null-pointer") => return self.null(),
            "invalid-bool-load" => {
                return self.fault(Kind::Unset, "reads a bool that was never set").help(UNSET_HELP);
            }
            "out-of-bounds-index" => (Kind::Overflow, "goes outside an array"),
            "integer-divide-by-zero" => (Kind::Undefined, "divides by zero"),
            _ => (Kind::Undefined, "does something that C leaves undefined"),
        };
        Finding { notes: vec![message.to_lowercase()], ..self.fault(kind, does) }
    }
}

/// "a 16-byte block", "an 8-byte block".
fn block_of(size: usize) -> String {
    let digits = size.to_string();
    let is_eleven_or_eighteen = digits.len() % 3 == 2 && ["11", "18"].contains(&&digits[..2]);
    let article = if digits.starts_with('8') || is_eleven_or_eighteen { "an" } else { "a" };
    format!("{article} {size}-byte block")
}
