//! What a C file defines. This only matches brackets, so it also reads C that does not compile.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::body::{self, BareExit};
use super::declaration::{Declaration, index_after, text_at};
use super::tokens::{Token, tokens, with_lines_joined};

/// A function with its body.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    /// The parameters' names, where they have one.
    pub parameters: Vec<Option<String>>,
    pub is_void: bool,
    /// The bytes between its braces.
    pub body: Range<usize>,
    /// The line of its opening brace.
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
    /// The names that its body assigns to.
    assigns: BTreeSet<String>,
    /// The names that it has anywhere but in a call whose value it uses.
    unused_values: BTreeSet<String>,
    /// The fields that it names.
    pub fields: BTreeSet<String>,
    pub numbers: BTreeSet<usize>,
    pub bare_exits: Vec<BareExit>,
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
    /// The numbers outside functions.
    pub numbers: BTreeSet<usize>,
    /// Every name that appears anywhere.
    names: BTreeSet<String>,
}

impl Code {
    /// Reads a `file` that has not been through the preprocessor.
    pub fn read_source(source: &str, file: &str) -> Self {
        Self::read(&with_lines_joined(source), file, |file| Some(file.into()))
    }

    /// Reads preprocessed `text`, which starts in `file`. Skips each file for which `own_path` returns `None`.
    pub fn read(text: &str, file: &str, own_path: impl Fn(&str) -> Option<String>) -> Self {
        let tokens = tokens(text, file, own_path);
        let mut code = Self { names: names(&tokens), ..Self::default() };
        let mut statics = BTreeSet::new();
        // The declaration that is being read starts at this token.
        let mut start = 0;
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let end = index_after(&tokens, at);
            let head = || Declaration::of(&tokens[start..at]);
            let is_complete = match token.text {
                "{" => code.add_function(&head(), &tokens[at..end], &statics),
                ";" => code.add_declaration(&head(), &mut statics),
                _ => false,
            };
            if is_complete {
                start = end;
            }
            at = end;
        }
        code
    }

    /// Returns false if `head` starts something other than a function, such as a struct.
    fn add_function(
        &mut self,
        head: &Declaration<'_>,
        body: &[Token<'_>],
        statics: &BTreeSet<String>,
    ) -> bool {
        if head.has("=") {
            return false;
        }
        let Some(function) = head.function() else { return false };
        let name = function.name;
        let first = &body[0];
        let last = &body[body.len() - 1];
        let signature = names(function.parameters);
        let uses = body::first_uses(body);
        self.definitions.push(Definition {
            name: name.text.to_owned(),
            parameters: function.parameter_names(),
            is_void: function.is_after_void,
            body: first.end..last.start.max(first.end),
            body_line: first.line,
            file: Arc::clone(&name.file),
            lines: name.line..=last.line,
            is_stub: body::is_stub(body, &uses, &signature),
            assigns: body::assigned_names(body),
            unused_values: body::names_of_unused_values(body),
            fields: body::field_names(body),
            numbers: body::numbers(body),
            bare_exits: body::bare_exits(body),
            signature,
            uses,
        });
        if function.is_after_a_star {
            self.pointer_functions.insert(name.text.to_owned());
        }
        self.export(name, head, statics);
        true
    }

    /// Returns false if the declaration goes on after its `;`.
    fn add_declaration(&mut self, whole: &Declaration<'_>, statics: &mut BTreeSet<String>) -> bool {
        if whole.is_old_style_head() {
            return false;
        }
        self.numbers.extend(body::numbers(&whole.0));
        if let Some(function) = whole.function() {
            let name = function.name.text;
            if whole.has("static") {
                statics.insert(name.to_owned());
            }
            if function.is_after_a_star {
                self.pointer_functions.insert(name.to_owned());
            }
        }
        if whole.has("struct") && !whole.has("=") {
            self.add_struct(whole);
        }
        // `struct node;` ends with a name too, and defines nothing.
        let is_only_a_tag = whole.0.len() == 2 && whole.has("struct");
        if !whole.has("typedef") && !whole.has("extern") && !is_only_a_tag {
            for name in whole.declared_names() {
                self.variables.insert(name.text.to_owned());
                self.export(name, whole, statics);
            }
        }
        true
    }

    /// Records the fields of the struct that `whole` defines, if it defines one.
    fn add_struct(&mut self, whole: &Declaration<'_>) {
        let brace = whole.outermost().find(|(_, token)| token.text == "{");
        let Some((open, _)) = brace else { return };
        let body = &whole.0[open..index_after(&whole.0, open)];
        let mut fields = BTreeSet::new();
        for (at, token) in body.iter().enumerate() {
            if token.is_name() && [";", ",", "[", ":"].contains(&text_at(body, at + 1)) {
                fields.insert(token.text.to_owned());
            }
        }
        // The tag and the typedef's name are both outside the braces.
        for (_, token) in whole.outermost() {
            if token.is_name() {
                self.structs.insert(token.text.to_owned(), fields.clone());
            }
        }
    }

    fn export(&mut self, name: &Token<'_>, whole: &Declaration<'_>, statics: &BTreeSet<String>) {
        if !whole.has("static") && !statics.contains(name.text) {
            self.exports.insert(name.text.to_owned(), (Arc::clone(&name.file), name.line));
        }
    }

    /// Adds another file's code, but only the functions whose names are `wanted`.
    pub fn extend(&mut self, other: &Self, wanted: impl Fn(&str) -> bool) {
        self.definitions
            .extend(other.definitions.iter().filter(|found| wanted(&found.name)).cloned());
        self.variables.extend(other.variables.iter().cloned());
        self.exports.extend(other.exports.clone());
        self.pointer_functions.extend(other.pointer_functions.iter().cloned());
        self.numbers.extend(&other.numbers);
        self.names.extend(other.names.iter().cloned());
        for (name, fields) in &other.structs {
            self.structs.entry(name.clone()).or_insert_with(|| fields.clone());
        }
    }

    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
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

    /// Whether the function `name` is called, and each call uses what it returns.
    pub fn is_value_always_used(&self, name: &str) -> bool {
        self.first_use(name).is_some()
            && self.definitions.iter().all(|caller| !caller.unused_values.contains(name))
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

    /// The function `name`, and all that it may call by way of `wanted` functions only.
    pub fn with_callees_where(
        &self,
        name: &str,
        wanted: impl Fn(&Definition) -> bool,
    ) -> Vec<&Definition> {
        let mut found = Vec::from_iter(self.definition(name));
        let mut seen = BTreeSet::from([name]);
        let mut next = 0;
        while let Some(&caller) = found.get(next) {
            for used in caller.uses.keys() {
                if seen.insert(used.as_str())
                    && let Some(callee) = self.definition(used)
                    && wanted(callee)
                {
                    found.push(callee);
                }
            }
            next += 1;
        }
        found
    }
}

fn names(tokens: &[Token<'_>]) -> BTreeSet<String> {
    tokens.iter().filter(|token| token.is_name()).map(|token| token.text.to_owned()).collect()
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
            let names = Vec::from_iter(code.definitions.iter().map(|found| &*found.name));
            assert_eq!(names, ["f", "last"], "{head}");
            assert_eq!(code.definitions[0].parameters, [Some(parameter.to_owned())], "{head}");
        }
    }

    #[test]
    fn lines_and_comments_follow_the_rules_of_c() {
        for before in [
            "#define F(x) do { \\\n g(x); \\\n} while (0)",
            "#define F(x) do { \\ \r\n g(x); ??/\r\n} while (0)",
            "#define A 1 /* one\n{ two\n*/ {",
            "#define A \"/*\" // {\n#error it's {\n%:define B {",
            "// C:\\\nint no(void) {\n/*/ { */",
            "char *s = \"{\\\n{\"; /\\\n* { */",
        ] {
            let code = Code::read_source(&format!("{before}\nint f\\\nn(void) {{}}"), "a.c");
            let found =
                Vec::from_iter(code.definitions.iter().map(|f| (&*f.name, *f.lines.start())));
            assert_eq!(found, [("fn", 4)], "{before}");
        }
    }

    #[test]
    fn a_value_is_used_unless_the_call_may_be_a_whole_statement() {
        for (body, is_used) in [
            ("return f(1);", true),
            ("if (f(1)) x = f(2) + f(3);", true),
            ("x = f(1); if (x) f(2);", false),
            ("x = (char *)f(1);", true),
            ("x ? f(1) : 0;", false),
            ("(void)f(1);", false),
            ("for (;; f(1)) {}", false),
            ("g(f);", false),
            ("", false),
        ] {
            let code = read(&format!("int f(int c) {{}} int g(void) {{ {body} }}"));
            assert_eq!(code.is_value_always_used("f"), is_used, "{body}");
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
    fn every_kind_of_assignment_sets_a_variable() {
        for (sign, sets) in
            [("%=", true), ("&=", true), ("<<=", true), ("<<", false), ("<=", false)]
        {
            let code = read(&format!("int n; void f(void) {{ n {sign} 2; }} int g(void) {{ n; }}"));
            assert_eq!(code.shares_variable("f", "g"), sets, "{sign}");
        }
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
