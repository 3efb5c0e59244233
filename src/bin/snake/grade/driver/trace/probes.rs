//! Rewriting a function's body so that it tells the driver what it reads, writes and decides.
//!
//! Whatever is not understood is copied as it is. A trace only ever adds marks to a finding, so a
//! mistake here cannot change a verdict.

use std::collections::BTreeSet;

use tree_sitter::{Node, Parser};

use super::outline::{Outline, Probe, ProbeRole, Statement, StatementKind};
use super::snippets;
use crate::grade::source::{Code, Definition, numbered_lines};

/// The rewriting recurses, so it refuses a tree that is deeper than this.
const MAX_DEPTH: u32 = 120;
const HEAD: &str = "void f(void) {";

/// The inside of `function`'s braces in the preprocessed `text`, with probes. They are added to
/// `outline`. `None` if the body cannot be parsed.
pub fn with_probes(
    text: &str,
    code: &Code,
    function: &Definition,
    outline: &mut Outline,
) -> Option<String> {
    let (numbers, lines): (Vec<_>, Vec<_>) =
        numbered_lines(&text[function.body.clone()], function.body_line).unzip();
    let source = format!("{HEAD}{}}}", lines.join("\n"));
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_c::LANGUAGE.into()).ok()?;
    let tree = parser.parse(&source, None)?;
    let root = Some(tree.root_node()).filter(|&root| !root.has_error() && is_shallow(root))?;
    let body = root.child(0)?.child_by_field_name("body")?;

    let parameters = function.parameters.iter().flatten();
    let variables = code.variables.iter().chain(parameters.clone()).map(String::as_str).collect();
    let mut rewriter =
        Rewriter { source: &source, numbers, function, outline, variables, guard: None };
    let start = rewriter.begin(StatementKind::Entry, body);
    let result = snippets::result_type(&function.name, parameters.clone());
    let parameters = String::from_iter(parameters.map(|name| rewriter.variable(name, true) + "; "));
    Some(format!("{result} {start}; {parameters}{}", rewriter.statement(body)))
}

fn is_shallow(root: Node<'_>) -> bool {
    let mut cursor = root.walk();
    (0..root.descendant_count()).all(|index| {
        cursor.goto_descendant(index);
        cursor.depth() <= MAX_DEPTH
    })
}

/// What the code around an expression wants of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Value,
    Address,
    Nothing,
}

struct Rewriter<'a> {
    source: &'a str,
    /// The student's number for each line of `source`.
    numbers: Vec<usize>,
    function: &'a Definition,
    outline: &'a mut Outline,
    /// Any other name may be a type, a function or a constant.
    variables: BTreeSet<&'a str>,
    guard: Option<usize>,
}

impl<'a> Rewriter<'a> {
    fn text(&self, node: Node<'_>) -> &'a str {
        &self.source[node.byte_range()]
    }

    /// The text of `node`, with each child replaced by what `rewrite` makes of it and its field.
    fn splice<'t>(
        &mut self,
        node: Node<'t>,
        mut rewrite: impl FnMut(&mut Self, Node<'t>, &str) -> Option<String>,
    ) -> String {
        let (mut text, mut done, mut cursor) = (String::new(), node.start_byte(), node.walk());
        let mut has_child = cursor.goto_first_child();
        while has_child {
            let (child, field) = (cursor.node(), cursor.field_name().unwrap_or_default());
            if let Some(new) = child.is_named().then(|| rewrite(self, child, field)).flatten() {
                text += &format!("{} {new} ", &self.source[done..child.start_byte()]);
                done = child.end_byte();
            }
            has_child = cursor.goto_next_sibling();
        }
        text + &self.source[done..node.end_byte()]
    }

    /// Adds a statement, which the next probes belong to, and returns the C that starts it.
    fn begin(&mut self, kind: StatementKind, node: Node<'_>) -> String {
        let number = |row: usize| self.numbers.get(row).copied().unwrap_or_default();
        let has_body = matches!(kind, StatementKind::Switch | StatementKind::Case { .. });
        let last = if has_body { node.start_position() } else { node.end_position() };
        self.outline.statements.push(Statement {
            kind,
            function: self.function.name.clone(),
            file: self.function.file.clone(),
            line: number(node.start_position().row),
            last_line: number(last.row),
            guard: self.guard,
            calls: Vec::new(),
            drops_result: kind == StatementKind::Plain && node.kind() == "call_expression",
        });
        snippets::start(self.probe(ProbeRole::Start, ""))
    }

    fn probe(&mut self, role: ProbeRole, text: &str) -> usize {
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        let statement = self.outline.statements.len() - 1;
        self.outline.probes.push(Probe { statement, role, text });
        self.outline.probes.len() - 1
    }

    fn statement(&mut self, node: Node<'_>) -> String {
        let outer_guard = self.guard;
        let text = match node.kind() {
            "declaration" => self.declaration(node),
            "break_statement" | "continue_statement" | "goto_statement" => {
                format!("{{ {}; {} }}", self.begin(StatementKind::Jump, node), self.text(node))
            }
            "return_statement" => self.return_statement(node),
            "expression_statement" => self.splice(node, |this, child, _| Some(this.effect(child))),
            "switch_statement" => self.switch(node),
            "compound_statement" | "labeled_statement" | "else_clause" | "if_statement"
            | "while_statement" | "do_statement" | "for_statement" => {
                self.splice(node, |this, child, field| match field {
                    "condition" if node.kind() == "for_statement" => this.condition(child, true),
                    "condition" => Some(format!(
                        "({})",
                        this.condition(child.named_child(0)?, node.kind() != "if_statement")?
                    )),
                    "initializer" | "update" if child.kind() != "declaration" => {
                        Some(this.effect(child))
                    }
                    _ => Some(this.statement(child)),
                })
            }
            _ => self.text(node).to_owned(),
        };
        self.guard = outer_guard;
        text
    }

    /// An expression whose value is not used.
    fn effect(&mut self, node: Node<'_>) -> String {
        let start = self.begin(StatementKind::Plain, node);
        format!("{start}, {}", self.expression(node, Wanted::Nothing))
    }

    fn return_statement(&mut self, node: Node<'_>) -> String {
        let start = self.begin(StatementKind::Return, node);
        let statement = self.splice(node, |this, child, _| {
            let value = this.expression(child, Wanted::Value);
            let probe = this.probe(ProbeRole::Return, this.text(child));
            Some(snippets::value(probe, snippets::RESULT_TYPE, &value))
        });
        format!("{{ {start}; {statement} }}")
    }

    /// Also makes the condition the guard of what follows. That of `while (1)` decides nothing.
    fn condition(&mut self, node: Node<'_>, is_of_loop: bool) -> Option<String> {
        let start = (node.kind() != "number_literal")
            .then(|| self.begin(StatementKind::Condition { is_of_loop }, node))?;
        self.guard = Some(self.outline.statements.len() - 1);
        let value = self.expression(node, Wanted::Value);
        Some(format!(
            "{start}, {}",
            snippets::condition(self.probe(ProbeRole::Decision, ""), &value)
        ))
    }

    fn switch(&mut self, node: Node<'_>) -> String {
        let mut cursor = node.walk();
        let labels = node.child_by_field_name("body").map(|it| it.named_children(&mut cursor));
        let values = labels.into_iter().flatten().filter_map(|it| it.child_by_field_name("value"));
        let values = Vec::from_iter(values.map(|value| self.text(value)));
        let start = self.begin(StatementKind::Switch, node);
        self.guard = Some(self.outline.statements.len() - 1);
        let mut choices = 1..;
        self.splice(node, |this, child, field| {
            if field == "body" {
                return Some(this.splice(child, |this, label, _| this.case(label, &mut choices)));
            }
            let value = this.expression(child, Wanted::Value);
            let probe = this.probe(ProbeRole::Decision, "");
            Some(format!("({start}, {})", snippets::switch(probe, &value, &values)))
        })
    }

    /// A label of a switch, with the statements after it.
    fn case(
        &mut self,
        node: Node<'_>,
        choices: &mut impl Iterator<Item = usize>,
    ) -> Option<String> {
        let mut cursor = node.walk();
        let mut children = node.children(&mut cursor);
        let colon =
            children.find(|child| node.kind() == "case_statement" && child.kind() == ":")?;
        let choice = node.child_by_field_name("value").and_then(|_| choices.next());
        let start = self.begin(StatementKind::Case { choice }, node);
        let statements = String::from_iter(children.map(|child| self.statement(child)));
        Some(format!("{} {start}; {statements}", &self.source[node.start_byte()..colon.end_byte()]))
    }

    fn declaration(&mut self, node: Node<'_>) -> String {
        let mut cursor = node.walk();
        let is_static = node.children(&mut cursor).any(|child| {
            child.kind() == "storage_class_specifier" && self.text(child) != "register"
        });
        let mut start = Some(self.begin(StatementKind::Plain, node));
        self.splice(node, |this, child, field| {
            if field != "declarator" {
                // A variable in a register has no address.
                return (this.text(child) == "register").then(String::new);
            }
            let name = this.text(declared_name(child)?);
            this.variables.insert(name);
            if is_static {
                return None;
            }
            let before =
                start.take().map(|start| snippets::declarator(child.start_byte(), &start) + ",");
            let declarator = this.splice(child, |this, part, field| {
                (field == "value").then(|| this.expression(part, Wanted::Value))
            });
            let after = this.variable(name, child.kind() == "init_declarator");
            let after = snippets::declarator(child.end_byte(), &after);
            Some(format!("{} {declarator}, {after}", before.unwrap_or_default()))
        })
    }

    /// Tells of a new variable.
    fn variable(&mut self, name: &str, is_set: bool) -> String {
        let probe = self.probe(if is_set { ProbeRole::Write } else { ProbeRole::Declare }, name);
        snippets::object(probe, name, is_set, "0")
    }

    fn expression(&mut self, node: Node<'_>, wanted: Wanted) -> String {
        let operator = node.child_by_field_name("operator").map_or("", |it| it.kind());
        let wanted_of: &dyn Fn(&str) -> Wanted = match node.kind() {
            "parenthesized_expression" => &|_| wanted,
            _ if self.is_place(node) => {
                let role =
                    if wanted == Wanted::Address { ProbeRole::Address } else { ProbeRole::Read };
                return format!("(*{})", self.pointer(node, role));
            }
            "assignment_expression" | "update_expression" => {
                return self.write(node, operator).unwrap_or_else(|| self.text(node).to_owned());
            }
            "call_expression" => return self.call(node, wanted),
            "sizeof_expression" => {
                return self.size(node).unwrap_or_else(|| self.text(node).to_owned());
            }
            "pointer_expression" => &|_| Wanted::Address,
            "comma_expression" => &|field| if field == "left" { Wanted::Nothing } else { wanted },
            "conditional_expression" => {
                &|field| if field == "condition" { Wanted::Value } else { wanted }
            }
            // Nobody wants the value of a cast to `void`.
            "cast_expression" => &|_| wanted,
            "binary_expression"
            | "unary_expression"
            | "field_expression"
            | "argument_list"
            | "initializer_list"
            | "initializer_pair"
            | "compound_literal_expression" => &|_| Wanted::Value,
            _ => return self.text(node).to_owned(),
        };
        self.splice(node, |this, child, field| Some(this.expression(child, wanted_of(field))))
    }

    /// Whether `node` is a variable, or something else that has an address.
    fn is_place(&self, node: Node<'_>) -> bool {
        let operator = node.child_by_field_name("operator").map_or("", |it| it.kind());
        match (node.kind(), operator) {
            ("identifier", _) => self.variables.contains(self.text(node)),
            ("subscript_expression", _) | ("pointer_expression", "*") | (_, "->") => true,
            ("field_expression" | "parenthesized_expression", _) => {
                node.named_child(0).is_some_and(|inner| self.is_place(inner))
            }
            _ => false,
        }
    }

    /// The address of the place `node`.
    fn pointer(&mut self, node: Node<'_>, role: ProbeRole) -> String {
        let probe = self.probe(role, self.text(node));
        let is_whole = node.kind() == "parenthesized_expression"
            || node.child_by_field_name("operator").is_some_and(|it| it.kind() == ".");
        let wanted = if is_whole { Wanted::Address } else { Wanted::Value };
        let place = self.splice(node, |this, child, field| {
            let part = this.expression(child, wanted);
            Some(if field == "index" {
                format!("{} = ({part})", snippets::index(probe))
            } else {
                part
            })
        });
        snippets::pointer(probe, &place, role == ProbeRole::Read)
    }

    fn write(&mut self, node: Node<'_>, operator: &str) -> Option<String> {
        let place = node.named_child(0).filter(|&place| self.is_place(place))?;
        let pointer =
            self.pointer(place, if operator == "=" { ProbeRole::Address } else { ProbeRole::Read });
        let before = &self.source[node.start_byte()..place.start_byte()];
        let after = match node.child_by_field_name("right") {
            Some(right) => format!("{operator} {}", self.expression(right, Wanted::Value)),
            None => self.source[place.end_byte()..node.end_byte()].to_owned(),
        };
        Some(snippets::write(
            self.probe(ProbeRole::Write, self.text(place)),
            &pointer,
            before,
            &after,
        ))
    }

    fn size(&mut self, node: Node<'_>) -> Option<String> {
        // The parser knows no typedef, so it may take `(T)` for an expression, and the `(T) * n`
        // of `sizeof(T) * n` for a cast.
        let operand = node.named_child(0)?;
        let (operand, factor) = match operand.kind() {
            "parenthesized_expression" => (operand.named_child(0)?, None),
            "cast_expression" => (operand.named_child(0)?, operand.child_by_field_name("value")),
            _ => (operand, None),
        };
        let operand = self.text(operand);
        let probe = self.probe(ProbeRole::Size, &format!("sizeof({operand})"));
        Some(snippets::size(probe, operand) + factor.map_or("", |factor| self.text(factor)))
    }

    fn call(&mut self, node: Node<'_>, wanted: Wanted) -> String {
        let name = node.named_child(0).map_or("", |function| self.text(function));
        if name.starts_with("__builtin") {
            return self.text(node).to_owned();
        } else if let Some(statement) = self.outline.statements.last_mut() {
            statement.calls.push(name.to_owned());
        }
        let call = self.splice(node, |this, child, field| {
            (field == "arguments").then(|| this.expression(child, Wanted::Value))
        });
        match wanted {
            Wanted::Nothing => call,
            _ => snippets::value(
                self.probe(ProbeRole::Result, self.text(node)),
                "__auto_type",
                &call,
            ),
        }
    }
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
