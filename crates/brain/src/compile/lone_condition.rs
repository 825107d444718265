//! Compiles a condition that stands by itself.

use std::collections::BTreeSet;

use super::Compiler;
use crate::program::{Node, NodeId, Program, Span};
use crate::syntax::ast::{Expr, File, Form, Infix};
use crate::{Problem, Type, Vocabulary};

pub(crate) struct LoneCondition {
    pub program: Program,
    pub root: NodeId,
    /// The parts whose values are worth showing, in the order written.
    pub terms: Vec<(Span, NodeId, Type)>,
}

pub(crate) fn lone_condition<'a>(
    file: &'a File<'a>,
    condition: &Expr<'a>,
    game: &Vocabulary,
    points: &[(&str, [f32; 2])],
    problems: &mut Vec<Problem>,
) -> Option<LoneCondition> {
    let mut compiler = Compiler::new(file, game.clone(), problems);
    compiler.declare_states(file);
    compiler.declare();
    for &(name, point) in points {
        compiler.bind(name, Node::Constant(point.into()), Type::Point);
    }
    let root = compiler.typed_and_charged(condition, Type::Bool).ok()?;
    if compiler.random_sites > 0 {
        compiler.report(Problem::new(&condition.span, "this condition may not draw random numbers"));
    }
    let mut terms = Vec::new();
    compiler.find_terms(condition, &mut terms);
    let mut seen = BTreeSet::new();
    terms.retain(|(span, ..)| seen.insert(&file.text[span.clone()]));
    Some(LoneCondition { program: compiler.program, root, terms })
}

impl Compiler<'_, '_> {
    fn find_terms(&self, expr: &Expr, terms: &mut Vec<(Span, NodeId, Type)>) {
        match &*expr.form {
            Form::Not(inner) => self.find_terms(inner, terms),
            Form::Infix(Infix::And | Infix::Or | Infix::Compare(_), left, right) => {
                self.find_terms(left, terms);
                self.find_terms(right, terms);
            }
            _ => {
                if let Some((node, ty)) = self.compiled_as(expr)
                    && self.constant_of(node).is_none()
                {
                    terms.push((expr.span.clone(), node, ty));
                }
            }
        }
    }
}
