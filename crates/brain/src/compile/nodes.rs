//! Builds expression nodes, folding constants and keeping count of the work that they will cost.

use std::rc::Rc;

use super::{Compiled, Compiler, Reported};
use crate::program::{List, Node, NodeId, Span};
use crate::run::{Word, arithmetic};
use crate::{Problem, Type, Value, limits, syntax};

/// The length of a list, for the count of work.
const NOMINAL_LIST: u64 = 10;

#[derive(Clone, Copy)]
pub(super) struct Size {
    depth: usize,
    work: u64,
    /// Whether it reads variables or active states, which can change within a think.
    pub volatile: bool,
}

/// A compiled expression.
#[derive(Clone)]
pub(super) enum Operand {
    Value(NodeId, Type),
    /// `none`, which fits any type.
    None,
    List(List, Option<Rc<str>>),
}

impl Compiler<'_, '_> {
    pub(super) fn node(&mut self, node: Node) -> NodeId {
        let node = self.fold_constants(node).map_or(node, Node::Constant);
        let volatile = matches!(node, Node::Variable(_) | Node::In(_));
        let repeats = if matches!(node, Node::Fold(..)) { NOMINAL_LIST } else { 1 };
        let mut size = Size { depth: 1, work: repeats, volatile };
        for operand in self.program.operands(node).into_iter().flatten() {
            let inner = self.size(operand);
            size.depth = size.depth.max(inner.depth + 1);
            size.work = size.work.saturating_add(inner.work.saturating_mul(repeats));
            size.volatile |= inner.volatile;
        }
        self.sizes.push(size);
        self.program.nodes.push(node);
        let constant = match node {
            Node::Constant(value) => value.into(),
            _ => Word::ABSENT,
        };
        self.program.constants.push(constant);
        NodeId(self.sizes.len() as u32 - 1)
    }

    pub(super) fn constant(&mut self, value: impl Into<Value>) -> NodeId {
        self.node(Node::Constant(value.into()))
    }

    pub(super) fn size(&self, node: NodeId) -> Size {
        self.sizes[node.0 as usize]
    }

    pub(super) fn constant_of(&self, node: NodeId) -> Option<Value> {
        if let Node::Constant(value) = self.program.nodes[node.0 as usize] { Some(value) } else { None }
    }

    /// Whether an expression is small enough to work out for the inspector, on top of all the others.
    pub(super) fn can_show(&mut self, node: NodeId) -> bool {
        let size = self.size(node);
        let fits = size.depth <= limits::EXPRESSION_DEPTH && size.work <= limits::WORK - self.shown_work;
        if fits {
            self.shown_work += size.work;
        }
        fits
    }

    /// Counts an expression that the brain will evaluate against the limits.
    pub(super) fn charge(&mut self, node: NodeId, span: &Span) -> Compiled<NodeId> {
        let size = self.size(node);
        if size.depth > limits::EXPRESSION_DEPTH {
            return Err(self.report(syntax::too_deep(span)));
        }
        let was_over = self.work > limits::WORK;
        self.work = self.work.saturating_add(size.work);
        if was_over {
            return Err(Reported);
        }
        if self.work > limits::WORK {
            let message = format!("by this point, one think could take over {} operations", limits::WORK);
            return Err(self.report(Problem::new(span, message).help("nest fewer lists inside lists")));
        }
        Ok(node)
    }

    fn fold_constants(&self, node: Node) -> Option<Value> {
        let value = |node| self.constant_of(node).filter(|value| value.thing().is_none());
        match node {
            Node::Unary(operator, inner) => Some(arithmetic::unary(operator, value(inner)?)),
            Node::Binary(operator, left, right) => {
                Some(arithmetic::binary(operator, value(left)?, value(right)?))
            }
            _ => None,
        }
    }
}
