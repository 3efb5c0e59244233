//! What a C file defines. This follows brackets and knows no grammar, so it reads any text.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::declaration::{Declaration, has, past, text_at};
use super::tokens::{Token, tokens};

/// A function with its body.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    /// The parameters' names, where they have one.
    pub parameters: Vec<Option<String>>,
    /// What lies between its braces in the text, and the line on which that starts.
    pub body: Range<usize>,
    pub body_line: usize,
    pub file: Arc<str>,
    /// From its name to its closing brace.
    pub lines: RangeInclusive<usize>,
    /// Whether it does nothing but return a constant or an argument, as the starter's do.
    pub is_stub: bool,
    /// The names in its parameter list.
    pub signature: BTreeSet<String>,
    /// The names in its body, each with the first line that has it.
    pub uses: BTreeMap<String, usize>,
    /// Those of them that it assigns to.
    assigns: BTreeSet<String>,
}

impl Definition {
    /// Whether both are the same lines of source, perhaps included by different files.
    pub fn is(&self, other: &Self) -> bool {
        (&self.name, &self.file, &self.lines) == (&other.name, &other.file, &other.lines)
    }
}

/// The student's own part of one or more files.
#[derive(Clone, Debug, Default)]
pub struct Code {
    definitions: Vec<Definition>,
    /// The variables outside functions.
    pub variables: BTreeSet<String>,
    /// The functions and variables that other files can use, each with its file and line.
    pub exports: BTreeMap<String, (Arc<str>, usize)>,
    /// The functions that are declared with a `*` before their name.
    pub pointer_functions: BTreeSet<String>,
    /// The fields of each struct, by its tag and by its typedef.
    pub structs: BTreeMap<String, BTreeSet<String>>,
    names: BTreeSet<String>,
}

impl Code {
    /// Reads `text`, which starts in `file`, passing over the files that have no `own_path`.
    pub fn read(text: &str, file: &str, own_path: impl Fn(&str) -> Option<String>) -> Self {
        let tokens = tokens(text, file, own_path);
        let mut code = Self { names: names(&tokens), ..Self::default() };
        let (mut start, mut at, mut statics) = (0, 0, BTreeSet::new());
        while let Some(token) = tokens.get(at) {
            let end = past(&tokens, at);
            if [";", "{"].contains(&token.text) {
                let head = Declaration::of(&tokens[start..at]);
                let is_complete = match token.text {
                    "{" => code.add_function(&head, &tokens[at..end], &mut statics),
                    _ => code.add_declaration(&head, &mut statics),
                };
                start = if is_complete { end } else { start };
            }
            at = end;
        }
        code
    }

    /// Returns false if `head` is not a function's, as that of a struct or a table is not.
    fn add_function(
        &mut self,
        head: &Declaration<'_>,
        body: &[Token<'_>],
        statics: &mut BTreeSet<String>,
    ) -> bool {
        let Some(function) = head.function().filter(|_| !head.says("=")) else { return false };
        let (name, last) = (function.name, &body[body.len() - 1]);
        let signature = names(function.parameters);
        let used = (0..body.len()).rev().filter(|&at| is_free_name(body, at)).map(|at| &body[at]);
        let uses = BTreeMap::from_iter(used.map(|token| (token.text.to_owned(), token.line)));
        let is_in_stub = |name: &String| {
            ["return", "void", "NULL", "true", "false"].contains(&name.as_str())
                || signature.contains(name)
        };
        let computes = has(body, &["+", "-", "=", "<", ">", "[", "!", "&", "|", "^", "?", "."]);
        self.definitions.push(Definition {
            name: name.text.to_owned(),
            parameters: function.parameter_names(),
            body: body[0].end..last.start.max(body[0].end),
            body_line: body[0].line,
            file: Arc::clone(&name.file),
            lines: name.line..=last.line,
            is_stub: !computes && uses.keys().all(is_in_stub),
            assigns: (0..body.len()).filter_map(|at| assigned(body, at)).collect(),
            signature,
            uses,
        });
        self.pointer_functions.extend(function.is_after_a_star.then(|| name.text.to_owned()));
        self.export(name, head, statics);
        true
    }

    /// Returns false if the declaration goes on after its `;`.
    fn add_declaration(&mut self, whole: &Declaration<'_>, statics: &mut BTreeSet<String>) -> bool {
        if whole.is_old_style_head() {
            return false;
        }
        if let Some(function) = whole.function() {
            let name = function.name.text;
            statics.extend(whole.says("static").then(|| name.to_owned()));
            self.pointer_functions.extend(function.is_after_a_star.then(|| name.to_owned()));
        }
        let brace = whole.outermost().find(|(_, token)| token.text == "{");
        if let Some((at, _)) = brace.filter(|_| whole.says("struct") && !whole.says("=")) {
            let inside = &whole.0[at..past(&whole.0, at)];
            let fields =
                inside.windows(2).filter(|pair| [";", ",", "[", ":"].contains(&pair[1].text));
            let fields = names(&Vec::from_iter(fields.map(|pair| pair[0].clone())));
            let labels = whole.outermost().filter(|(_, token)| token.is_name());
            self.structs.extend(labels.map(|(_, token)| (token.text.to_owned(), fields.clone())));
        }
        // `struct node;` ends with a name too, and defines nothing.
        let is_only_a_tag = whole.0.len() == 2 && whole.says("struct");
        if !whole.says("typedef") && !whole.says("extern") && !is_only_a_tag {
            for name in whole.declared_names() {
                self.variables.insert(name.text.to_owned());
                self.export(name, whole, statics);
            }
        }
        true
    }

    fn export(&mut self, name: &Token<'_>, whole: &Declaration<'_>, statics: &BTreeSet<String>) {
        if !whole.says("static") && !statics.contains(name.text) {
            self.exports.insert(name.text.to_owned(), (Arc::clone(&name.file), name.line));
        }
    }

    /// Adds another file, with those of its functions whose names are `wanted`.
    pub fn extend(&mut self, other: &Self, wanted: impl Fn(&str) -> bool) {
        self.definitions
            .extend(other.definitions.iter().filter(|found| wanted(&found.name)).cloned());
        self.variables.extend(other.variables.iter().cloned());
        self.exports.extend(other.exports.clone());
        self.pointer_functions.extend(other.pointer_functions.iter().cloned());
        self.names.extend(other.names.iter().cloned());
        for (name, fields) in &other.structs {
            self.structs.entry(name.clone()).or_insert_with(|| fields.clone());
        }
    }

    /// The first function of this name.
    pub fn definition(&self, name: &str) -> Option<&Definition> {
        self.definitions.iter().find(|definition| definition.name == name)
    }

    /// The file and the line on which a function first uses `name`.
    pub fn first_use(&self, name: &str) -> Option<(&str, usize)> {
        self.definitions.iter().find_map(|found| Some((&*found.file, *found.uses.get(name)?)))
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// The function that a line is in.
    pub fn around(&self, file: &str, line: usize) -> Option<&Definition> {
        self.definitions.iter().find(|found| *found.file == *file && found.lines.contains(&line))
    }

    /// Whether the function `reader` uses a global variable that the function `writer` sets.
    pub fn shares_variable(&self, writer: &str, reader: &str) -> bool {
        let (writers, readers) = (self.with_callees(writer), self.with_callees(reader));
        self.variables.iter().any(|variable| {
            writers.iter().any(|found| found.assigns.contains(variable))
                && readers.iter().any(|found| found.uses.contains_key(variable))
        })
    }

    /// The function `name` and all that it may call.
    pub fn with_callees(&self, name: &str) -> Vec<&Definition> {
        self.with_callees_where(name, |_| true)
    }

    /// The same, through only the functions that are `wanted`.
    pub fn with_callees_where(
        &self,
        name: &str,
        wanted: impl Fn(&Definition) -> bool,
    ) -> Vec<&Definition> {
        let mut found = Vec::from_iter(self.definition(name));
        let mut seen = BTreeSet::from([name]);
        let mut next = 0;
        while let Some(&caller) = found.get(next) {
            let fresh = caller.uses.keys().filter(|name| seen.insert(name.as_str()));
            found.extend(fresh.filter_map(|name| self.definition(name)).filter(|it| wanted(it)));
            next += 1;
        }
        found
    }
}

fn names(tokens: &[Token<'_>]) -> BTreeSet<String> {
    tokens.iter().filter(|token| token.is_name()).map(|token| token.text.to_owned()).collect()
}

/// Whether the token `at` is a name, and not that of a struct's field.
fn is_free_name(tokens: &[Token<'_>], at: usize) -> bool {
    let before = |back: usize| text_at(tokens, at.wrapping_sub(back));
    tokens[at].is_name() && before(1) != "." && (before(2), before(1)) != ("-", ">")
}

/// The name `at`, if it or a part of it is being given a value, or if its address is taken.
fn assigned(tokens: &[Token<'_>], at: usize) -> Option<String> {
    let name = is_free_name(tokens, at).then(|| tokens[at].text.to_owned())?;
    let mut next = at + 1;
    while ["[", "."].contains(&text_at(tokens, next)) {
        next = past(tokens, next) + usize::from(tokens[next].text == ".");
    }
    let is_assigned = match (text_at(tokens, next), text_at(tokens, next + 1)) {
        ("=", second) => second != "=",
        (sign @ ("+" | "-"), second) => second == "=" || second == sign,
        ("*" | "/" | "|", second) => second == "=",
        _ => false,
    };
    let before = [2, 1].map(|back| text_at(tokens, at.wrapping_sub(back)));
    (is_assigned || matches!(before, ["+", "+"] | ["-", "-"] | ["(" | "," | "=", "&"]))
        .then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Code {
        Code::read(text, "a.c", |file| (file == "a.c").then(|| file.to_owned()))
    }

    #[test]
    fn definitions_are_found_past_comments_literals_and_other_files() {
        let code = read(
            "/* int no() { */ char *s = \"int no() {\";\n# 1 \"/usr/x.h\" 3\nint no() {}\n\
             # 20 \"a.c\" 2\nstatic char *\nf(game_t *g, int (*add)(int a, int b)) {\n'}'; }",
        );
        let found = code.definition("f").unwrap();
        assert!(code.definition("no").is_none() && code.pointer_functions.contains("f"));
        assert_eq!((found.lines.clone(), found.parameters.len()), (21..=22, 2));
        assert_eq!(Vec::from_iter(code.exports.keys()), ["s"]);
    }

    #[test]
    fn a_definition_is_found_in_any_spelling() {
        for (head, parameter) in [
            ("__attribute__((unused)) static bool f(char c __attribute__((unused))) {", "c"),
            ("static bool __attribute__((noinline, cold)) f(const char (c)) {", "c"),
            ("[[gnu::cold]] answer_t (f)(glyph_t \\U000000e9) {", "\\U000000e9"),
            ("__typeof__(g(1)) f(char \u{C3}\u{A9}) <%", "\u{C3}\u{A9}"),
            ("void (*f(char c))(int) {", "c"),
            ("game_t (*f(char c)) {", "c"),
            ("struct pair { int (*g)(int); } f(char c) {", "c"),
            ("int (*hook)(int) = 0; int t[] = {1}; f(c) char c; {", "c"),
        ] {
            let code = read(&format!("{head} return 1; }} int last(void) {{}}"));
            let names = Vec::from_iter(code.definitions.iter().map(|it| &*it.name));
            assert_eq!(names, ["f", "last"], "{head}");
            assert_eq!(code.definitions[0].parameters, [Some(parameter.to_owned())], "{head}");
        }
    }

    #[test]
    fn only_a_body_that_does_nothing_is_a_stub() {
        let is_stub = |body| read(&format!("int f(int c) {{ {body} }}")).definitions[0].is_stub;
        for body in ["", "return;", "return ((void *)0);", "(void)c; return '?';", "return c;"] {
            assert!(is_stub(body), "{body}");
        }
        for body in ["return c == 'w';", "return c + 1;", "return g(c);", "while (1);"] {
            assert!(!is_stub(body), "{body}");
        }
    }

    #[test]
    fn a_variable_is_shared_only_if_it_is_set() {
        let code = read(
            "int rows = 18, width[9]; void set(void) { width[1] = rows; } \
             void load(void) { set(); game->rows = 1; } int a(void) { return width[0]; } \
             int b(void) { return rows == 1; }",
        );
        assert!(code.shares_variable("load", "a") && !code.shares_variable("load", "b"));
    }

    #[test]
    fn any_text_can_be_read() {
        let text =
            "int f(int a[], é) { x[ = '\\'; } ) ( { /* \" # 1 \"é\" ; , ] typedef struct <% .";
        for (start, _) in text.char_indices() {
            for (end, _) in text[start..].char_indices() {
                assert!(read(&text[start..start + end]).definitions.len() <= 2);
            }
        }
    }
}
