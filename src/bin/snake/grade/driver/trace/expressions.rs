//! Adding probes to expressions. A place is an expression that has an address, such as `row[2]`.

use tree_sitter::Node;

use super::outline::{Form, ProbeRole};
use super::probes::{Rewriter, on_one_line};
use super::snippets;

/// What the code around an expression wants of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Value,
    Address,
    Nothing,
}

impl Rewriter<'_> {
    pub fn expression(&mut self, node: Node<'_>, wanted: Wanted) -> String {
        let rewritten = match node.kind() {
            "parenthesized_expression" => Some(self.operands(node, wanted)),
            _ if self.is_place(node) => {
                let role =
                    if wanted == Wanted::Address { ProbeRole::Address } else { ProbeRole::Read };
                Some(format!("(*{})", self.pointer(node, role)))
            }
            "assignment_expression" | "update_expression" => self.write(node),
            "call_expression" => self.call(node, wanted),
            "sizeof_expression" => self.size(node),
            "pointer_expression"
            | "comma_expression"
            | "conditional_expression"
            | "cast_expression"
            | "binary_expression"
            | "unary_expression"
            | "field_expression"
            | "argument_list"
            | "initializer_list"
            | "initializer_pair"
            | "compound_literal_expression" => Some(self.operands(node, wanted)),
            _ => None,
        };
        rewritten.unwrap_or_else(|| self.text(node).to_owned())
    }

    /// An expression that needs no probe of its own, with probes in its operands.
    fn operands(&mut self, node: Node<'_>, wanted: Wanted) -> String {
        self.splice(node, |this, child, field| {
            let wanted_of_child = match (node.kind(), field) {
                // This is `&x`, because `*x` is a place.
                ("pointer_expression", _) => Wanted::Address,
                ("comma_expression", "left") => Wanted::Nothing,
                ("conditional_expression", "condition") => Wanted::Value,
                ("parenthesized_expression" | "comma_expression" | "conditional_expression", _) => {
                    wanted
                }
                // In `(void)f()` the value of `f()` is not wanted, and there may be none.
                ("cast_expression", _) => wanted,
                _ => Wanted::Value,
            };
            Some(this.expression(child, wanted_of_child))
        })
    }

    /// The text of `node`, with probes only in the expression that is its field `name`.
    pub fn splice_field(&mut self, node: Node<'_>, name: &str) -> String {
        self.splice(node, |this, child, field| {
            if field == name { Some(this.expression(child, Wanted::Value)) } else { None }
        })
    }

    /// Adds a probe for the expression `node`, and returns the probe's index.
    fn watch(&mut self, role: ProbeRole, node: Node<'_>) -> usize {
        let part = |field| node.child_by_field_name(field).map_or("", |part| self.text(part));
        let form = match node.kind() {
            "identifier" => Form::Variable,
            "subscript_expression" => Form::Item { array: on_one_line(part("argument")) },
            "field_expression" => Form::Field { name: part("field").to_owned() },
            "call_expression" => Form::Call { name: part("function").to_owned() },
            _ => Form::Other,
        };
        let is_followed = node.parent().is_some_and(|parent| {
            matches!(parent.kind(), "subscript_expression" | "pointer_expression")
        });
        let index = self.probe(role, self.text(node));
        let probe = &mut self.outline.probes[index];
        (probe.span, probe.form, probe.is_followed) = (node.byte_range(), form, is_followed);
        index
    }

    fn is_place(&self, node: Node<'_>) -> bool {
        match (node.kind(), operator(node)) {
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
        let probe = self.watch(role, node);
        // `(a)` and `a.b` do not read `a`, but `*a`, `a->b` and `a[i]` do.
        let is_within_operand = node.kind() == "parenthesized_expression" || operator(node) == ".";
        let wanted = if is_within_operand { Wanted::Address } else { Wanted::Value };
        let place = self.splice(node, |this, child, field| {
            let operand = this.expression(child, wanted);
            if field == "index" {
                return Some(format!("{} = ({operand})", snippets::index(probe)));
            }
            Some(operand)
        });
        snippets::pointer(probe, &place, role == ProbeRole::Read)
    }

    /// An assignment, an increment or a decrement.
    fn write(&mut self, node: Node<'_>) -> Option<String> {
        let place = node.named_child(0).filter(|&place| self.is_place(place))?;
        let operator = operator(node);
        // Each operator but `=` reads the old value.
        let role = if operator == "=" { ProbeRole::Address } else { ProbeRole::Read };
        let pointer = self.pointer(place, role);
        let before = &self.source[node.start_byte()..place.start_byte()];
        let after = match node.child_by_field_name("right") {
            Some(right) => format!("{operator} {}", self.expression(right, Wanted::Value)),
            None => self.source[place.end_byte()..node.end_byte()].to_owned(),
        };
        let probe = self.watch(ProbeRole::Write, place);
        Some(snippets::write(probe, &pointer, before, &after))
    }

    fn size(&mut self, node: Node<'_>) -> Option<String> {
        // The parser does not know which names are types. So it may take `(T)` for an expression,
        // and the `(T) * n` of `sizeof(T) * n` for a cast.
        let operand = node.named_child(0)?;
        let (operand, factor) = match operand.kind() {
            "parenthesized_expression" => (operand.named_child(0)?, None),
            "cast_expression" => (operand.named_child(0)?, operand.child_by_field_name("value")),
            _ => (operand, None),
        };
        let operand = self.text(operand);
        let factor = factor.map_or("", |factor| self.text(factor));
        let probe = self.probe(ProbeRole::Size, &format!("sizeof({operand})"));
        Some(snippets::size(probe, operand) + factor)
    }

    fn call(&mut self, node: Node<'_>, wanted: Wanted) -> Option<String> {
        let name = node.named_child(0).map_or("", |function| self.text(function));
        if name.starts_with("__builtin") {
            return None;
        }
        if let Some(statement) = self.outline.statements.last_mut() {
            statement.calls.push(name.to_owned());
        }
        let call = self.splice_field(node, "arguments");
        if wanted == Wanted::Nothing {
            return Some(call);
        }
        let probe = self.watch(ProbeRole::Result, node);
        Some(snippets::value(probe, "__auto_type", &call))
    }
}

/// The operator of an expression, or "" if it has none.
fn operator(node: Node<'_>) -> &'static str {
    node.child_by_field_name("operator").map_or("", |operator| operator.kind())
}
