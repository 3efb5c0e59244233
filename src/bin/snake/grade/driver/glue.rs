//! The glue: the C that joins a student's file to the driver. It is the only code of ours that sees
//! the student's header, and each name in it starts with `__snake_`, which C reserves.
//!
//! The glue is added after preprocessing, so the student's macros cannot change it. It calls each
//! function as the course does, so a compiler error in it means that a signature was changed.

use std::ops::Range;

use super::trace;
use crate::grade::course::{Function, GamePart, Interface, Parameter, Returns};
use crate::grade::source::{BareExit, Definition};

/// The name under which the compiler reports an error in the glue.
pub const FILE: &str = ".judge/glue";
/// The line of the glue that holds the layout. The call of function number N is on line N + 1.
const LAYOUT_LINE: usize = 1000;

const DECLARATIONS: &str = "int __snake_enter(int, int, int); extern int __snake_answer; \
    __attribute__((weak, visibility(\"hidden\"))) int __snake_missing_return;\n";
const EXPORT: &str = "__attribute__((visibility(\"default\")))";
const STRICT_TYPES: &str = "#pragma GCC diagnostic error \"-Wint-conversion\"\n\
                            #pragma GCC diagnostic error \"-Wincompatible-pointer-types\"\n";

/// A piece of glue that the compiler may refuse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Call(Function),
    Layout,
}

impl Piece {
    pub fn on_line(line: usize) -> Option<Self> {
        if line == LAYOUT_LINE {
            return Some(Self::Layout);
        }
        let number = line.checked_sub(1)?;
        Function::all().nth(number).map(Self::Call)
    }
}

/// Adds the glue to the preprocessed `text` of a file. Each of `functions` then tells the driver
/// when it starts, and `pieces` follow at the end.
///
/// Each of `other_edits` is a range of `text` and what replaces it, such as a body with probes.
pub fn join(
    text: &str,
    functions: &[(Function, &Definition)],
    other_edits: Vec<(Range<usize>, String)>,
    pieces: &[Piece],
    interface: Interface,
) -> String {
    let mut edits = Vec::new();
    for &(function, definition) in functions {
        let start = definition.body.start;
        edits.push((start..start, entry(function, definition)));
    }
    edits.extend(other_edits);
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut text = text.to_owned();
    // Edit from the end, so that the earlier ranges stay valid.
    for (range, new) in edits.into_iter().rev() {
        text.replace_range(range, &new);
    }

    let mut glue = format!("# 1 \"{FILE}\"\n{STRICT_TYPES}");
    for &piece in pieces {
        let (line, code) = match piece {
            Piece::Call(function) => (function.number() + 1, call(function, interface)),
            Piece::Layout => (LAYOUT_LINE, layout(interface)),
        };
        glue += &format!("# {line} \"{FILE}\"\n{code}\n");
    }
    format!("{}{DECLARATIONS}{text}\n{glue}", trace::DECLARATIONS)
}

/// The edits that tell the driver when `definition` ends with no value. Its lines keep their numbers.
pub fn missing_returns(definition: &Definition) -> impl Iterator<Item = (Range<usize>, String)> {
    definition.bare_exits.iter().map(|BareExit { range, line }| {
        let note = format!("__snake_missing_return = {line};");
        (range.clone(), if range.is_empty() { note } else { format!("{{ {note} return; }}") })
    })
}

/// The statement that is added at the start of a function. In a helper, it returns the driver's
/// stand-in answer if there is one.
fn entry(function: Function, definition: &Definition) -> String {
    let number = function.number();
    match (function, &definition.parameters[..]) {
        (Function::Main, _) => String::new(),
        (Function::Helper(_), [Some(glyph)]) => {
            format!("if (__snake_enter({number}, {glyph}, 0)) return __snake_answer;")
        }
        (Function::Helper(_), [Some(from), Some(glyph)]) => {
            format!(
                "if (__snake_enter({number}, {glyph}, !{from})) return {from} + __snake_answer;"
            )
        }
        _ => format!("__snake_enter({number}, 0, 0);"),
    }
}

/// `__snake_call_N`, through which the driver reaches even a static function.
fn call(function: Function, interface: Interface) -> String {
    let name = interface.name(function);
    let symbol = format!("__snake_call_{}", function.number());
    let argument = |parameter: &Parameter| match parameter {
        Parameter::Game | Parameter::GameToMove | Parameter::GameToFree => {
            format!("({} *)__snake_game", interface.game_type())
        }
        Parameter::Snake | Parameter::Coordinate => "__snake_number".into(),
        Parameter::Cell if interface.has_x_and_y => "__snake_column, __snake_number".into(),
        Parameter::Cell => "__snake_number, __snake_column".into(),
        Parameter::Glyph => "__snake_glyph".into(),
        Parameter::Reader | Parameter::Writer => "(FILE *)__snake_other".into(),
        Parameter::FileName | Parameter::OutputName => "(char *)__snake_other".into(),
        Parameter::AddFood => "__snake_other".into(),
    };
    let arguments = Vec::from_iter(interface.parameters(function).iter().map(argument));
    let call = format!("{name}({})", arguments.join(", "));
    let body = match function.returns() {
        // `main` may take any of several lists of parameters, so the driver gets its address.
        Returns::ExitCode => return format!("{EXPORT} void *const {symbol} = (void *){name};"),
        // A step that returns something has a contract of the student's own, and is refused.
        Returns::Nothing if function.is_optional() => {
            let is_void = format!("__builtin_types_compatible_p(__typeof__({call}), void)");
            format!("_Static_assert({is_void}, \"it returns a value\"); {call}; return 0;")
        }
        Returns::Nothing => format!("{call}; return 0;"),
        Returns::Truth => format!("long __snake_value = {call}; return __snake_value != 0;"),
        Returns::Character => format!("return {call};"),
        Returns::Moved => {
            format!("long __snake_value = {call}; return (int)(__snake_value - __snake_number);")
        }
        Returns::NewGame | Returns::SameGame | Returns::Line => {
            format!("const volatile void *__snake_value = {call}; return (long)__snake_value;")
        }
    };
    // The `extern` makes the compiler keep a function that is only `inline`.
    format!(
        "extern __typeof__({name}) {name}; {EXPORT} long {symbol}(void *__snake_game, \
         void *__snake_other, unsigned __snake_number, unsigned __snake_column, \
         char __snake_glyph) {{ {body} }}"
    )
}

/// `__snake_layout`, which holds an offset and a size for each `field_t` of the driver's `state.c`.
fn layout(interface: Interface) -> String {
    let game = interface.game_type();
    let board = GamePart::Board.name(interface);
    let snake = format!("__typeof__(*(({game} *)0)->{})", GamePart::Snakes.name(interface));
    let field = |owner: &str, name: &str| {
        format!("__builtin_offsetof({owner}, {name}), sizeof((({owner} *)0)->{name})")
    };
    let game_field = |part: GamePart| field(game, &part.name(interface));
    let mut numbers = vec![
        format!("0, sizeof({game})"),
        game_field(GamePart::Height),
        if interface.has_width_field() { game_field(GamePart::Width) } else { "0, 0".to_owned() },
        game_field(GamePart::Board),
        game_field(GamePart::SnakeCount),
        game_field(GamePart::Snakes),
        format!("0, sizeof({snake})"),
    ];
    numbers.extend(interface.snake_fields().map(|name| field(&snake, name)));
    // `__snake_check_board` is never called. It fails to compile unless the board is a `char **`.
    format!(
        "{EXPORT} const unsigned long __snake_layout[] = {{{}}}; \
         void __snake_check_board({game} *__snake_game) {{ __snake_game->{board} = (char **)0; }}",
        numbers.join(", ")
    )
}

/// A file with an empty function for each one that is called but never defined, so that the rest
/// of the project can be tried.
pub fn placeholders(missing: &[Function], interface: Interface) -> String {
    let mut text = DECLARATIONS.to_owned();
    for &function in missing {
        let name = interface.name(function);
        let number = function.number();
        text += &format!(
            "__attribute__((weak)) long {name}(void) {{ return __snake_enter({number}, 0, 0); }}\n"
        );
    }
    text
}
