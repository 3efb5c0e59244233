//! Rewriting a function's body so that it tells the driver what it reads, writes and decides. This
//! file rewrites statements, and `expressions.rs` rewrites what is inside them.
//!
//! Whatever is not understood is copied as it is. A trace only ever explains a bug, so a mistake
//! here cannot change a verdict.

use std::collections::BTreeSet;

use tree_sitter::{Node, Parser};

use super::expressions::Wanted;
use super::outline::{Form, Outline, Probe, ProbeRole, Statement, StatementKind};
use super::snippets;
use crate::grade::source::{Code, Definition, numbered_lines};

/// The rewriting recurses, so it refuses a tree that is deeper than this.
const MAX_DEPTH: u32 = 120;

/// The inside of `function`'s braces in the preprocessed `text`, with probes. They are added to
/// `outline`. `None` if the body cannot be parsed.
pub fn with_probes(
    text: &str,
    code: &Code,
    function: &Definition,
    game_type: &str,
    outline: &mut Outline,
) -> Option<String> {
    let (line_numbers, lines): (Vec<_>, Vec<_>) =
        numbered_lines(&text[function.body.clone()], function.body_line).unzip();
    let source = format!("void f(void) {{{}}}", lines.join("\n"));
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_c::LANGUAGE.into()).ok()?;
    let tree = parser.parse(&source, None)?;
    let root = tree.root_node();
    if root.has_error() || !is_shallow(root) {
        return None;
    }
    let body = root.child(0)?.child_by_field_name("body")?;

    let parameters = Vec::from_iter(function.parameters.iter().flatten().map(String::as_str));
    let mut variables = BTreeSet::from_iter(code.variables.iter().map(String::as_str));
    variables.extend(&parameters);
    let loops = Vec::new();
    let mut rewriter =
        Rewriter { source: &source, line_numbers, function, outline, variables, loops };

    let game = code.structs.contains_key(game_type).then_some(game_type);
    let mut rewritten = snippets::types(&function.name, &parameters, game);
    rewritten += &format!(" {}; ", rewriter.begin(StatementKind::Entry, body));
    for name in parameters {
        rewritten += &format!("{}; ", rewriter.variable(name, true));
    }
    Some(rewritten + &rewriter.statement(body))
}

fn is_shallow(root: Node<'_>) -> bool {
    let mut cursor = root.walk();
    (0..root.descendant_count()).all(|index| {
        cursor.goto_descendant(index);
        cursor.depth() <= MAX_DEPTH
    })
}

/// Each method that takes a node returns that node's new text.
pub(super) struct Rewriter<'a> {
    pub source: &'a str,
    /// For each line of `source`, its number in the student's file.
    line_numbers: Vec<usize>,
    function: &'a Definition,
    pub outline: &'a mut Outline,
    /// The names that are known to be variables. Any other may be a type, a function or a constant.
    pub variables: BTreeSet<&'a str>,
    /// The [`Statement::loops`] of the next statement.
    loops: Vec<usize>,
}

impl<'a> Rewriter<'a> {
    pub fn text(&self, node: Node<'_>) -> &'a str {
        &self.source[node.byte_range()]
    }

    /// The text of `node`, with its children rewritten. `rewrite` gets each child with the name of
    /// its field in the grammar, and returns `None` to keep the child as it is.
    pub fn splice<'t>(
        &mut self,
        node: Node<'t>,
        mut rewrite: impl FnMut(&mut Self, Node<'t>, &str) -> Option<String>,
    ) -> String {
        let mut text = String::new();
        let mut copied_to = node.start_byte();
        let mut cursor = node.walk();
        let mut has_child = cursor.goto_first_child();
        while has_child {
            let child = cursor.node();
            let field = cursor.field_name().unwrap_or_default();
            if child.is_named()
                && let Some(new) = rewrite(self, child, field)
            {
                text += &format!("{} {new} ", &self.source[copied_to..child.start_byte()]);
                copied_to = child.end_byte();
            }
            has_child = cursor.goto_next_sibling();
        }
        text + &self.source[copied_to..node.end_byte()]
    }

    /// Adds a statement to the outline, and returns the C that records its start.
    fn begin(&mut self, kind: StatementKind, node: Node<'_>) -> String {
        use StatementKind::{Case, Entry, LoopTop, Switch};
        let line_number = |row: usize| self.line_numbers.get(row).copied().unwrap_or_default();
        let has_body = matches!(kind, Entry | Switch | Case | LoopTop);
        let (line, last_line) = match (kind, line_number(node.start_position().row)) {
            (Entry, line) => (*self.function.lines.start(), line),
            (_, line) if has_body => (line, line),
            (_, line) => (line, line_number(node.end_position().row)),
        };
        let mut tokens = Vec::new();
        if !has_body {
            self.add_tokens(node, &mut tokens);
        }
        self.outline.statements.push(Statement {
            kind,
            function: self.function.name.clone(),
            file: self.function.file.clone(),
            line,
            last_line,
            tokens,
            calls: Vec::new(),
            loops: self.loops.clone(),
            starts_turn: kind == LoopTop,
        });
        snippets::start(self.probe(ProbeRole::Start, ""))
    }

    fn add_tokens(&self, node: Node<'_>, tokens: &mut Vec<String>) {
        if node.child_count() > 0 && !matches!(node.kind(), "char_literal" | "string_literal") {
            for child in node.children(&mut node.walk()) {
                self.add_tokens(child, tokens);
            }
        } else if node.kind() != ";" {
            tokens.push(self.text(node).to_owned());
        }
    }

    /// Adds a probe to the outline's latest statement, and returns the probe's index.
    pub fn probe(&mut self, role: ProbeRole, text: &str) -> usize {
        self.outline.probes.push(Probe {
            statement: self.outline.statements.len() - 1,
            role,
            text: on_one_line(text),
            span: 0..0,
            form: Form::Other,
            is_followed: false,
        });
        self.outline.probes.len() - 1
    }

    fn statement(&mut self, node: Node<'_>) -> String {
        match node.kind() {
            "declaration" => self.declaration(StatementKind::Declaration, node),
            "break_statement" | "continue_statement" | "goto_statement" => {
                format!("{{ {}; {} }}", self.begin(StatementKind::Jump, node), self.text(node))
            }
            "return_statement" => self.return_statement(node),
            "expression_statement" => self.splice(node, |this, child, _| {
                let is_a_call = child.kind() == "call_expression";
                Some(this.effect(StatementKind::Expression { is_a_call }, child))
            }),
            "switch_statement" => self.switch(node),
            "while_statement" | "do_statement" | "for_statement" => self.repeat(node),
            "compound_statement" | "labeled_statement" | "else_clause" | "if_statement" => self
                .splice(node, |this, child, field| match field {
                    "condition" => this.condition(node),
                    _ => Some(this.statement(child)),
                }),
            _ => self.text(node).to_owned(),
        }
    }

    /// A loop.
    fn repeat(&mut self, node: Node<'_>) -> String {
        let (number, depth) = (self.outline.loop_count, self.loops.len());
        self.outline.loop_count += 1;
        let tests_first = node.kind() != "do_statement" && test_of(node).is_some();
        let text = self.splice(node, |this, child, field| {
            if field != "initializer" && this.loops.len() == depth {
                this.loops.push(number);
            }
            match field {
                "condition" => {
                    let condition = this.condition(node)?;
                    this.outline.statements.last_mut()?.starts_turn = tests_first;
                    Some(condition)
                }
                "body" if tests_first => Some(this.statement(child)),
                "body" => {
                    let start = this.begin(StatementKind::LoopTop, node);
                    Some(format!("{{ {start}; {} }}", this.statement(child)))
                }
                _ if child.kind() == "declaration" => {
                    Some(this.declaration(StatementKind::LoopStep, child))
                }
                _ => Some(this.effect(StatementKind::LoopStep, child)),
            }
        });
        self.loops.truncate(depth);
        text
    }

    /// An expression whose value is not used.
    fn effect(&mut self, kind: StatementKind, node: Node<'_>) -> String {
        let start = self.begin(kind, node);
        format!("{start}, {}", self.expression(node, Wanted::Nothing))
    }

    fn return_statement(&mut self, node: Node<'_>) -> String {
        let start = self.begin(StatementKind::Return, node);
        let statement = self.splice(node, |this, child, _| {
            // Compilers allow `return f();` in a function that returns nothing.
            if this.function.is_void {
                return Some(this.expression(child, Wanted::Nothing));
            }
            let value = this.expression(child, Wanted::Value);
            let probe = this.probe(ProbeRole::Return, this.text(child));
            Some(snippets::value(probe, snippets::RESULT_TYPE, &value))
        });
        format!("{{ {start}; {statement} }}")
    }

    /// The condition of an `if` or a loop.
    fn condition(&mut self, owner: Node<'_>) -> Option<String> {
        let test = test_of(owner)?;
        let body = owner.child_by_field_name("body").or(owner.child_by_field_name("consequence"));
        let next = owner.next_named_sibling();
        let is_cut_off = body.is_some_and(|body| self.text(body) == ";")
            && next.is_some_and(|next| next.kind() == "compound_statement");
        let start = self.begin(StatementKind::Condition { is_cut_off }, test);
        Some(self.decision(&start, "_Bool", test))
    }

    fn decision(&mut self, start: &str, type_name: &str, node: Node<'_>) -> String {
        let value = self.expression(node, Wanted::Value);
        let probe = self.probe(ProbeRole::Decision, "");
        format!("({start}, {})", snippets::value(probe, type_name, &value))
    }

    fn switch(&mut self, node: Node<'_>) -> String {
        let start = self.begin(StatementKind::Switch, node);
        self.splice(node, |this, child, field| match field {
            "body" => Some(this.splice(child, |this, case, _| this.case(case))),
            _ => Some(this.decision(&start, "__auto_type", child)),
        })
    }

    /// A label of a switch, with the statements after it.
    fn case(&mut self, node: Node<'_>) -> Option<String> {
        if node.kind() != "case_statement" {
            return None;
        }
        let mut cursor = node.walk();
        let mut children = node.children(&mut cursor);
        let colon = children.find(|child| child.kind() == ":")?;
        let label = &self.source[node.start_byte()..colon.end_byte()];
        let start = self.begin(StatementKind::Case, node);
        let statements = String::from_iter(children.map(|child| self.statement(child)));
        Some(format!("{label} {start}; {statements}"))
    }

    /// The probes become extra declarators, because a `for` has no room for more statements.
    fn declaration(&mut self, kind: StatementKind, node: Node<'_>) -> String {
        let mut cursor = node.walk();
        let is_static = node.children(&mut cursor).any(|child| {
            child.kind() == "storage_class_specifier" && self.text(child) != "register"
        });
        let mut has_begun = false;
        self.splice(node, |this, child, field| {
            if field != "declarator" {
                // Drop `register`, because a probe needs the variable's address.
                return if this.text(child) == "register" { Some(String::new()) } else { None };
            }
            let name = this.text(declared_name(child)?);
            this.variables.insert(name);
            if is_static {
                return None;
            }
            let mut before = String::new();
            if !has_begun {
                before = snippets::declarator(child.start_byte(), &this.begin(kind, node)) + ",";
                has_begun = true;
            }
            let declarator = this.splice_field(child, "value");
            let record = this.variable(name, child.kind() == "init_declarator");
            let after = snippets::declarator(child.end_byte(), &record);
            Some(format!("{before} {declarator}, {after}"))
        })
    }

    /// The C that records a new variable.
    fn variable(&mut self, name: &str, is_set: bool) -> String {
        let role = if is_set { ProbeRole::Write } else { ProbeRole::Declare };
        let probe = self.probe(role, name);
        self.outline.probes[probe].form = Form::Variable;
        snippets::object(probe, name, is_set, "0")
    }
}

/// What an `if` or a loop tests, without the parentheses. A constant, as in `while (1)`, is no test.
fn test_of(owner: Node<'_>) -> Option<Node<'_>> {
    let condition = owner.child_by_field_name("condition")?;
    let test =
        if owner.kind() == "for_statement" { condition } else { condition.named_child(0)? };
    (test.kind() != "number_literal").then_some(test)
}

/// The spaces within a line stay, because they may be in a string.
pub(super) fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty())).join(" ")
}

/// The variable that a declarator declares. `None` for a function.
fn declared_name(declarator: Node<'_>) -> Option<Node<'_>> {
    match declarator.kind() {
        "identifier" => Some(declarator),
        "function_declarator" => None,
        "parenthesized_declarator" => declared_name(declarator.named_child(0)?),
        _ => declared_name(declarator.child_by_field_name("declarator")?),
    }
}
