//! Why the driver stopped a call, in a beginner's words.

use snake::judge::count;

use crate::grade::driver::record::{Access, Block, PointerTarget, Variable, Why};

/// What follows the function's name in a sentence.
pub fn does(why: &Why) -> String {
    match why {
        Why::Access(access) => bad_access(access),
        Why::Overwritten(block) => format!("writes past the end of {}", block_of(block.size)),
        Why::Free { target } => format!("frees or reallocates {}", not_a_block(*target)),
        Why::Undefined { check, .. } => match &**check {
            "invalid-bool-load" => "reads a bool that was never set".into(),
            "out-of-bounds-index" => "goes outside an array".into(),
            "integer-divide-by-zero" => "divides by zero".into(),
            _ => "does something that C leaves undefined".into(),
        },
        Why::Overran { .. } => "never returns: it goes round this loop for ever".into(),
        Why::Memory { size } => format!("asks for {size} bytes, which malloc cannot give"),
        Why::Slept { seconds } => format!("sleeps for {seconds} seconds or more"),
        Why::ClosedTwice { .. } => "closes a file that is closed already".into(),
        Why::Exited => "calls exit instead of returning".into(),
        Why::NullPointer => "uses a NULL pointer".into(),
        Why::UnsetPointer => "uses a pointer that was never set".into(),
        Why::WildPointer => "crashes on an address that leads nowhere".into(),
        Why::ReadOnly => "crashes on memory that it may not change".into(),
        Why::StackFull { .. } => "runs out of stack".into(),
        Why::Aborted => "aborts".into(),
        Why::Crashed => "crashes".into(),
    }
}

/// What has become of a block that is no longer there.
pub fn fate(block: Block) -> &'static str {
    if block.was_moved { "realloc has moved" } else { "has been freed" }
}

fn bad_access(access: &Access) -> String {
    let verb = if access.is_write { "writes" } else { "reads" };
    let side = |is_before: bool| if is_before { "before the start" } else { "past the end" };
    let has_ended = access.is_after_the_end();
    match (access.target, &access.variable) {
        _ if access.is_overlap() => "copies between two places that overlap".into(),
        (PointerTarget::Heap(block), _) if has_ended => {
            format!("{verb} a block that {}", fate(block))
        }
        (PointerTarget::Heap(block), _) => {
            let whose = if block.is_given { " of the game that it was given" } else { "" };
            format!("{verb} {} of {}{whose}", side(block.offset < 0), block_of(block.size))
        }
        (_, Some(Variable { name, .. })) if has_ended => {
            format!("{verb} `{name}` after the end of its braces")
        }
        (_, Some(Variable { name, size, is_before })) => {
            let is_constant = name.starts_with(['*', '<', '.']) || name.is_empty();
            let what = if is_constant { "a constant".into() } else { format!("`{name}`") };
            format!("{verb} {} of {what}, which has {}", side(*is_before), count(*size, "byte"))
        }
        _ if has_ended => format!("{verb} memory that is no longer in use, such as a closed file"),
        _ => format!("{verb} outside the memory that it has"),
    }
}

fn not_a_block(target: PointerTarget) -> String {
    match target {
        PointerTarget::Heap(block) if block.offset == 0 => format!("a block that {}", fate(block)),
        PointerTarget::Heap(_) => "a pointer that is not the start of its block".into(),
        PointerTarget::Unset => "a pointer that was never set".into(),
        PointerTarget::Local => "a local variable".into(),
        PointerTarget::Global => "a global or static variable".into(),
        PointerTarget::Constant => "a string literal or a constant".into(),
        PointerTarget::Null | PointerTarget::Elsewhere => "memory that is not on the heap".into(),
    }
}

/// "a 16-byte block", "an 8-byte block".
fn block_of(size: usize) -> String {
    let digits = size.to_string();
    let is_eleven_or_eighteen = digits.len() % 3 == 2 && ["11", "18"].contains(&&digits[..2]);
    let article = if digits.starts_with('8') || is_eleven_or_eighteen { "an" } else { "a" };
    format!("{article} {size}-byte block")
}
