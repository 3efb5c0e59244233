//! Blocks that are too small, and indices that are too large.

use snake::judge::count;

use super::Example::Edits;
use super::sizing::Sizing;
use super::{Cause, Scene, Sign};
use crate::grade::bug::Symptom;
use crate::grade::course::GamePart;
use crate::grade::driver::record::{Access, Variable, Why};
use crate::grade::driver::trace::{ProbeRole, Statement, StatementKind, ValueType};
use crate::grade::explain::marks;
use crate::grade::explain::run::labels;
use crate::grade::explain::run::misuse::{Misuse, capacity};
use crate::grade::finding::Mark;

pub const POINTER_SIZE: Cause = Cause {
    name: "pointer-size",
    evidence: |scene| {
        let sizing = Sizing::of(scene)?;
        let sizeof = sizing.only_sizeof(scene)?;
        let (name, size) = (labels::name(sizeof.probe?)?, sizeof.event.size);
        // For characters, a pointer's size each is too much. It is the cause only if it is all,
        // but for a newline and a NUL.
        let is_wrong = match sizing.item_size {
            Some(1) => (size..=size + 2).contains(&sizing.bytes),
            item_size => item_size != Some(size),
        };
        if sizeof.event.value_type != ValueType::Pointer || !is_wrong {
            return None;
        }
        let does = "asks for the size of a pointer, and not of what it points at";
        Sign::at(scene, &scene.actions()[sizeof.action], does, &format!("{name} is {size}"))
    },
    help: "sizeof a pointer is the same whatever it points at; malloc needs the size of the thing \
           itself",
    example: Edits(&[("(count + 1) * sizeof(snake_t)", "(count + 1) * sizeof(snake_t *)")]),
};

pub const SUM_BEFORE_PRODUCT: Cause = Cause {
    name: "sum-before-product",
    evidence: |scene| {
        let sizing = Sizing::of(scene)?;
        let sizeof = sizing.only_sizeof(scene)?;
        let (action, size) = (&scene.actions()[sizeof.action], sizeof.event.size);
        if size == 1
            || sizing.bytes.is_multiple_of(size)
            || sizing.item_size.is_some_and(|item_size| item_size != size)
            || !adds_beside_sizeof(&action.statement.tokens)
        {
            return None;
        }
        let does = format!(
            "asks for {} bytes, which is not a whole number of items of {size}",
            sizing.bytes
        );
        Sign::at(scene, action, &does, &format!("{} is {size}", labels::name(sizeof.probe?)?))
    },
    help: "`*` is worked out before `+`, so `a + b * size` multiplies only b",
    example: Edits(&[("(height + 1) * sizeof(char *)", "height + 1 * sizeof(char *)")]),
};

pub const ITEMS_FOR_BYTES: Cause = Cause {
    name: "items-for-bytes",
    evidence: |scene| {
        let sizing = Sizing::of(scene)?;
        let item_size = sizing.item_size.filter(|&size| size > 1)?;
        if let Some(sizeof) = sizing.only_sizeof(scene).filter(|one| one.event.size < item_size) {
            let (name, size) = (labels::name(sizeof.probe?)?, sizeof.event.size as usize);
            let does =
                format!("allows {} for each item, and one needs {item_size}", count(size, "byte"));
            return Sign::at(
                scene,
                &scene.actions()[sizeof.action],
                &does,
                &format!("{name} is {size}"),
            );
        }
        let bytes = count(sizing.bytes as usize, "byte");
        let does = format!("asks for {bytes}, with no sizeof, for items of {item_size} bytes each");
        let is_uneven = !sizing.bytes.is_multiple_of(item_size);
        at_allocation(scene, &does).filter(|_| !sizing.has_sizeof() && is_uneven)
    },
    help: "malloc counts bytes: a block needs the number of items times the size of one item",
    example: Edits(&[("malloc(height * sizeof(char *))", "malloc(height * sizeof(char))")]),
};

pub const FIXED_SIZE: Cause = Cause {
    name: "fixed-size",
    evidence: |scene| {
        if let Symptom::Stopped(Why::Access(access @ Access { variable: Some(variable), .. })) =
            scene.run?.symptom
        {
            return fixed_array(scene, access, variable);
        }
        // Nobody chooses a size of 0, so that is a count which was never made.
        let is_fixed =
            |sizing: &Sizing<'_>| sizing.is_constant && sizing.bytes > 0 && !sizing.may_grow();
        let sizing = Sizing::of(scene).filter(is_fixed)?;
        at_allocation(scene, &has_room_for(scene, sizing.bytes, sizing.item_size?)?)
    },
    help: "a board can be of any size, so no fixed number is enough for every board",
    example: Edits(&[
        ("char **board = NULL;", "char **board = malloc(100 * sizeof(char *));"),
        ("board = realloc(board, size);", ""),
    ]),
};

pub const HUGE_LOCAL: Cause = Cause {
    name: "huge-local",
    // With only a few calls on the stack, it is their variables that fill it.
    evidence: |scene| {
        Sign::plain_if(matches!(scene.symptom(), Symptom::Stopped(Why::StackFull { .. })))
    },
    help: "all local variables share a stack of a few megabytes; a larger array needs the heap",
    example: Edits(&[("char buffer[4096];", "char buffer[20000000];")]),
};

pub const ONE_TURN_TOO_MANY: Cause = Cause {
    name: "one-turn-too-many",
    evidence: |scene| {
        let (run, Some(Misuse::Index { item, .. })) = (scene.run?, &scene.misuse) else {
            return None;
        };
        let stopped = scene.stopped().filter(|_| Some(item.index) == capacity(item))?;
        // If the board has more rows than that, it is the array that is too short.
        let height = scene.call()?.game.as_ref().map_or(0, |game| game.height());
        if item.size == size_of::<usize>() as u64 && height as i64 > item.index {
            return None;
        }
        let mut turns = run.history.turns(stopped);
        let test = turns.find_map(|turn| {
            let test = run
                .actions()
                .iter()
                .rfind(|one| one.statement.starts_turn && one.turn == Some(turn))?;
            // The counter is the index, and the limit is the number of items.
            let equal = test.saw(ProbeRole::Read).filter(|(_, read)| read.value == item.index);
            let has_literal = test.statement.has(&item.index.to_string());
            (test.statement.has("<=") && equal.count() + usize::from(has_literal) >= 2)
                .then_some(test)
        })?;
        let does = format!(
            "goes on to index {}, in an array of {}",
            item.index,
            count(item.index as usize, "item")
        );
        Sign::at(scene, test, &does, "true")
    },
    help: "an array of n items ends at index n - 1",
    example: Edits(&[("i < count; i++", "i <= count; i++")]),
};

pub const UNSIGNED_WRAPS: Cause = Cause {
    name: "unsigned-wraps",
    evidence: |scene| {
        let Some(Misuse::Index { item, .. }) = &scene.misuse else { return None };
        Sign::plain_if(item.index > 0 && (-100..0).contains(&(item.index as i32)))
    },
    help: "an unsigned 0 - 1 is not -1, but a huge number",
    example: Edits(&[(
        "row = 0; row < height; row++) {\n    char *line = game->board[row];\n    free",
        "row = height - 1; row >= 0; row--) {\n    char *line = game->board[row];\n    free",
    )]),
};

/// Whether a sum and a product with `sizeof` have no bracket between them, as in `n + 1 * sizeof x`.
fn adds_beside_sizeof(tokens: &[String]) -> bool {
    // For each bracket that is open: the tokens right inside it, since the last `,` or `=`.
    let mut levels = vec![Vec::new()];
    for token in tokens {
        match (token.as_str(), levels.last_mut()) {
            ("(" | "[", _) => levels.push(Vec::new()),
            (")" | "]", _) => drop(levels.pop()),
            ("," | "=", Some(level)) => level.clear(),
            (token, Some(level)) => level.push(token),
            (_, None) => {}
        }
        let has_all =
            |level: &Vec<&str>| ["+", "*", "sizeof"].iter().all(|sign| level.contains(sign));
        if levels.last().is_some_and(has_all) {
            return true;
        }
    }
    false
}

/// The function `does` something wrong in the line that allocated the block.
fn at_allocation(scene: &Scene<'_>, does: &str) -> Option<Sign> {
    let place = scene.allocated_at()?;
    let headline = format!("{} {does}", scene.project.around(place)?.name);
    Some(Sign {
        headline: Some(headline),
        marks: vec![marks::allocation(scene, place)],
        action: None,
    })
}

/// An array that is a variable, and whose declaration reads nothing.
fn fixed_array(scene: &Scene<'_>, access: &Access, variable: &Variable) -> Option<Sign> {
    let (run, stopped) = (scene.run?, scene.stopped()?);
    let item = stopped
        .moments
        .iter()
        .rfind(|moment| moment.probe.is_some_and(|probe| probe.array() == Some(&variable.name)));
    let item_size = item.map_or(1, |item| item.event.size);
    let does = has_room_for(scene, variable.size as u64, item_size)?;
    let declaration = run.outline.statements.iter().find(|statement| {
        let mut tokens = statement.tokens.windows(4);
        let is_number = |token: &str| token.starts_with(|first: char| first.is_ascii_digit());
        statement.kind == StatementKind::Declaration
            && statement.function == stopped.statement.function
            && tokens.any(|at| at[0] == variable.name && at[1] == "[" && is_number(&at[2]))
    });
    let is_global = scene.project.code.variables.contains(&variable.name);
    // A line can be read through a small array in pieces. Then it is the index that is wrong.
    let fills_it =
        |statement: &Statement| statement.calls_any(&["fgets"]) && statement.has(&variable.name);
    let is_for_pieces = item.is_some()
        && run.outline.statements.iter().any(|statement| {
            statement.function == stopped.statement.function && fills_it(statement)
        });
    if variable.is_before
        || is_for_pieces
        || !access.is_write
        || declaration.is_none() && !is_global
    {
        return None;
    }
    let headline = format!("{} {does}", stopped.statement.function);
    let place = run.place_of(declaration.unwrap_or(stopped.statement))?;
    let label = format!("{} has {}", variable.name, count(variable.size, "byte"));
    Some(Sign { headline: Some(headline), marks: vec![Mark::new(place, label)], action: None })
}

/// The words for room of this many `bytes`, if the board at hand needs more.
fn has_room_for(scene: &Scene<'_>, bytes: u64, item_size: u64) -> Option<String> {
    let room = (bytes / item_size.max(1)) as usize;
    let state = scene.case?.sample.as_ref().map(|sample| &sample.state);
    let line = scene.call()?.text.as_ref().filter(|_| state.is_none()).map(|line| line.len());
    let is_of_rows = match &scene.misuse {
        Some(Misuse::Index { item, .. }) => {
            scene.run?.trace.pointer_to(item.array()) == Some(GamePart::Board)
        }
        _ => false,
    };
    let (noun, needed, whose) = match (item_size, state) {
        // A row also has a newline and a NUL.
        (1, _) => (
            "character",
            line.map(|line| line + 1).or(state.map(|state| state.width() + 2))?,
            "line needs",
        ),
        (_, Some(state))
            if is_of_rows || item_size == size_of::<usize>() as u64 && state.height() > room =>
        {
            ("row", state.height(), "board has")
        }
        (_, Some(state)) => ("snake", state.snakes.len(), "board has"),
        (_, None) => return None,
    };
    (needed > room)
        .then(|| format!("always has room for {}, and this {whose} {needed}", count(room, noun)))
}
