//! What a C file defines. This follows brackets and knows no grammar, so it reads any text.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::tokens::{Token, tokens};

/// As much of a C type as the judge needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Number,
    Pointer,
}

/// A parameter of a function.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its last name, which is its own unless it is a function.
    pub name: String,
    pub kind: Type,
}

/// A function with its body.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub returns: Type,
    pub parameters: Vec<Parameter>,
    /// The offsets just inside its two braces.
    pub body: (usize, usize),
    pub file: Arc<str>,
    /// From its name to its closing brace.
    pub lines: RangeInclusive<usize>,
    pub is_static: bool,
    /// Whether it does nothing but return a constant or an argument, as the starter's do.
    pub is_stub: bool,
    /// The names in its parameter list.
    signature: BTreeSet<String>,
    /// The names in its body, each with its first line.
    uses: BTreeMap<String, usize>,
    /// Those of them that it assigns to.
    assigns: BTreeSet<String>,
}

impl Definition {
    pub fn takes(&self, type_name: &str) -> bool {
        self.signature.contains(type_name)
    }

    pub fn uses(&self, name: &str) -> bool {
        self.uses.contains_key(name)
    }
}

/// The student's own part of one or more files.
#[derive(Clone, Debug, Default)]
pub struct Code {
    definitions: Vec<Definition>,
    /// The variables that it defines outside functions.
    variables: BTreeSet<String>,
    names: BTreeSet<String>,
}

impl Code {
    /// Reads `text`, which starts in `file`, passing over the files that have no `own_path`.
    pub fn read(text: &str, file: &str, own_path: impl Fn(&str) -> Option<String>) -> Self {
        let tokens = tokens(text, file, own_path);
        let mut code = Self { names: names(&tokens), ..Self::default() };
        let (mut start, mut at) = (0, 0);
        while let Some(token) = tokens.get(at) {
            let (head, end) = (&tokens[start..at], past(&tokens, at));
            if token.text == ";" {
                code.variables.extend(variables(head));
                start = end;
            } else if token.text == "{"
                && let Some(definition) = definition(head, &tokens[at..end])
            {
                code.definitions.push(definition);
                start = end;
            }
            at = end;
        }
        code
    }

    /// Adds another file, with those of its functions whose names are `wanted`.
    pub fn extend(&mut self, other: &Self, wanted: impl Fn(&str) -> bool) {
        self.definitions
            .extend(other.definitions.iter().filter(|found| wanted(&found.name)).cloned());
        self.variables.extend(other.variables.iter().cloned());
        self.names.extend(other.names.iter().cloned());
    }

    /// The first function of this name.
    pub fn definition(&self, name: &str) -> Option<&Definition> {
        self.definitions.iter().find(|definition| definition.name == name)
    }

    /// Whether `other` defines something that this uses and lacks.
    pub fn needs(&self, other: &Self) -> bool {
        let functions = other.definitions.iter().filter(|found| !found.is_static);
        let mut offered = functions.map(|found| &found.name).chain(&other.variables);
        offered.any(|name| {
            self.first_use(name).is_some()
                && self.definition(name).is_none()
                && !self.variables.contains(name)
        })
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
                && readers.iter().any(|found| found.uses(variable))
        })
    }

    /// The function `name` and all that it may call.
    pub fn with_callees(&self, name: &str) -> Vec<&Definition> {
        let mut found = Vec::from_iter(self.definition(name));
        let mut seen = BTreeSet::from([name]);
        let mut next = 0;
        while let Some(&caller) = found.get(next) {
            let fresh = caller.uses.keys().filter(|name| seen.insert(name.as_str()));
            found.extend(fresh.filter_map(|name| self.definition(name)));
            next += 1;
        }
        found
    }
}

/// The index after the token `at` and, if it is a bracket, after all that it encloses.
fn past(tokens: &[Token<'_>], at: usize) -> usize {
    let (open, close) = match tokens[at].text {
        "(" => ("(", ")"),
        "[" => ("[", "]"),
        "{" => ("{", "}"),
        _ => return at + 1,
    };
    let mut depth = 0;
    let closes = |token: &Token<'_>| {
        depth += isize::from(token.text == open) - isize::from(token.text == close);
        depth == 0
    };
    tokens[at..].iter().position(closes).map_or(tokens.len(), |length| at + length + 1)
}

/// The indices of the tokens that no bracket encloses, with the opening brackets among them.
fn outermost(tokens: &[Token<'_>]) -> impl Iterator<Item = usize> {
    let next = |&at: &usize| Some(past(tokens, at)).filter(|&next| next < tokens.len());
    std::iter::successors((!tokens.is_empty()).then_some(0), next)
}

/// The parts between the outermost commas.
fn split<'a>(tokens: &'a [Token<'a>]) -> impl Iterator<Item = &'a [Token<'a>]> {
    let commas = outermost(tokens).filter(|&at| tokens[at].text == ",");
    let mut start = 0;
    commas
        .chain([tokens.len()])
        .map(move |end| &tokens[std::mem::replace(&mut start, end + 1)..end])
}

fn has(tokens: &[Token<'_>], words: &[&str]) -> bool {
    tokens.iter().any(|token| words.contains(&token.text))
}

fn names(tokens: &[Token<'_>]) -> BTreeSet<String> {
    tokens.iter().filter(|token| token.is_name()).map(|token| token.text.to_owned()).collect()
}

fn type_of(tokens: &[Token<'_>]) -> Type {
    if has(tokens, &["*", "[", "("]) {
        Type::Pointer
    } else if tokens.is_empty() || has(tokens, &["void"]) {
        Type::Void
    } else {
        Type::Number
    }
}

/// The variables that one declaration defines.
fn variables(declaration: &[Token<'_>]) -> Vec<String> {
    let name = |part: &[Token<'_>]| {
        let stop = outermost(part).find(|&at| ["=", "[", "("].contains(&part[at].text));
        let name = part[..stop.unwrap_or(part.len())].last().filter(|token| token.is_name())?;
        stop.is_none_or(|at| part[at].text != "(").then(|| name.text.to_owned())
    };
    let defines = !has(declaration, &["typedef", "extern"]);
    split(declaration).filter(|_| defines).filter_map(name).collect()
}

fn definition(head: &[Token<'_>], body: &[Token<'_>]) -> Option<Definition> {
    let open = outermost(head).last().filter(|&at| head[at].text == "(" && !has(head, &["="]))?;
    let (name, before) = head[..open].split_last()?;
    let list = head.get(open + 1..head.len() - 1)?;
    let parameter = |part: &[Token<'_>]| {
        let name = part.iter().rfind(|token| token.is_name())?.text.to_owned();
        Some(Parameter { name, kind: type_of(part) }).filter(|found| found.kind != Type::Void)
    };
    let (first, last) = (body.first()?, body.last()?);
    let signature = names(list);
    let used = (0..body.len()).rev().filter(|&at| is_free_name(body, at)).map(|at| &body[at]);
    let uses = BTreeMap::from_iter(used.map(|token| (token.text.to_owned(), token.line)));
    let is_in_stub = |name: &String| {
        ["return", "void", "NULL", "true", "false"].contains(&name.as_str())
            || signature.contains(name)
    };
    let computes = has(body, &["+", "-", "=", "<", ">", "[", "!", "&", "|", "^", "?", "."]);
    Some(Definition {
        name: name.text.to_owned(),
        returns: type_of(before),
        parameters: split(list).filter_map(parameter).collect(),
        body: (first.end, last.end - last.text.len()),
        file: Arc::clone(&name.file),
        lines: name.line..=last.line,
        is_static: has(before, &["static"]),
        is_stub: !computes && uses.keys().all(is_in_stub),
        assigns: (0..body.len()).filter_map(|at| assigned(body, at)).collect(),
        signature,
        uses,
    })
}

/// Whether the token `at` is a name, and not that of a struct's field.
fn is_free_name(tokens: &[Token<'_>], at: usize) -> bool {
    let before = |back: usize| at.checked_sub(back).map_or("", |at| tokens[at].text);
    tokens[at].is_name() && before(1) != "." && (before(2), before(1)) != ("-", ">")
}

/// The name `at`, if it or an item of it is being given a value.
fn assigned(tokens: &[Token<'_>], at: usize) -> Option<String> {
    let mut next = at + 1;
    while tokens[at].is_name() && tokens.get(next)?.text == "[" {
        next = past(tokens, next);
    }
    let marks = (tokens.get(next)?.text, tokens.get(next + 1)?.text);
    let is_assigned = match marks {
        ("=", second) => second != "=",
        ("+" | "-", second) => second == "=" || second == marks.0,
        _ => false,
    };
    (is_assigned && is_free_name(tokens, at)).then(|| tokens[at].text.to_owned())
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
        assert!(code.definition("no").is_none() && found.is_static);
        assert_eq!((found.lines.clone(), found.parameters.len()), (21..=22, 2));
        assert_eq!(found.returns, Type::Pointer);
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
        let text = "int f(int a[], é) { x[ = '\\'; } ) ( { /* \" # 1 \"é\" ; , ] typedef";
        for (start, _) in text.char_indices() {
            for (end, _) in text[start..].char_indices() {
                assert!(read(&text[start..start + end]).definitions.len() <= 2);
            }
        }
    }
}
