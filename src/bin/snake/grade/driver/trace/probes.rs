//! Rewriting a function's body so that it tells the driver what it reads, writes and decides. This
//! file rewrites statements, and `expressions.rs` rewrites what is inside them.
//!
//! Whatever is not understood is copied as it is. A trace only ever adds marks to a finding, so a
//! mistake here cannot change a verdict.

use std::collections::BTreeSet;

use tree_sitter::{Node, Parser};

use super::expressions::Wanted;
use super::outline::{Outline, Probe, ProbeRole, Statement, StatementKind};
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
    let mut rewriter =
        Rewriter { source: &source, line_numbers, function, outline, variables, guard: None };

    let mut rewritten = snippets::result_type(&function.name, &parameters);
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
    /// The [`Statement::guard`] of the next statement.
    guard: Option<usize>,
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
        let line_number = |row: usize| self.line_numbers.get(row).copied().unwrap_or_default();
        let has_body = matches!(kind, StatementKind::Switch | StatementKind::Case { .. });
        let last = if has_body { node.start_position() } else { node.end_position() };
        self.outline.statements.push(Statement {
            kind,
            function: self.function.name.clone(),
            file: self.function.file.clone(),
            line: line_number(node.start_position().row),
            last_line: line_number(last.row),
            guard: self.guard,
            calls: Vec::new(),
            drops_result: kind == StatementKind::Plain && node.kind() == "call_expression",
        });
        snippets::start(self.probe(ProbeRole::Start, ""))
    }

    /// Adds a probe to the outline's latest statement, and returns the probe's index.
    pub fn probe(&mut self, role: ProbeRole, text: &str) -> usize {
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
            | "while_statement" | "do_statement" | "for_statement" => self.nested(node),
            _ => self.text(node).to_owned(),
        };
        self.guard = outer_guard;
        text
    }

    /// A statement that holds other statements, such as a block or a loop.
    fn nested(&mut self, node: Node<'_>) -> String {
        let is_loop = node.kind() != "if_statement";
        self.splice(node, |this, child, field| match field {
            "condition" if node.kind() == "for_statement" => this.condition(child, is_loop),
            // Any other condition's node includes its parentheses.
            "condition" => {
                let condition = this.condition(child.named_child(0)?, is_loop)?;
                Some(format!("({condition})"))
            }
            "initializer" | "update" if child.kind() != "declaration" => Some(this.effect(child)),
            _ => Some(this.statement(child)),
        })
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

    /// Also makes the condition the guard of the statements that follow.
    fn condition(&mut self, node: Node<'_>, is_of_loop: bool) -> Option<String> {
        // A constant, as in `while (1)`, decides nothing.
        if node.kind() == "number_literal" {
            return None;
        }
        let start = self.begin(StatementKind::Condition { is_of_loop }, node);
        self.guard = Some(self.outline.statements.len() - 1);
        let value = self.expression(node, Wanted::Value);
        let probe = self.probe(ProbeRole::Decision, "");
        Some(format!("{start}, {}", snippets::condition(probe, &value)))
    }

    fn switch(&mut self, node: Node<'_>) -> String {
        let mut labels = Vec::new();
        if let Some(body) = node.child_by_field_name("body") {
            for case in body.named_children(&mut body.walk()) {
                if let Some(label) = case.child_by_field_name("value") {
                    labels.push(self.text(label));
                }
            }
        }
        let start = self.begin(StatementKind::Switch, node);
        self.guard = Some(self.outline.statements.len() - 1);
        let mut choices = 1..;
        self.splice(node, |this, child, field| {
            if field == "body" {
                return Some(this.splice(child, |this, case, _| this.case(case, &mut choices)));
            }
            let value = this.expression(child, Wanted::Value);
            let probe = this.probe(ProbeRole::Decision, "");
            Some(format!("({start}, {})", snippets::switch(probe, &value, &labels)))
        })
    }

    /// A label of a switch, with the statements after it.
    fn case(
        &mut self,
        node: Node<'_>,
        choices: &mut impl Iterator<Item = usize>,
    ) -> Option<String> {
        if node.kind() != "case_statement" {
            return None;
        }
        let mut cursor = node.walk();
        let mut children = node.children(&mut cursor);
        let colon = children.find(|child| child.kind() == ":")?;
        let label = &self.source[node.start_byte()..colon.end_byte()];
        let is_default = node.child_by_field_name("value").is_none();
        let choice = if is_default { None } else { choices.next() };
        let start = self.begin(StatementKind::Case { choice }, node);
        let statements = String::from_iter(children.map(|child| self.statement(child)));
        Some(format!("{label} {start}; {statements}"))
    }

    /// The probes become extra declarators, because a `for` has no room for more statements.
    fn declaration(&mut self, node: Node<'_>) -> String {
        let mut cursor = node.walk();
        let is_static = node.children(&mut cursor).any(|child| {
            child.kind() == "storage_class_specifier" && self.text(child) != "register"
        });
        let mut start = Some(self.begin(StatementKind::Plain, node));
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
            // Only the first declarator records the start of the statement.
            let before = match start.take() {
                Some(start) => snippets::declarator(child.start_byte(), &start) + ",",
                None => String::new(),
            };
            let declarator = this.splice_field(child, "value");
            let record = this.variable(name, child.kind() == "init_declarator");
            let after = snippets::declarator(child.end_byte(), &record);
            Some(format!("{before} {declarator}, {after}"))
        })
    }

    /// The C that records a new variable.
    fn variable(&mut self, name: &str, is_set: bool) -> String {
        let role = if is_set { ProbeRole::Write } else { ProbeRole::Declare };
        snippets::object(self.probe(role, name), name, is_set, "0")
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
