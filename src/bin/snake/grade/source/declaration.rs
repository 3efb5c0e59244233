//! Finding the names that a C declaration declares. Types are left to the compiler.

use super::tokens::Token;

/// Each of these words is skipped with the brackets after it, which never hold the declared name.
const SKIPPED_WORDS: [&str; 12] = [
    "__attribute__",
    "__attribute",
    "__declspec",
    "__asm__",
    "__asm",
    "asm",
    "__typeof__",
    "__typeof",
    "typeof",
    "_Alignas",
    "_Atomic",
    "_Static_assert",
];

/// The keywords that a type can end with.
const TYPE_WORDS: [&str; 13] = [
    "void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool",
    "bool", "const", "volatile",
];

/// The index after the token `at`. For an opening bracket, the index after its closing bracket.
pub fn index_after(tokens: &[Token<'_>], at: usize) -> usize {
    let (open, close) = match tokens[at].text {
        "(" => ("(", ")"),
        "[" => ("[", "]"),
        "{" => ("{", "}"),
        _ => return at + 1,
    };
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().skip(at) {
        if token.text == open {
            depth += 1;
        } else if token.text == close {
            depth -= 1;
        }
        if depth == 0 {
            return index + 1;
        }
    }
    tokens.len()
}

/// The text of the token `at`, or `""` if there is no such token.
pub fn text_at<'a>(tokens: &[Token<'a>], at: usize) -> &'a str {
    tokens.get(at).map_or("", |token| token.text)
}

/// The tokens of a declaration, or of a function's head, without attributes and the like.
pub struct Declaration<'a>(pub Vec<Token<'a>>);

/// Where a function's name and its parameters lie in a [`Declaration`].
pub struct FunctionHead<'a> {
    pub name: &'a Token<'a>,
    pub is_after_a_star: bool,
    pub is_after_void: bool,
    pub parameters: &'a [Token<'a>],
}

impl<'a> Declaration<'a> {
    pub fn of(tokens: &[Token<'a>]) -> Self {
        let mut kept = Vec::new();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            at = match (token.text, text_at(tokens, at + 1)) {
                (word, "(") if SKIPPED_WORDS.contains(&word) => index_after(tokens, at + 1),
                ("[", "[") => index_after(tokens, at),
                _ => {
                    kept.push(token.clone());
                    at + 1
                }
            };
        }
        Self(kept)
    }

    /// The tokens outside all brackets, with their indices. An opening bracket counts as outside.
    pub fn outermost(&self) -> impl Iterator<Item = (usize, &Token<'a>)> {
        outermost(&self.0)
    }

    /// Whether `word` appears outside all brackets.
    pub fn has(&self, word: &str) -> bool {
        self.outermost().any(|(_, token)| token.text == word)
    }

    /// The function that this declares, if it declares one.
    pub fn function(&self) -> Option<FunctionHead<'_>> {
        let tokens = &self.0[..];
        // In `struct pair { ... } f(void)`, the function's name comes after the braces.
        let last_brace = self.outermost().filter(|(_, token)| token.text == "{").last();
        let start = last_brace.map_or(0, |(at, _)| index_after(tokens, at));
        (start..tokens.len())
            .take_while(|&at| tokens[at].text != "=")
            .find_map(|at| FunctionHead::named_at(tokens, at))
    }

    /// Whether this is the start of `int f(a, b) int a; int b; {`, which goes on past its `;`.
    pub fn is_old_style_head(&self) -> bool {
        let is_list_before_a_name = |(at, token): (usize, &Token<'_>)| {
            token.text == "(" && self.0.get(index_after(&self.0, at)).is_some_and(Token::is_name)
        };
        !self.has("=") && self.outermost().any(is_list_before_a_name)
    }

    /// The variables, or with `typedef` the types, that this declares.
    pub fn declared_names(&self) -> impl Iterator<Item = &Token<'a>> {
        split(&self.0).into_iter().filter_map(declared_name)
    }
}

impl<'a> FunctionHead<'a> {
    /// The function whose name is the token `at`, if that token names one.
    fn named_at(tokens: &'a [Token<'a>], at: usize) -> Option<Self> {
        let name = &tokens[at];
        if !name.is_name() || TYPE_WORDS.contains(&name.text) {
            return None;
        }
        let before = text_at(tokens, at.wrapping_sub(1));
        // `bool (is_tail)(char c)` is a function, but `bool (*is_tail)(char c)` is a pointer.
        let open = (at + 1..).find(|&next| text_at(tokens, next) != ")")?;
        let is_pointer = open > at + 1 && before != "(";
        if is_pointer || text_at(tokens, open) != "(" {
            return None;
        }
        let end = index_after(tokens, open);
        // In `game_t (*f(void))` and `game_t (f)(void)`, the brackets after `game_t` are not a
        // parameter list.
        if text_at(tokens, open + 1) == "*" || ["(", "["].contains(&text_at(tokens, end)) {
            return None;
        }
        let parameters = tokens.get(open + 1..end - 1)?;
        Some(Self {
            name,
            is_after_a_star: before == "*",
            is_after_void: before == "void",
            parameters,
        })
    }

    /// The name of each parameter that has one.
    pub fn parameter_names(&self) -> Vec<Option<String>> {
        split(self.parameters).into_iter().map(parameter_name).collect()
    }
}

/// The name that one part of a declaration declares, as `rows` in `int rows[9] = {0}`.
fn declared_name<'t, 'a>(part: &'t [Token<'a>]) -> Option<&'t Token<'a>> {
    let stop = outermost(part).find(|(_, token)| ["=", "[", "("].contains(&token.text));
    let end = stop.map_or(part.len(), |(at, _)| at);
    let name = match (text_at(part, end), text_at(part, end + 1)) {
        // A pointer to a function, as in `int (*name)(void)`.
        ("(", "*") => part.get(end + 2),
        // A function.
        ("(", _) => None,
        _ => part[..end].last(),
    };
    name.filter(|token| token.is_name())
}

fn parameter_name(parameter: &[Token<'_>]) -> Option<String> {
    // Stop at `)` or `[`, so as not to take `game` in `int (*add)(game_t *game)` or `N` in
    // `char *argv[N]`.
    let stop = parameter.iter().position(|token| [")", "["].contains(&token.text));
    let end = stop.unwrap_or(parameter.len());
    let last = parameter[..end].iter().rfind(|token| token.is_name())?;
    if TYPE_WORDS.contains(&last.text) { None } else { Some(last.text.to_owned()) }
}

fn outermost<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = (usize, &'t Token<'a>)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let at = next;
        let token = tokens.get(at)?;
        next = index_after(tokens, at);
        Some((at, token))
    })
}

/// The parts between the outermost commas.
fn split<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, token) in outermost(tokens) {
        if token.text == "," {
            parts.push(&tokens[start..at]);
            start = at + 1;
        }
    }
    parts.push(&tokens[start..]);
    parts
}
