//! Copies of a correct C file, each with one change that is most likely a bug.

/// Each is also made the other way round.
const SWAPS: [(&str, &str); 27] = [
    (" == ", " != "),
    (" < ", " <= "),
    (" || ", " && "),
    (" + ", " - "),
    ("++", "--"),
    ("0", "1"),
    ("2", "3"),
    ("true", "false"),
    ("break", "continue"),
    ("row", "col"),
    ("new_row", "row"),
    ("new_col", "col"),
    ("head_row", "head_col"),
    ("tail_row", "tail_col"),
    ("head_row", "tail_row"),
    ("head_col", "tail_col"),
    ("get_next_row", "get_next_col"),
    ("update_head", "update_tail"),
    ("is_head", "is_tail"),
    ("num_rows", "num_snakes"),
    ("height", "width"),
    ("'w'", "'W'"),
    ("'d'", "'D'"),
    ("'<'", "'>'"),
    ("'x'", "'X'"),
    ("'#'", "'*'"),
    ("'\\n'", "'\\0'"),
];

/// Sizes that are enough for small boards, and for more and more of the large ones.
const FIXED_SIZES: [usize; 3] = [800, 80_000, 400_000];

/// A file with one line changed.
pub struct Mutant {
    pub kind: &'static str,
    /// The number of the line, and what it became.
    pub line: usize,
    pub changed: String,
    pub text: String,
}

/// A kind of change, and all the lines that it makes of one line.
type Mutation = (&'static str, fn(&str) -> Vec<String>);

const OF_STATEMENTS: [Mutation; 4] = [
    ("a statement is dropped", dropped),
    ("a local is static", made_static),
    ("a size is fixed", with_fixed_size),
    ("a type is narrow", with_narrow_type),
];

/// Every swap of words.
pub fn slips(source: &str) -> Vec<Mutant> {
    mutate(source, &[("words are swapped", swapped)])
}

/// Every change to a whole statement.
pub fn of_statements(source: &str) -> Vec<Mutant> {
    mutate(source, &OF_STATEMENTS)
}

/// Applies `mutations` to each line inside a function that students write.
fn mutate(source: &str, mutations: &[Mutation]) -> Vec<Mutant> {
    let lines = Vec::from_iter(source.lines());
    let mut mutants = Vec::new();
    let mut is_given = false;
    for (index, line) in lines.iter().enumerate() {
        let is_inside = line.starts_with("  ");
        if !is_inside && !line.is_empty() {
            is_given = line.contains("board_at(") || line.contains("save_");
        }
        if !is_inside || is_given {
            continue;
        }
        for &(kind, mutation) in mutations {
            for changed in mutation(line) {
                let text = [&lines[..index], &[&changed], &lines[index + 1..]].concat().join("\n");
                mutants.push(Mutant { kind, line: index + 1, changed, text: text + "\n" });
            }
        }
    }
    mutants
}

fn swapped(line: &str) -> Vec<String> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut changed = Vec::new();
    for (old, new) in SWAPS.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]) {
        for (at, _) in line.match_indices(old) {
            let (before, after) = (&line[..at], &line[at + old.len()..]);
            let is_whole = !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
            if is_whole || !old.starts_with(is_in_word) {
                changed.push(format!("{before}{new}{after}"));
            }
        }
    }
    changed
}

/// The type and the name, and the value, in a line such as `char *line = NULL;`.
fn declaration(line: &str) -> Option<(&str, &str)> {
    let (declared, value) = line.trim().strip_suffix(';')?.split_once(" = ")?;
    let has_type = declared.contains(' ') && !declared.contains(['(', '[', ':']);
    has_type.then_some((declared, value))
}

/// A declaration loses only its value, and a `return` also only its keyword.
fn dropped(line: &str) -> Vec<String> {
    if let Some((declared, _)) = declaration(line) {
        vec![format!("  {declared};")]
    } else if line.trim().starts_with("return ") {
        vec!["  ;".to_owned(), line.replace("return ", "")]
    } else if line.ends_with(';') {
        vec!["  ;".to_owned()]
    } else {
        vec![]
    }
}

/// A value that is no constant is worked out only at the first call.
fn made_static(line: &str) -> Vec<String> {
    let Some((declared, value)) = declaration(line) else { return vec![] };
    let name = declared.rsplit([' ', '*']).next().unwrap_or_default();
    if value == "NULL" || value.parse::<usize>().is_ok() {
        vec![format!("  static {declared} = {value};")]
    } else {
        vec![format!("  static {declared}; if (!{name}) {name} = {value};")]
    }
}

/// A block gets a fixed size, or a loop stops at the size of the default board.
fn with_fixed_size(line: &str) -> Vec<String> {
    let start = match (line.find("malloc("), line.find("realloc(")) {
        (Some(at), _) => Some(at + "malloc(".len()),
        (_, Some(at)) => line[at..].find(", ").map(|comma| at + comma + 2),
        _ => None,
    };
    if let Some(start) = start {
        return FIXED_SIZES.map(|size| format!("{}{size});", &line[..start])).into();
    }
    let parts = Vec::from_iter(line.split("; "));
    match parts[..] {
        [first, condition, last] if condition.contains(" < ") => {
            let counter = condition.split(' ').next().unwrap_or_default();
            let limited = |limit| format!("{first}; {condition} && {counter} < {limit}; {last}");
            [20, 1000, 99_990].map(limited).into()
        }
        _ => vec![],
    }
}

fn with_narrow_type(line: &str) -> Vec<String> {
    let mut changed = Vec::new();
    for wide in ["unsigned int ", "size_t "].into_iter().filter(|wide| line.contains(wide)) {
        changed
            .extend(["unsigned char ", "unsigned short "].map(|new| line.replacen(wide, new, 1)));
    }
    changed
}
