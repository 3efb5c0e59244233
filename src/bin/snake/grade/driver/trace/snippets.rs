//! The GNU C that each kind of probe is made of. `probe` is the probe's index in the outline.
//!
//! The text has been preprocessed, so there can be no macro. Each expression is evaluated once.

pub const DECLARATIONS: &str = "void *__snake_start(void *, int); \
    void *__snake_probe(void *, int, int, const volatile void *, unsigned long, long); \
    int __snake_decide(void *, int, int, long);";

pub const RESULT_TYPE: &str = "__snake_result";
const FRAME: &str = "__builtin_frame_address(0)";

/// The letter of a `ValueType`. Only an array changes its type in a comma expression, and 5 is the
/// compiler's class for a pointer.
fn type_of(object: &str) -> String {
    format!(
        "_Generic({object}, _Bool: 'b', char: 'c', short: 'i', int: 'i', long: 'i', \
         long long: 'i', unsigned char: 'u', unsigned short: 'u', unsigned: 'u', \
         unsigned long: 'u', unsigned long long: 'u', default: \
         !__builtin_types_compatible_p(__typeof__({object}), __typeof__((0, {object}))) ? 'a' : \
         __builtin_classify_type({object}) == 5 ? 'p' : '-')"
    )
}

/// `value` as a number, or 0 if it is a struct.
fn number(value: &str) -> String {
    format!("(long)__builtin_choose_expr(__builtin_classify_type({value}) <= 5, {value}, 0)")
}

pub fn start(probe: usize) -> String {
    format!("__snake_start({FRAME}, {probe})")
}

/// Tells of `object`, which must have no side effects, and of its value if it `is_set`.
pub fn object(probe: usize, object: &str, is_set: bool, index: &str) -> String {
    let letter = if is_set { type_of(object) } else { "'-'".to_owned() };
    format!("__snake_probe({FRAME}, {probe}, {letter}, &{object}, sizeof({object}), {index})")
}

/// The variable that holds the index while [`pointer`] finds an item.
pub fn index(probe: usize) -> String {
    format!("__snake_index{probe}")
}

/// Tells of `place`, and gives its address.
pub fn pointer(probe: usize, place: &str, is_read: bool) -> String {
    let (pointer, index) = (format!("__snake_at{probe}"), index(probe));
    let tell = object(probe, &format!("*{pointer}"), is_read, &index);
    format!("({{ long {index} = 0; __auto_type {pointer} = &({place}); {tell}; {pointer}; }})")
}

/// Changes what `pointer` points at, as in `{before}place{after}`, and tells of the new value.
pub fn write(probe: usize, pointer: &str, before: &str, after: &str) -> String {
    let (place, value) = (format!("__snake_to{probe}"), format!("__snake_new{probe}"));
    let tell = object(probe, &format!("*{place}"), true, "0");
    format!(
        "({{ __auto_type {place} = {pointer}; \
         __auto_type {value} = ({before}(*{place}){after}); {tell}; {value}; }})"
    )
}

/// Defines [`RESULT_TYPE`]. In C a `return 'w'` or a `return true` has the type `int`.
pub fn result_type<'a>(function: &str, parameters: impl Iterator<Item = &'a String>) -> String {
    let arguments = Vec::from_iter(parameters.map(String::as_str)).join(", ");
    format!("typedef __typeof__({function}({arguments})) {RESULT_TYPE};")
}

/// Gives the value of `expression` as a `type_name`, and tells of it.
pub fn value(probe: usize, type_name: &str, expression: &str) -> String {
    let value = format!("__snake_value{probe}");
    let (letter, number) = (type_of(&value), number(&value));
    format!(
        "({{ {type_name} {value} = ({expression}); \
         __snake_probe({FRAME}, {probe}, {letter}, 0, 0, {number}); {value}; }})"
    )
}

/// Gives the size of `operand`, which is a type or an expression, and tells of it.
pub fn size(probe: usize, operand: &str) -> String {
    let letter = type_of(&format!("*(__typeof__({operand}) *)0"));
    format!(
        "(__snake_probe({FRAME}, {probe}, {letter}, 0, sizeof({operand}), 0), sizeof({operand}))"
    )
}

/// Gives the truth of `condition`, unless the driver wants the opposite.
pub fn condition(probe: usize, condition: &str) -> String {
    let truth = format!("__snake_truth{probe}");
    format!(
        "({{ int {truth} = !!({condition}); \
         __snake_decide({FRAME}, {probe}, 'b', {truth}) ? !{truth} : {truth}; }})"
    )
}

/// Gives the value of `expression`, unless the driver wants that of one of the `cases`.
pub fn switch(probe: usize, expression: &str, cases: &[&str]) -> String {
    let (value, choice) = (format!("__snake_value{probe}"), format!("__snake_choice{probe}"));
    let others =
        (1..).zip(cases).map(|(number, case)| format!("{choice} == {number} ? ({case}) : "));
    let (others, letter) = (String::from_iter(others), type_of(&value));
    format!(
        "({{ __auto_type {value} = ({expression}); \
         int {choice} = __snake_decide({FRAME}, {probe}, {letter}, {value}); {others}{value}; }})"
    )
}

/// One more declarator, through which a declaration evaluates a probe's `call`. `offset` makes its
/// name unique.
pub fn declarator(offset: usize, call: &str) -> String {
    format!("*__snake_unused{offset} = {call}")
}
