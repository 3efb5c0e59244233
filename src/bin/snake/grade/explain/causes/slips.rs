//! Statements that compile, and cannot mean what they seem to. Each counts only if it ran in a call
//! that gave a wrong result or did not return.

use super::Example::Edits;
use super::{Cause, Scene, Sign};
use crate::grade::course::{Arguments, Function, Parameter, Returns};
use crate::grade::driver::trace::{ProbeRole, Statement, StatementKind};
use crate::grade::explain::run::{Action, labels};
use crate::grade::finding::Mark;
use crate::grade::source::tokens;

pub const ASSIGNS_IN_CONDITION: Cause = Cause {
    name: "assigns-in-condition",
    evidence: |scene| {
        let assigns_constant = |Action { statement, .. }: &&Action<'_>| {
            let mut pairs = statement.tokens.windows(2);
            statement.is_condition()
                && statement.calls.is_empty()
                && pairs.any(|pair| pair[0] == "=" && is_literal(&pair[1]))
        };
        let action = ran(scene).find(assigns_constant)?;
        let (probe, event) = action.saw(ProbeRole::Write).next()?;
        let (name, value) = (labels::name(probe)?, labels::shown(event)?);
        let does = format!("assigns to {name} in a condition");
        Sign::at(scene, action, &does, &format!("this set {name} to {value}"))
    },
    help: "`=` assigns, and `==` compares",
    example: Edits(&[("(ahead == '*')", "(ahead = '*')")]),
};

pub const LONE_CHARACTER: Cause = Cause {
    name: "lone-character",
    evidence: |scene| {
        ran(scene).find_map(|action| {
            let character = lone_character(action.statement)?;
            let does = format!("tests {character} by itself, which is always true");
            Sign::at(scene, action, &does, &format!("{character} is compared with nothing"))
        })
    },
    help: "each side of `||` or `&&` is a whole test of its own",
    example: Edits(&[("c == '^' || c == 'v'", "c == '^' || 'v'")]),
};

pub const STRING_FOR_CHARACTER: Cause = Cause {
    name: "string-for-character",
    evidence: |scene| {
        // The wrong character is a part of an address, so a replay seldom shows the same bug.
        let parts = scene.project.parts_of(scene.function().filter(|_| !scene.bug.is_mild())?);
        scene.project.warnings.iter().find_map(|warning| {
            let is_a_mix_up = warning.flag.as_deref() == Some("int-conversion")
                || warning.says("between pointer and integer");
            let place = warning.place.as_ref().filter(|_| is_a_mix_up)?;
            let around = scene.project.around(place)?;
            let action = ran(scene).find(|action| action.is_at(place));
            if !parts.iter().any(|part| part.is(around)) || scene.run.is_some() && action.is_none()
            {
                return None;
            }
            let tokens = tokens(place.text(), &place.file, |file| Some(file.into()));
            let string = tokens.iter().find(|token| is_one_character_string(token.text))?.text;
            let does = format!("uses the string {string} in place of a character");
            match action {
                Some(action) => Sign::at(scene, action, &does, ""),
                None => Some(Sign {
                    headline: Some(format!("{} {does}", around.name)),
                    marks: vec![Mark::new(place.clone(), "")],
                    action: None,
                }),
            }
        })
    },
    help: "double quotes make a string, and a character needs single quotes",
    example: Edits(&[("(ahead == '*')", "(ahead == \"*\")")]),
};

pub const NAME_FOR_STREAM: Cause = Cause {
    name: "name-for-stream",
    evidence: |scene| {
        ran(scene).find_map(|action| {
            scene.warnings_on(action).find(|warning| {
                warning.flag.as_deref() == Some("incompatible-pointer-types")
                    && warning.says("'FILE *")
                    && warning.says("char *")
            })?;
            Sign::at(scene, action, "mixes up a string and a stream", "")
        })
    },
    help: "a string, such as a file's name or a format, is not a FILE *; check what this function takes, and in which order",
    example: Edits(&[("save_board(game, out_filename);", "print_board(game, out_filename);")]),
};

pub const STRAY_SEMICOLON: Cause = Cause {
    name: "stray-semicolon",
    evidence: |scene| {
        let is_cut_off = StatementKind::Condition { is_cut_off: true };
        let action = ran(scene).rfind(|action| action.statement.kind == is_cut_off)?;
        let does = "has a `;` between a condition and its block";
        Sign::at(scene, action, does, &action.decision()?.to_string())
    },
    help: "a `;` right after a condition is the whole of its body, so the block below it does not \
           depend on the condition",
    example: Edits(&[("live == false) {", "live == false); {")]),
};

pub const NAME_WITHOUT_CALL: Cause = Cause {
    name: "name-without-call",
    evidence: |scene| {
        ran(scene).filter(|action| has_no_effect(action.statement)).find_map(|action| {
            let [name] = &action.statement.tokens[..] else { return None };
            let is_function = name == "add_food" || scene.project.code.definition(name).is_some();
            let does = format!("names {name}, and does not call it");
            Sign::at(scene, action, &does, "this does nothing").filter(|_| is_function)
        })
    },
    help: "a call needs `(` and `)` after the function's name",
    example: Edits(&[("add_food(game);", "add_food;")]),
};

pub const NO_EFFECT: Cause = Cause {
    name: "no-effect",
    evidence: |scene| {
        let is_idle = |action: &&Action<'_>| {
            has_no_effect(action.statement)
                && ["==", "+", "-"].iter().any(|sign| action.statement.has(sign))
        };
        let does = "works out a value, and does nothing with it";
        Sign::at(scene, ran(scene).find(is_idle)?, does, "this changes nothing")
    },
    help: "only an assignment, such as `=`, `+=` or `++`, changes a variable; `==` compares",
    example: Edits(&[("live = false;", "live == false;")]),
};

pub const NO_BREAK: Cause = Cause {
    name: "no-break",
    evidence: |scene| {
        // Several labels in a row are one step from the case before them to the next.
        let is_label = |action: &Action<'_>| action.statement.kind == StatementKind::Case;
        let statements = Vec::from_iter(ran(scene).filter(|action| !is_label(action)));
        statements.windows(2).find_map(|pair| {
            let &[before, after] = pair else { return None };
            let (_, first) = before.saw(ProbeRole::Write).next()?;
            let (probe, second) = after.saw(ProbeRole::Write).next()?;
            let has_label_between = after.index > before.index + 1;
            if !has_label_between || first.address != second.address {
                return None;
            }
            let (run, name) = (scene.run?, labels::name(probe)?);
            let again =
                run.mark(after, &format!("this then set {name} to {}", labels::shown(second)?));
            let fact =
                format!("this set {name} to {}, and no break follows", labels::shown(first)?);
            Some(Sign::at(scene, before, "runs on from one case into the next", &fact)?.and(again))
        })
    },
    help: "a `case` is only a place to start; the lines below it run until a `break` or a `return`",
    example: Edits(&[("tail = 'a';\n      break;", "tail = 'a';")]),
};

pub const RESULT_DROPPED: Cause = Cause {
    name: "result-dropped",
    evidence: |scene| {
        let is_only_for_its_value = |name: &str| match scene.project.interface.named(name) {
            Some(function) => {
                function.returns() == Returns::NewGame || matches!(function, Function::Helper(_))
            }
            None => name == "realloc",
        };
        let is_a_call = StatementKind::Expression { is_a_call: true };
        let action = ran(scene).find(|Action { statement, .. }| {
            statement.kind == is_a_call
                && statement.calls.first().is_some_and(|name| is_only_for_its_value(name))
        })?;
        let does =
            format!("calls {}, and does not keep what it returns", action.statement.calls[0]);
        Sign::at(scene, action, &does, "the result is lost")
    },
    help: "a call changes no variable of its caller's; what it returns has to be assigned",
    example: Edits(&[("game = create_default_game();", "create_default_game();")]),
};

pub const PARAMETER_UNUSED: Cause = Cause {
    name: "parameter-unused",
    evidence: |scene| {
        let (function, call) = (scene.function()?, scene.call()?);
        let definition = scene.project.definition(function)?;
        let matters = |parameter: &Parameter| match parameter {
            // On snake 0, a function that ignores the number would be right.
            Parameter::Snake => call.arguments != Arguments::Snake(0),
            Parameter::AddFood => call.value > Some(0),
            _ => true,
        };
        let parameters =
            scene.project.interface.parameters(function).iter().zip(&definition.parameters);
        let mut names =
            parameters.filter(|(kind, _)| matters(kind)).filter_map(|(_, name)| name.as_ref());
        let name = names.find(|&name| !definition.uses.contains_key(name))?;
        let entry =
            ran(scene).next().filter(|first| first.statement.kind == StatementKind::Entry)?;
        Sign::at(scene, entry, &format!("never uses its parameter {name}"), "")
    },
    help: "its callers pass different values, and so far it does the same for all of them",
    example: Edits(&[("snake_t snake = game->snakes[snum];", "snake_t snake = game->snakes[0];")]),
};

/// The actions of a call that went wrong. A slip does not explain a leak.
fn ran<'a>(scene: &Scene<'a>) -> impl DoubleEndedIterator<Item = &'a Action<'a>> + use<'a> {
    if scene.bug.is_mild() { [].iter() } else { scene.actions().iter() }
}

fn is_literal(token: &str) -> bool {
    token.starts_with(|first: char| first == '\'' || first.is_ascii_digit())
}

fn is_one_character_string(token: &str) -> bool {
    let inside = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.is_some_and(|text| text.len() == 1 || (text.len() == 2 && text.starts_with('\\')))
}

/// A character that is one whole side of `||` or `&&`.
fn lone_character(statement: &Statement) -> Option<&str> {
    let token = |index: usize| statement.tokens.get(index).map_or("", String::as_str);
    let index = (1..statement.tokens.len()).find(|&index| {
        ["||", "&&"].contains(&token(index - 1))
            && token(index).starts_with('\'')
            && token(index) != "'\\0'"
            && ["||", "&&", ")", "?", ""].contains(&token(index + 1))
    })?;
    Some(token(index))
}

fn has_no_effect(statement: &Statement) -> bool {
    let is_an_effect = |token: &String| {
        let assigns = token.ends_with('=') && !["==", "!=", "<=", ">="].contains(&token.as_str());
        assigns || ["++", "--", "void", "{"].contains(&token.as_str())
    };
    statement.kind == StatementKind::Expression { is_a_call: false }
        && statement.calls.is_empty()
        && !statement.tokens.iter().any(is_an_effect)
}
