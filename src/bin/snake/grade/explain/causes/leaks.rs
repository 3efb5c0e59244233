//! Where the last pointer to a block was lost, and memory that is kept for nothing.

use super::Example::Edits;
use super::{Cause, Scene, Sign};
use crate::grade::bug::{BugKind, Symptom};
use crate::grade::driver::record::Leak;
use crate::grade::driver::trace::{EventKind, ProbeRole, StatementKind, ValueType};
use crate::grade::explain::run::{Moment, Run, labels};

pub const SPARE_ROW: Cause = Cause {
    name: "spare-row",
    evidence: |scene| {
        Sign::plain_if(matches!(scene.symptom(), Symptom::Leak(Leak { spare_of: Some(_), .. })))
    },
    help: "a row that the game does not count cannot be found to be freed",
    example: Edits(&[(
        "  game->board = board;",
        "  board = realloc(board, (height + 1) * sizeof(char *));\n\
           board[height] = malloc(8);\n  game->board = board;",
    )]),
};

pub const HOLDER_FREED: Cause = Cause {
    name: "holder-freed",
    evidence: |scene| {
        let (run, Symptom::Leak(leak)) = (scene.run?, scene.run?.symptom) else { return None };
        let free = run.latest(EventKind::Free, leak.held_by).filter(|free| !free.is_inside)?;
        let does = "frees a block that still points to others, which are then lost";
        let fact = format!("this frees only the block of {} itself", labels::bytes(free.event));
        Sign::at(scene, &run.actions()[free.action], does, &fact)
    },
    help: "free frees one block, and not the blocks that it points to; those have to be freed \
           before it",
    example: Edits(&[("free_game(game);", "free(game);")]),
};

pub const POINTER_REPLACED: Cause = Cause {
    name: "pointer-replaced",
    evidence: |scene| {
        let Loss::Replaced(write) = loss(scene)? else { return None };
        let name = labels::name(write.probe?)?;
        let does = format!("gives {name} another value, while it is the last pointer to a block");
        Sign::at(scene, &scene.actions()[write.action], &does, "the earlier block is lost here")
    },
    help: "assigning to a pointer does not free or fill the block that it pointed at",
    example: Edits(&[(
        "char *line = read_line(fp);",
        "char *line = malloc(8);\nline = read_line(fp);",
    )]),
};

pub const POINTER_ENDS: Cause = Cause {
    name: "pointer-ends",
    evidence: |scene| {
        let Loss::Ended(write) = loss(scene)? else { return None };
        let (actions, name) = (scene.actions(), labels::name(write.probe?)?);
        let holder = &actions[write.action];
        let does = format!("ends without freeing the block that {name} points at");
        let last = actions.iter().rfind(|action| action.call == holder.call)?;
        if last.statement.kind == StatementKind::Return {
            return Sign::at(scene, last, &does, "the last pointer to it is lost here");
        }
        Sign::at(scene, holder, &does, &format!("{name} is the last pointer to it"))
    },
    help: "a block outlives the variables that point at it, so it has to be freed on every path \
           out of the function",
    example: Edits(&[("  free_game(game);\n", "")]),
};

pub const BUFFER_KEPT: Cause = Cause {
    name: "buffer-kept",
    evidence: |scene| Sign::plain_if(scene.bug.kind() == BugKind::Waste),
    help: "a buffer may be large while it is filled, but what is kept should fit the board",
    example: Edits(&[("length + added + 1", "length + added + 1000")]),
};

/// How a block lost its last pointer. Each holds the write to that pointer.
enum Loss<'a> {
    Replaced(Moment<'a>),
    /// It was a local variable, and its function returned.
    Ended(Moment<'a>),
}

/// The loss of the leaked block, or if another lost block points to that, of the first such one.
fn loss<'a>(scene: &Scene<'a>) -> Option<Loss<'a>> {
    let run = scene.run.filter(|run| run.trace.is_whole && run.outline.untraced.is_empty())?;
    let Symptom::Leak(own) = run.symptom else { return None };
    let leaks = [own].into_iter().chain(&run.returned()?.leaks);
    let loss = leaks.into_iter().find_map(|leak| loss_of(run, leak.start))?;
    let (Loss::Replaced(write) | Loss::Ended(write)) = &loss;
    (!write.is_inside).then_some(loss)
}

/// Follows each pointer to the block at `start`. `None` if one is left in the heap.
fn loss_of<'a>(run: &Run<'a>, start: u64) -> Option<Loss<'a>> {
    let mut holders: Vec<Moment<'a>> = Vec::new();
    let mut loss = None;
    for &moment in run.history.moments.iter().filter(|moment| moment.probe.is_some()) {
        let event = moment.event;
        let outermost = holders.first().copied();
        holders.retain(|holder| holder.event.is_in_heap() || holder.event.frame >= event.frame);
        if let Some(ended) = outermost.filter(|_| holders.is_empty()) {
            loss = Some(Loss::Ended(ended));
        }
        if !moment.has_role(ProbeRole::Write) || event.value_type != ValueType::Pointer {
            continue;
        }
        let was_held = !holders.is_empty();
        holders.retain(|holder| holder.event.address != event.address);
        if event.value as u64 == start {
            holders.push(moment);
        } else if was_held && holders.is_empty() {
            loss = Some(Loss::Replaced(moment));
        }
    }
    match holders.first() {
        _ if holders.iter().any(|holder| holder.event.is_in_heap()) => None,
        Some(&outermost) => Some(Loss::Ended(outermost)),
        None => loss,
    }
}
