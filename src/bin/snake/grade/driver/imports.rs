//! Whether the C library can remember anything of one call of the student's code in the next.

use object::{Object, ObjectSymbol};

/// These families remember nothing, apart from `strtok`. Leading underscores are left out.
const STATELESS_PREFIXES: [&str; 15] = [
    "asan_",
    "assert",
    "ctype_",
    "cxa_finalize",
    "dyld_",
    "gmon_",
    "is",
    "ITM_",
    "mem",
    "sanitizer_",
    "snake_",
    "stack_chk",
    "std",
    "str",
    "ubsan_",
];

/// What these do to a stream, or to `errno`, is undone or noticed by the driver.
const STATELESS_NAMES: &str = "abort abs atoi errno_location error exit feof ferror fflush fgetc \
    fprintf fputc fputs fread fscanf ftell fwrite getc perror printf putc putchar puts snprintf \
    sprintf sscanf tolower toupper ungetc";

/// Whether `library` uses only functions that are known to be stateless, unlike `rand` or `setenv`.
pub(super) fn are_stateless(library: &[u8]) -> bool {
    let Ok(file) = object::File::parse(library) else { return false };
    let symbols = file.symbols().chain(file.dynamic_symbols());
    let mut imports = symbols.filter(ObjectSymbol::is_undefined);
    imports.all(|symbol| symbol.name().is_ok_and(is_stateless))
}

fn is_stateless(symbol: &str) -> bool {
    // A symbol may end in its version, as in `puts@GLIBC_2.2.5`.
    let name = symbol.split('@').next().unwrap_or_default().trim_start_matches('_');
    let is_in_family = STATELESS_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    name.is_empty()
        || (is_in_family && !name.starts_with("strtok"))
        || STATELESS_NAMES.split_whitespace().any(|known| known == name)
}
