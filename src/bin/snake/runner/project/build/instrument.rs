//! The C that joins a student's code to the driver. Nothing is added on a line of its own within
//! that code, so the compiler's line numbers stay the student's.

use std::fmt::Write;

use snake::judge::functions::{Code, Function, Helper, Interface, Term, Type, Unit};

/// The preprocessed `text` of `unit`, in which each function tells the driver when it starts.
pub(super) fn instrumented(text: &str, code: &Code, unit: Unit, interface: Interface) -> String {
    let mut insertions = Vec::new();
    for function in interface.functions() {
        let Some(found) = interface.callable(function, code) else { continue };
        let (number, names) =
            (function.number(), Vec::from_iter(found.parameters.iter().map(|p| &p.name)));
        insertions.push(match (function, &names[..]) {
            // Only under its own name does `main` return 0 by itself.
            (Function::Main, _) if found.returns == Type::Number => {
                (found.body.1, "return 0;".to_owned())
            }
            (Function::Main, _) => continue,
            (Function::Helper(_), [from @ .., glyph]) => {
                let from = from.first().map_or("0", |name| name);
                (
                    found.body.0,
                    format!("if (judge_enter({number}, {glyph})) return {from} + judge_answer;"),
                )
            }
            _ => (found.body.0, format!("judge_enter({number}, 0);")),
        });
    }
    insertions.sort();
    let mut text = text.to_owned();
    for (offset, insertion) in insertions.iter().rev() {
        text.insert_str(*offset, insertion);
    }
    if unit != Unit::Main {
        text += &caller(code, unit, interface);
    }
    text
}

/// `judge_call`, through which the driver reaches even the static functions.
fn caller(code: &Code, unit: Unit, interface: Interface) -> String {
    let mut text = "\n# 1 \"judge/caller.c\"\n\
        long judge_call(int judge_function, void *judge_game, void *judge_other,\n\
        unsigned judge_number, char judge_glyph) {\nswitch (judge_function) {\n"
        .to_owned();
    for function in interface.functions().filter(|function| function.unit() == unit) {
        let Some(found) = interface.callable(function, code) else { continue };
        let name = &found.name;
        let result = match function {
            Function::Helper(helper) if interface.takes_coordinate(helper) => {
                format!("(int)({name}(judge_number, judge_glyph) - judge_number)")
            }
            Function::Helper(Helper::IsTail | Helper::IsHead | Helper::IsSnake) => {
                format!("!!{name}(judge_glyph)")
            }
            Function::Helper(_) => format!("{name}(judge_glyph)"),
            Function::Test(_) => format!("!!{name}()"),
            Function::CreateDefault => format!("{name}()"),
            Function::ReadLine | Function::Load => format!("{name}(judge_other)"),
            Function::Free | Function::Initialize => format!("{name}(judge_game)"),
            Function::Print | Function::Update => format!("{name}(judge_game, judge_other)"),
            _ => format!("{name}(judge_game, judge_number)"),
        };
        let value = if found.returns == Type::Void { format!("{result}, 0") } else { result };
        let _ = writeln!(text, "case {}: return (long)({value});", function.number());
    }
    text + "}\nreturn 0;\n}\n"
}

/// Empty functions for those that are called and were never defined, so that the rest can link.
pub(super) fn placeholders(code: &Code, interface: Interface) -> Option<String> {
    let mut text = String::new();
    for function in interface.functions().filter(|function| function.unit() == Unit::Game) {
        let name = interface.name(function);
        if code.definition(&name).is_none() && code.first_use(&name).is_some() {
            let _ = writeln!(
                text,
                "long {name}(void) {{ return judge_enter({}, 0); }}",
                function.number()
            );
        }
    }
    (!text.is_empty()).then(|| format!("#include \"prelude.h\"\n{text}"))
}

/// Tells the driver the project's structs, and their names.
pub(super) fn interface_header(header: &str, interface: Interface) -> String {
    let game = if interface.term == Term::Current { "game_t" } else { "game_state_t" };
    let fields = ["TAIL_ROW", "TAIL_COLUMN", "HEAD_ROW", "HEAD_COLUMN"]
        .into_iter()
        .zip(interface.snake_fields());
    let edition = (interface.term == Term::Sp22).then_some(("SPRING_2022", "1"));
    let names = [("GAME", game), ("ROW_COUNT", interface.height_field())]
        .into_iter()
        .chain(fields)
        .chain(edition);
    let defines = names.map(|(ours, theirs)| format!("#undef {ours}\n#define {ours} {theirs}\n"));
    format!("#include \"../{header}\"\n{}", String::from_iter(defines))
}
