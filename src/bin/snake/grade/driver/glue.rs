//! The C that joins a student's file to the driver. It is the only code of ours that sees their
//! header, and each name in it starts with `__snake_`, which C reserves.
//!
//! It is added after preprocessing, so no macro meets it. It calls each function as the course
//! does, and the compiler's errors tell which functions cannot be called so.

use std::ops::Range;

use super::trace;
use crate::grade::course::{CourseEdition, Function, Interface, Parameter, Returns};
use crate::grade::source::Definition;

/// The name under which the compiler reports an error in the glue.
pub const FILE: &str = ".judge/glue";
/// The glue has each function's call on the line after its number, and the structs on this line.
const LAYOUT_LINE: usize = 1000;

const DECLARATIONS: &str = "int __snake_enter(int, int); extern int __snake_answer;\n";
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
        let call = || Function::all().nth(line.checked_sub(1)?).map(Self::Call);
        if line == LAYOUT_LINE { Some(Self::Layout) } else { call() }
    }
}

/// The preprocessed `text` of a file, in which each of `functions` tells the driver when it starts,
/// followed by `pieces`. Its line numbers stay, unless there are `traced` bodies to put in.
pub fn join(
    text: &str,
    functions: &[(Function, &Definition)],
    traced: Vec<(Range<usize>, String)>,
    pieces: &[Piece],
    interface: Interface,
) -> String {
    let start = |found: &Definition| found.body.start..found.body.start;
    let entries = functions.iter().map(|&(it, found)| (start(found), entry(it, found)));
    let mut edits = Vec::from_iter(entries.chain(traced));
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut text = text.to_owned();
    for (range, new) in edits.into_iter().rev() {
        text.replace_range(range, &new);
    }
    let piece = |piece: &Piece| match *piece {
        Piece::Call(it) => format!("# {} \"{FILE}\"\n{}\n", it.number() + 1, call(it, interface)),
        Piece::Layout => format!("# {LAYOUT_LINE} \"{FILE}\"\n{}\n", layout(interface)),
    };
    let pieces = String::from_iter(pieces.iter().map(piece));
    format!("{}{DECLARATIONS}{text}\n# 1 \"{FILE}\"\n{STRICT_TYPES}{pieces}", trace::DECLARATIONS)
}

/// A function's new first statement. A helper's can answer in its place, from the driver's table.
fn entry(function: Function, found: &Definition) -> String {
    let number = function.number();
    match (function, &found.parameters[..]) {
        (Function::Main, _) => String::new(),
        (Function::Helper(_), [Some(glyph)]) => {
            format!("if (__snake_enter({number}, {glyph})) return __snake_answer;")
        }
        (Function::Helper(_), [Some(from), Some(glyph)]) => {
            format!("if (__snake_enter({number}, {glyph})) return {from} + __snake_answer;")
        }
        _ => format!("__snake_enter({number}, 0);"),
    }
}

/// `__snake_call_N`, through which the driver reaches even a static function.
fn call(function: Function, interface: Interface) -> String {
    let (name, symbol) = (interface.name(function), format!("__snake_call_{}", function.number()));
    let argument = |parameter: &Parameter| match parameter {
        Parameter::Game | Parameter::GameToMove | Parameter::GameToFree => {
            format!("({} *)__snake_game", interface.game_type())
        }
        Parameter::Snake | Parameter::Coordinate => "__snake_number".into(),
        Parameter::Glyph => "__snake_glyph".into(),
        Parameter::Reader | Parameter::Writer => "(FILE *)__snake_other".into(),
        Parameter::FileName => "(char *)__snake_other".into(),
        Parameter::AddFood => "__snake_other".into(),
    };
    let arguments = Vec::from_iter(interface.parameters(function).iter().map(argument));
    let call = format!("{name}({})", arguments.join(", "));
    let body = match function.returns() {
        // `main` may take any of several lists of parameters, so the driver gets its address.
        Returns::ExitCode => return format!("{EXPORT} void *const {symbol} = (void *){name};"),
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
         void *__snake_other, unsigned __snake_number, char __snake_glyph) {{ {body} }}"
    )
}

/// The offsets and sizes that `field_t` in the driver's `state.c` lists.
fn layout(interface: Interface) -> String {
    let game = interface.game_type();
    let snake = &format!("__typeof__(*(({game} *)0)->snakes)");
    let field = |owner: &str, name: &str| {
        format!("__builtin_offsetof({owner}, {name}), sizeof((({owner} *)0)->{name})")
    };
    let has_width = interface.edition == CourseEdition::Sp22;
    let mut numbers = vec![
        format!("0, sizeof({game})"),
        field(game, interface.height_field()),
        if has_width { field(game, "x_size") } else { "0, 0".to_owned() },
    ];
    numbers.extend(["board", "num_snakes", "snakes"].map(|name| field(game, name)));
    numbers.push(format!("0, sizeof({snake})"));
    numbers.extend(interface.snake_fields().iter().chain(&["live"]).map(|name| field(snake, name)));
    format!(
        "{EXPORT} const unsigned long __snake_layout[] = {{{}}}; \
         void __snake_check_board({game} *__snake_game) {{ __snake_game->board = (char **)0; }}",
        numbers.join(", ")
    )
}

/// A file of empty functions for those that are called and were never defined, so that the rest of
/// the project can be tried.
pub fn placeholders(missing: &[Function], interface: Interface) -> String {
    let placeholder = |&function: &Function| {
        let (name, number) = (interface.name(function), function.number());
        format!(
            "__attribute__((weak)) long {name}(void) {{ return __snake_enter({number}, 0); }}\n"
        )
    };
    DECLARATIONS.to_owned() + &String::from_iter(missing.iter().map(placeholder))
}
