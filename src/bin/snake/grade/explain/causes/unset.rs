//! Values that were never set, or were set in the wrong place.

use super::Example::Edits;
use super::{Cause, Scene, Sign};
use crate::grade::bug::{Subject, Symptom};
use crate::grade::course::{GamePart, Returns};
use crate::grade::driver::record::Why;
use crate::grade::driver::trace::{
    EventKind, Form, Probe, ProbeRole, Statement, TraceEvent, ValueType,
};
use crate::grade::explain::run::misuse::Misuse;
use crate::grade::explain::run::{Action, Moment, Run, labels};
use crate::grade::finding::Mark;
use crate::memory_error::MemoryErrorKind::Unset;

const MAY_GIVE_NULL: &[&str] = &["fgets", "strchr", "strrchr", "strstr", "strtok"];

pub const STRUCT_COPY: Cause = Cause {
    name: "struct-copy",
    evidence: |scene| {
        let (run, field) = (scene.run?, field_that_is_not_set(scene)?);
        let moments = &run.history.moments;
        let at = moments.iter().rposition(|moment| {
            moment.has_role(ProbeRole::Write)
                && !moment.is_inside
                && !moment.event.is_in_heap()
                && field_of(moment) == Some(field)
        })?;
        // A struct that is read as a whole afterwards may be stored in the game.
        let is_copied = |later: &Moment<'_>| {
            later.has_role(ProbeRole::Read)
                && later.event.size > moments[at].event.size
                && later.event.bytes().contains(&moments[at].event.address)
        };
        let action = &run.actions()[moments[at].action];
        // So may one that a later line would have assigned, had the call got that far.
        let (variable, _) = moments[at].probe?.text.split_once('.')?;
        let would_copy = |later: &Statement| {
            later.function == action.statement.function
                && later.line > action.statement.line
                && later.tokens.ends_with(&["=".to_owned(), variable.trim().to_owned()])
        };
        if moments[at..].iter().any(is_copied) || run.outline.statements.iter().any(would_copy) {
            return None;
        }
        let does = format!("sets {field} in a struct of its own, and not in the game's");
        Sign::at(scene, action, &does, "this changes only a local struct")
    },
    help: "assigning or passing a struct copies it, and a change to the copy leaves the game's as \
           it was",
    example: Edits(&[(
        "game->snakes[count].live = true;",
        "snake_t copy = game->snakes[count];\ncopy.live = true;",
    )]),
};

pub const SHADOWED: Cause = Cause {
    name: "shadowed",
    evidence: |scene| {
        let Some(Misuse::Pointer { name, read }) = &scene.misuse else { return None };
        let stopped = scene.stopped().filter(|_| !read.is_inside)?;
        let declares_a_namesake = |other: &&Action<'_>| {
            let mut writes = other.saw(ProbeRole::Write);
            other.call == stopped.call
                && writes.any(|(probe, event)| {
                    probe.form == Form::Variable
                        && probe.text == *name
                        && event.address != read.event.address
                })
        };
        let action = scene.actions().iter().rfind(declares_a_namesake)?;
        let does = format!("has two variables named {name}, and uses the one that it did not set");
        Sign::at(scene, action, &does, &format!("this set the other {name}"))
    },
    help: "a type before a name declares a new variable, which ends at its closing brace",
    example: Edits(&[("game = create_default_game();", "game_t *game = create_default_game();")]),
};

pub const POINTER_TO_NOTHING: Cause = Cause {
    name: "pointer-to-nothing",
    evidence: |scene| {
        let Some(Misuse::Pointer { read, .. }) = &scene.misuse else { return None };
        let is_followed = matches!(scene.symptom(), Symptom::Stopped(Why::UnsetPointer));
        let outline = scene.run?.outline;
        let stopped = scene.stopped()?.statement;
        // It may be the index or a loop that is wrong, if the function does set such a pointer.
        let is_set = read.probe?.array().is_some()
            && outline.probes.iter().any(|probe| {
                let statement = &outline.statements[probe.statement];
                probe.role == ProbeRole::Write
                    && probe.array() == read.probe.and_then(Probe::array)
                    && statement.function == stopped.function
            });
        let is_shown = is_followed && !is_set && !is_spare_item(scene, read);
        Some(Sign::plain_if(is_shown)?.and(declaration_of(scene, read)))
    },
    help: "declaring a pointer makes no room for what it should point at; that room has to come \
           from somewhere, such as malloc",
    example: Edits(&[(
        "game_t *game = malloc(sizeof(game_t));\n  unsigned",
        "game_t *game;\n  unsigned",
    )]),
};

pub const READ_TOO_EARLY: Cause = Cause {
    name: "read-too-early",
    evidence: |scene| {
        let read = unset_read_that_matters(scene).filter(|read| !is_spare_item(scene, read))?;
        let (action, name) = (&scene.actions()[read.action], labels::name(read.probe?)?);
        let does = match read.is_inside {
            true => format!("calls a function that reads {name} before it has a value"),
            false => format!("reads {name} before it has a value"),
        };
        Some(Sign::at(scene, action, &does, "")?.and(declaration_of(scene, &read)))
    },
    help: "a new variable, like a new block from malloc, holds leftovers and not 0 or NULL",
    example: Edits(&[("unsigned int height = 0;", "unsigned int height;")]),
};

pub const NULL_UNCHECKED: Cause = Cause {
    name: "null-unchecked",
    evidence: |scene| uses_null_from(scene, MAY_GIVE_NULL),
    help: "fgets and the searches of string.h return NULL when they find nothing",
    example: Edits(&[(
        "  return line;",
        "  char *end = strchr(line, '\\r');\n  *end = '\\n';\n  return line;",
    )]),
};

pub const FILE_NOT_OPENED: Cause = Cause {
    name: "file-not-opened",
    evidence: |scene| uses_null_from(scene, &["fopen"]),
    help: "fopen returns NULL if it cannot open the file with that name and mode; the mode \"r\" \
           needs a file that exists",
    example: Edits(&[("if (in == NULL) {", "if (in_filename == NULL) {")]),
};

pub const NEW_BLOCK_IS_EMPTY: Cause = Cause {
    name: "new-block-is-empty",
    evidence: |scene| {
        let (run, Subject::Part(part)) = (scene.run?, scene.symptom().subject()?) else {
            return None;
        };
        let bytes = run.trace.bytes_of(part)?;
        let moments = &run.history.moments;
        let allocates = |moment: &Moment<'_>| moment.event.kind == EventKind::Allocate;
        let at = moments
            .iter()
            .rposition(|moment| allocates(moment) && moment.event.bytes().contains(&bytes.start))?;
        let action = &run.actions()[moments[at].action];
        let earlier = moments[..at]
            .iter()
            .rfind(|moment| allocates(moment) && run.actions()[moment.action].id == action.id)?;
        let (old, new) = (earlier.event, moments[at].event);
        let copies = |later: &Moment<'_>| match later.event.kind {
            EventKind::Copy => new.bytes().contains(&later.event.address),
            _ => later.has_role(ProbeRole::Read) && old.bytes().contains(&later.event.address),
        };
        let is_item = matches!(part, GamePart::Row(_) | GamePart::SnakeField { .. });
        let grows = old.size < new.size && action.statement.calls_any(&["malloc", "calloc"]);
        let is_left_behind = run.history.writer(old.bytes()).is_some()
            && run.history.writer(bytes).is_none()
            && !moments[at..].iter().any(copies);
        if !(is_item && grows && is_left_behind) {
            return None;
        }
        let does = "takes a new block each time, and leaves what it had stored in the one before";
        Sign::at(scene, action, does, "nothing is copied into this block")
    },
    help: "malloc gives a block with nothing in it; it is realloc that brings the contents along",
    example: Edits(&[("realloc(game->snakes, size)", "malloc(size)")]),
};

pub const FIELD_NEVER_SET: Cause = Cause {
    name: "field-never-set",
    evidence: |scene| {
        let (run, &Symptom::NeverSets(part)) = (scene.run?, scene.symptom()) else { return None };
        let is_new = scene.function()?.returns() != Returns::Nothing;
        let is_field = !matches!(part, GamePart::Cell { .. });
        let is_unwritten = run.history.writer(run.trace.bytes_of(part)?).is_none();
        let field = field_that_is_not_set(scene);
        let parts = scene.project.parts_of(scene.function()?);
        // If some line sets such a field, it may be that line's place or condition that is wrong.
        let sets_a_namesake = |probe: &Probe| {
            let function = &run.outline.statements[probe.statement].function;
            probe.role == ProbeRole::Write
                && matches!(&probe.form, Form::Field { name } if Some(&**name) == field)
                && parts.iter().any(|part| part.name == *function)
        };
        let is_forgotten = !matches!(part, GamePart::SnakeField { .. })
            || !run.outline.probes.iter().any(sets_a_namesake);
        Sign::plain_if(is_new && is_field && is_unwritten && is_forgotten && run.trace.is_whole)
    },
    help: "malloc does not clear memory, so every field needs a value of its own",
    example: Edits(&[("  snake->live = true;\n", "")]),
};

/// The call of one of these `functions`, if it gave the NULL that was then followed.
fn uses_null_from(scene: &Scene<'_>, functions: &[&str]) -> Option<Sign> {
    let (run, Some(Misuse::Pointer { read, .. })) = (scene.run?, &scene.misuse) else {
        return None;
    };
    let source = &run.actions()[run.history.writer(read.event.bytes())?.action];
    let name = source.saw(ProbeRole::Result).find_map(|(probe, event)| match &probe.form {
        Form::Call { name } if functions.contains(&&**name) && event.value == 0 => Some(name),
        _ => None,
    })?;
    Sign::at(scene, source, &format!("goes on with the NULL that {name} returned"), "")
}

fn field_of<'a>(moment: &Moment<'a>) -> Option<&'a str> {
    if let Form::Field { name } = &moment.probe?.form { Some(name) } else { None }
}

/// The name of the snake's field that the call left unwritten, or read before it was set.
fn field_that_is_not_set<'a>(scene: &Scene<'a>) -> Option<&'a str> {
    let run = scene.run?;
    if let Some(Subject::Part(part @ GamePart::SnakeField { field, .. })) =
        scene.symptom().subject()
    {
        let is_unwritten = run.history.writer(run.trace.bytes_of(part)?).is_none();
        return is_unwritten.then(|| scene.project.interface.snake_fields()[field]);
    }
    field_of(&unset_read_that_matters(scene).filter(|read| read.event.is_in_heap())?)
}

/// The first read of a value that was never set. Copying or printing one does no harm, so this
/// counts only if such a value is also used, or is there when the call stops.
fn unset_read_that_matters<'a>(scene: &Scene<'a>) -> Option<Moment<'a>> {
    let is_unset_read = |moment: &&Moment<'_>| {
        // A character that is not set is the missing end of a string, which is another cause.
        let is_in_a_string = moment.event.value_type == ValueType::Char
            && moment.probe.is_some_and(|probe| probe.form != Form::Variable);
        moment.has_role(ProbeRole::Read) && moment.event.is_unset() && !is_in_a_string
    };
    let reads = scene.run?.history.moments.iter().filter(is_unset_read);
    let matters = |read: &Moment<'_>| {
        let action = &scene.actions()[read.action];
        let statement = action.statement;
        let is_only_copied = statement.has("=")
            && read.probe.is_some_and(|probe| labels::is_whole_value(statement, probe));
        let is_used =
            !read.is_inside && !is_only_copied && !statement.calls_any(&["printf", "fprintf"]);
        is_used
            || scene.bug.kind() == Unset.into()
            || scene.stopped().is_some_and(|stopped| stopped.index == read.action)
    };
    reads.clone().any(matters).then_some(*reads.into_iter().next()?)
}

/// Whether `read` is of an item in a block from an earlier call. Such a block may have room to
/// spare, so it is the index that is wrong.
fn is_spare_item(scene: &Scene<'_>, read: &Moment<'_>) -> bool {
    let allocates_it = |event: &TraceEvent| {
        event.kind == EventKind::Allocate && event.bytes().contains(&read.event.address)
    };
    let is_older = |run: &Run<'_>| run.trace.is_whole && !run.trace.events.iter().any(allocates_it);
    let is_item = read.probe.and_then(Probe::array).is_some();
    is_item && read.event.is_in_heap() && scene.run.is_some_and(is_older)
}

/// The line that declared the variable of `read` with no value.
fn declaration_of(scene: &Scene<'_>, read: &Moment<'_>) -> Option<Mark> {
    let run = scene.run?;
    let declares = |moment: &&Moment<'_>| {
        moment.has_role(ProbeRole::Declare)
            && !moment.is_inside
            && moment.event.bytes() == read.event.bytes()
    };
    let declaration = run.history.moments.iter().rfind(declares)?;
    let fact = format!("{} gets no value here", declaration.probe?.text);
    run.mark(&run.actions()[declaration.action], &fact)
}
