//! Finds where expressions start, which tells a sign from a subtraction and a group from a call.

use std::collections::BTreeSet;

use crate::syntax::ast::{Action, ActionLine, Expr, File, Form, Meaning, NodeForm, Rule, TreeNode, Trigger};

/// The place of the first token of each expression, and of each of its parts.
pub(super) fn starts(file: &File) -> BTreeSet<usize> {
    let mut found = Starts::default();
    for declaration in &file.declarations {
        found.in_declaration(&declaration.meaning);
    }
    for state in &file.states {
        for line in [&state.on_enter, &state.on_think, &state.on_exit].into_iter().flatten() {
            found.in_actions(line);
        }
        for tree in &state.trees {
            found.in_node(&tree.root);
        }
    }
    for rule in &file.rules {
        found.in_rule(rule);
    }
    found.in_each(file.bests.iter().filter_map(|best| best.margin.as_ref()));
    found.0
}

#[derive(Default)]
struct Starts(BTreeSet<usize>);

impl Starts {
    fn in_declaration(&mut self, meaning: &Meaning) {
        match meaning {
            Meaning::Const(value) | Meaning::Let(value) | Meaning::Function { body: value, .. } => {
                self.in_expression(value);
            }
            Meaning::Query { cost: value, .. } | Meaning::Var { start: value, .. } => self.in_each(value),
            Meaning::Behaviour { body, .. } => {
                for node in body {
                    self.in_node(node);
                }
            }
            _ => {}
        }
    }

    fn in_rule(&mut self, rule: &Rule) {
        match &rule.trigger {
            Trigger::When { guard: first, lasting: second }
            | Trigger::Score { score: first, guard: second, .. } => {
                self.in_expression(first);
                self.in_each(second);
            }
            Trigger::After(duration) => self.in_expression(duration),
            Trigger::On { guard, .. } => self.in_each(guard),
            Trigger::Otherwise => {}
        }
        if let Some(line) = &rule.actions {
            self.in_actions(line);
        }
    }

    fn in_node(&mut self, node: &TreeNode) {
        self.in_each(node.form.guard());
        match &node.form {
            NodeForm::Repeat(value)
            | NodeForm::Retry(value)
            | NodeForm::Timeout(value)
            | NodeForm::Cooldown(value)
            | NodeForm::Wait(value) => self.in_expression(value),
            NodeForm::Run(arguments) => self.in_each(arguments),
            NodeForm::Do(line) | NodeForm::DoUntil(line, _) | NodeForm::Keep(line) => self.in_actions(line),
            _ => {}
        }
        for child in &node.children {
            self.in_node(child);
        }
    }

    fn in_actions(&mut self, line: &ActionLine) {
        for action in &line.actions {
            match action {
                Action::Set(_, value) => self.in_expression(value),
                Action::Tell(_, arguments) | Action::Game(_, arguments) => self.in_each(arguments),
            }
        }
        self.in_each(&line.condition);
    }

    fn in_expression(&mut self, expr: &Expr) {
        self.0.insert(expr.span.start);
        match &*expr.form {
            Form::Not(inner) | Form::Negate(inner) | Form::Field(inner, _) | Form::Alias(inner, _) => {
                self.in_expression(inner);
            }
            Form::Infix(_, left, right) => self.in_each([left, right]),
            Form::If(condition, then, otherwise) => {
                self.in_each([condition, then].into_iter().chain(otherwise));
            }
            Form::Call(_, parts) | Form::Places(parts) => self.in_each(parts),
            _ => {}
        }
    }

    fn in_each<'a>(&mut self, expressions: impl IntoIterator<Item = &'a Expr<'a>>) {
        for expr in expressions {
            self.in_expression(expr);
        }
    }
}
