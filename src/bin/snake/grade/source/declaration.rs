//! The little that must be read of a C declaration: which name it declares. What its type is, only
//! the compiler decides.

use super::tokens::Token;

/// Each of these is followed by brackets that say nothing about the declared name.
const ASIDES: [&str; 12] = [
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

/// The index after the token `at` and, if it is a bracket, after all that it encloses.
pub fn past(tokens: &[Token<'_>], at: usize) -> usize {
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

pub fn has(tokens: &[Token<'_>], words: &[&str]) -> bool {
    tokens.iter().any(|token| words.contains(&token.text))
}

/// The text of the token `at`, or nothing past the end.
pub fn text_at<'a>(tokens: &[Token<'a>], at: usize) -> &'a str {
    tokens.get(at).map_or("", |token| token.text)
}

/// The tokens of a declaration, or of a function's head, without attributes and the like.
pub struct Declaration<'a>(pub Vec<Token<'a>>);

/// Where a function's name and its parameters lie in a [`Declaration`].
pub struct FunctionHead<'a> {
    pub name: &'a Token<'a>,
    pub is_after_a_star: bool,
    pub parameters: &'a [Token<'a>],
}

impl<'a> Declaration<'a> {
    pub fn of(tokens: &[Token<'a>]) -> Self {
        let (mut kept, mut at) = (Vec::new(), 0);
        while let Some(token) = tokens.get(at) {
            at = match (token.text, text_at(tokens, at + 1)) {
                (word, "(") if ASIDES.contains(&word) => past(tokens, at + 1),
                ("[", "[") => past(tokens, at),
                _ => {
                    kept.push(token.clone());
                    at + 1
                }
            };
        }
        Self(kept)
    }

    /// The tokens that no bracket encloses, with the opening brackets among them, and their indices.
    pub fn outermost(&self) -> impl Iterator<Item = (usize, &Token<'a>)> {
        outermost(&self.0)
    }

    pub fn says(&self, word: &str) -> bool {
        self.outermost().any(|(_, token)| token.text == word)
    }

    /// The function that this declares, if it declares one.
    pub fn function(&self) -> Option<FunctionHead<'_>> {
        let tokens = &self.0[..];
        let start = self.outermost().filter(|(_, token)| token.text == "{").last();
        let start = start.map_or(0, |(at, _)| past(tokens, at));
        let head = |at: usize| {
            let name = &tokens[at];
            // The name may stand in brackets, as in `bool (is_tail)(char c)`.
            let open = (at + 1..).find(|&next| text_at(tokens, next) != ")")?;
            let is_pointer = open > at + 1 && text_at(tokens, at.wrapping_sub(1)) != "(";
            if !name.is_name() || TYPE_WORDS.contains(&name.text) || is_pointer {
                return None;
            }
            let end = (text_at(tokens, open) == "(").then(|| past(tokens, open))?;
            // In `game_t (*f(void))` and `game_t (f)(void)`, what follows `game_t` is no list.
            let is_list =
                text_at(tokens, open + 1) != "*" && !["(", "["].contains(&text_at(tokens, end));
            let is_after_a_star = text_at(tokens, at.wrapping_sub(1)) == "*";
            let parameters = tokens.get(open + 1..end - 1).filter(|_| is_list)?;
            Some(FunctionHead { name, is_after_a_star, parameters })
        };
        (start..tokens.len()).take_while(|&at| tokens[at].text != "=").find_map(head)
    }

    /// Whether this is the start of `int f(a, b) int a; int b; {`, which goes on past its `;`.
    pub fn is_old_style_head(&self) -> bool {
        let is_list_before_a_name = |(at, token): (usize, &Token<'_>)| {
            token.text == "(" && self.0.get(past(&self.0, at)).is_some_and(Token::is_name)
        };
        !self.says("=") && self.outermost().any(is_list_before_a_name)
    }

    /// The variables, or with `typedef` the types, that this declares.
    pub fn declared_names(&self) -> impl Iterator<Item = &Token<'a>> {
        split(&self.0).filter_map(|part| {
            let stop = outermost(part).find(|(_, token)| ["=", "[", "("].contains(&token.text));
            match stop {
                // This is `(*name)`, or else the parameters of a function.
                Some((at, token)) if token.text == "(" => {
                    part.get(at + 2).filter(|_| text_at(part, at + 1) == "*")
                }
                _ => part[..stop.map_or(part.len(), |(at, _)| at)].last(),
            }
            .filter(|token| token.is_name())
        })
    }
}

impl FunctionHead<'_> {
    /// The name of each parameter that has one.
    pub fn parameter_names(&self) -> Vec<Option<String>> {
        let name = |part: &[Token<'_>]| {
            // What follows the name in `int (*add)(game_t *game)` or `char *argv[N]` is no name.
            let end = part.iter().position(|token| [")", "["].contains(&token.text));
            let last = part[..end.unwrap_or(part.len())].iter().rfind(|token| token.is_name())?;
            (!TYPE_WORDS.contains(&last.text)).then(|| last.text.to_owned())
        };
        split(self.parameters).map(name).collect()
    }
}

fn outermost<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = (usize, &'t Token<'a>)> {
    let next = |&at: &usize| Some(past(tokens, at)).filter(|&next| next < tokens.len());
    std::iter::successors((!tokens.is_empty()).then_some(0), next).map(|at| (at, &tokens[at]))
}

/// The parts between the outermost commas.
fn split<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    let commas = outermost(tokens).filter(|(_, token)| token.text == ",").map(|(at, _)| at);
    let mut start = 0;
    commas
        .chain([tokens.len()])
        .map(move |end| &tokens[std::mem::replace(&mut start, end + 1)..end])
}
