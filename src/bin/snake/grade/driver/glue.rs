//! The C that joins a student's code to the driver. Nothing is added on a line of its own within
//! that code, so the compiler's line numbers stay the student's.

use std::fmt::Write;

use crate::grade::course::{CourseEdition, Function, Interface, Parameter, Returns, Unit};
use crate::grade::source::{Code, Definition, Type};

/// The definition of `function`, if it is there and can be called as the course calls it.
pub fn callable(interface: Interface, function: Function, code: &Code) -> Option<&Definition> {
    let found = code.definition(&interface.name(function))?;
    let type_of = |parameter: &Parameter| match parameter {
        Parameter::Snake | Parameter::Coordinate | Parameter::Glyph => Type::Number,
        _ => Type::Pointer,
    };
    let wanted = interface.parameters(function).iter().map(type_of);
    let answers =
        matches!(function.returns(), Returns::Truth | Returns::Character | Returns::Moved);
    let fits = found.parameters.iter().map(|parameter| parameter.kind).eq(wanted)
        && (!answers || found.returns == Type::Number);
    (fits || function == Function::Main).then_some(found)
}

/// The preprocessed `text` of `unit`, in which each function tells the driver when it starts.
pub fn instrumented(text: &str, code: &Code, unit: Unit, interface: Interface) -> String {
    let mut insertions = Vec::new();
    for function in interface.functions() {
        let Some(found) = callable(interface, function, code) else { continue };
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
        let Some(found) = callable(interface, function, code) else { continue };
        let name = &found.name;
        let argument = |parameter: &Parameter| match parameter {
            Parameter::Game | Parameter::GameToMove | Parameter::GameToFree => "judge_game",
            Parameter::Snake | Parameter::Coordinate => "judge_number",
            Parameter::Glyph => "judge_glyph",
            _ => "judge_other",
        };
        let arguments = Vec::from_iter(interface.parameters(function).iter().map(argument));
        let call = format!("{name}({})", arguments.join(", "));
        let result = match function.returns() {
            Returns::Moved => format!("(int)({call} - judge_number)"),
            Returns::Truth => format!("!!{call}"),
            _ => call,
        };
        let value = if found.returns == Type::Void { format!("{result}, 0") } else { result };
        let _ = writeln!(text, "case {}: return (long)({value});", function.number());
    }
    text + "}\nreturn 0;\n}\n"
}

/// Empty functions for those that are called and were never defined, so that the rest can link.
pub fn placeholders(code: &Code, interface: Interface) -> Option<String> {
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
pub fn interface_header(header: &str, interface: Interface) -> String {
    let fields = ["TAIL_ROW", "TAIL_COLUMN", "HEAD_ROW", "HEAD_COLUMN"]
        .into_iter()
        .zip(interface.snake_fields());
    let edition = (interface.edition == CourseEdition::Sp22).then_some(("SPRING_2022", "1"));
    let names = [("GAME", interface.game_type()), ("ROW_COUNT", interface.height_field())]
        .into_iter()
        .chain(fields)
        .chain(edition);
    let defines = names.map(|(ours, theirs)| format!("#undef {ours}\n#define {ours} {theirs}\n"));
    format!("#include \"../{header}\"\n{}", String::from_iter(defines))
}
