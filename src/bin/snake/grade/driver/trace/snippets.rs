//! The GNU C that each kind of probe is made of. `probe` is the probe's index in the outline.
//!
//! This C is added after preprocessing, so it cannot use macros. It evaluates each of the student's
//! expressions exactly once.

pub const DECLARATIONS: &str = include_str!("../c/probe.h");

/// The names that [`types`] gives to what the function returns, and to the game.
pub const RESULT_TYPE: &str = "__snake_result";
const GAME_TYPE: &str = "__snake_game_type";
const FRAME: &str = "__builtin_frame_address(0)";
/// What `__builtin_classify_type` gives for a pointer. Each class of integer has a lower number.
const POINTER_CLASS: u8 = 5;

/// The two constants of `probe.h` for the type of `object`, with a comma between them.
fn type_of(object: &str) -> String {
    // Only an array changes its type in a comma expression.
    let is_array =
        format!("!__builtin_types_compatible_p(__typeof__({object}), __typeof__((0, {object})))");
    let is_pointer = format!("__builtin_classify_type({object}) == {POINTER_CLASS}");
    format!(
        "_Generic({object}, _Bool: __snake_type_bool, char: __snake_type_char, \
         short: __snake_type_signed, int: __snake_type_signed, \
         long: __snake_type_signed, long long: __snake_type_signed, \
         unsigned char: __snake_type_unsigned, unsigned short: __snake_type_unsigned, \
         unsigned: __snake_type_unsigned, unsigned long: __snake_type_unsigned, \
         unsigned long long: __snake_type_unsigned, \
         default: {is_array} ? __snake_type_array : \
         {is_pointer} ? __snake_type_pointer : __snake_type_other), \
         _Generic({object}, char *: __snake_content_text, const char *: __snake_content_text, \
         {GAME_TYPE} *: __snake_content_game, default: __snake_content_other)"
    )
}

/// `value` as a number, or 0 if it is a struct.
fn number(value: &str) -> String {
    let is_scalar = format!("__builtin_classify_type({value}) <= {POINTER_CLASS}");
    format!("(long)__builtin_choose_expr({is_scalar}, {value}, 0)")
}

/// Records the start of a statement.
pub fn start(probe: usize) -> String {
    format!("__snake_start({FRAME}, {probe})")
}

/// Records where `object` lies, and its value if it `is_set`. It must have no side effects.
pub fn object(probe: usize, object: &str, is_set: bool, index: &str) -> String {
    let unknown = "__snake_type_other, __snake_content_other";
    let value_type = if is_set { type_of(object) } else { unknown.to_owned() };
    format!("__snake_probe({FRAME}, {probe}, {value_type}, &{object}, sizeof({object}), {index})")
}

/// The variable that holds the index while [`pointer`] finds an item.
pub fn index(probe: usize) -> String {
    format!("__snake_index{probe}")
}

/// Records `place`, and gives its address.
pub fn pointer(probe: usize, place: &str, is_read: bool) -> String {
    let pointer = format!("__snake_at{probe}");
    let index = index(probe);
    let record = object(probe, &format!("*{pointer}"), is_read, &index);
    format!("({{ long {index} = 0; __auto_type {pointer} = &({place}); {record}; {pointer}; }})")
}

/// Evaluates `{before}(*{pointer}){after}`, an assignment or an increment, and records the result.
pub fn write(probe: usize, pointer: &str, before: &str, after: &str) -> String {
    let place = format!("__snake_to{probe}");
    let value = format!("__snake_new{probe}");
    let record = object(probe, &format!("*{place}"), true, "0");
    format!(
        "({{ __auto_type {place} = {pointer}; \
         __auto_type {value} = ({before}(*{place}){after}); {record}; {value}; }})"
    )
}

/// Defines [`RESULT_TYPE`], which a returned value cannot tell, because `'w'` and `true` are `int`s.
/// `game` is the name of the game's type, if the file has one.
pub fn types(function: &str, parameters: &[&str], game: Option<&str>) -> String {
    let call = format!("{function}({})", parameters.join(", "));
    let game = game.unwrap_or("struct { int unused; }");
    format!("typedef __typeof__({call}) {RESULT_TYPE}; typedef {game} {GAME_TYPE};")
}

/// Gives the value of `expression` as a `type_name`, and records it.
pub fn value(probe: usize, type_name: &str, expression: &str) -> String {
    let value = format!("__snake_value{probe}");
    let value_type = type_of(&value);
    let number = number(&value);
    format!(
        "({{ {type_name} {value} = ({expression}); \
         __snake_probe({FRAME}, {probe}, {value_type}, 0, 0, {number}); {value}; }})"
    )
}

/// Gives the size of `operand`, which is a type or an expression, and records it.
pub fn size(probe: usize, operand: &str) -> String {
    let value_type = type_of(&format!("*(__typeof__({operand}) *)0"));
    let size = format!("sizeof({operand})");
    format!("(__snake_probe({FRAME}, {probe}, {value_type}, 0, {size}, 0), {size})")
}

/// An unused pointer to add to a declaration, so that a probe's `call` runs as its initializer.
/// `offset` makes its name unique.
pub fn declarator(offset: usize, call: &str) -> String {
    format!("*__snake_unused{offset} = {call}")
}
