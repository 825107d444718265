//! Builds expression nodes, folding constants and keeping count of the work that they will cost.

use std::rc::Rc;
use std::sync::OnceLock;

use super::{Compiled, Compiler, Reported};
use crate::program::{Callee, List, Node, NodeId, Places, Source, Span};
use crate::run::{arithmetic, maths};
use crate::{Problem, Type, Value, limits, syntax};

/// The length of a list, for the count of work.
const NOMINAL_LIST: u64 = 10;
/// The most that a question adds to that count. It counts a `let` at each use, although a think works it out once.
const DEAREST_QUESTION: u32 = 100;

#[derive(Clone, Copy)]
pub(super) struct Size {
    depth: usize,
    work: u64,
    /// Whether it reads variables or active states, which can change within a think.
    pub volatile: bool,
    /// Whether it reads a value of the message that is being heard.
    pub reads_payload: bool,
    length: Length,
}

/// How many places an expression gives where a list of them is wanted.
#[derive(Clone, Copy)]
struct Length {
    most: usize,
    /// What it is taken to be for the count of work.
    nominal: u64,
}

impl Length {
    fn exactly(places: usize) -> Self {
        Self { most: places, nominal: places as u64 }
    }

    fn up_to(most: usize) -> Self {
        Self { most, nominal: NOMINAL_LIST }
    }
}

impl Size {
    pub fn most_places(self) -> usize {
        self.length.most
    }
}

/// A compiled expression.
#[derive(Clone)]
pub(super) enum Operand {
    Value(NodeId, Type),
    /// `none`, which fits any type.
    None,
    List(List, Option<Rc<str>>),
}

impl Operand {
    pub fn of(node: NodeId, ty: Type) -> Self {
        if ty == Type::Places {
            return Self::List(List { source: Source::Places(node), filter: None }, None);
        }
        Self::Value(node, ty)
    }

    /// `none` has no type.
    pub fn ty(&self) -> Option<Type> {
        match self {
            Self::Value(_, ty) => Some(*ty),
            Self::List(List { source: Source::Things(_), .. }, _) => Some(Type::Things),
            Self::List(List { source: Source::Places(_), .. }, _) => Some(Type::Places),
            Self::None => None,
        }
    }

    pub fn is_places(&self) -> bool {
        self.ty() == Some(Type::Places)
    }
}

impl Compiler<'_, '_> {
    pub(super) fn node(&mut self, node: Node) -> NodeId {
        let node = self.fold_constants(node).map_or(node, Node::Constant);
        self.sizes.push(self.measure(node));
        self.program.nodes.push(node);
        self.program.routines.push(OnceLock::new());
        NodeId(self.sizes.len() as u32 - 1)
    }

    fn measure(&self, node: Node) -> Size {
        let repeats =
            node.list().map_or(1, |list| self.length_of_list(self.program.list(list)).nominal.max(1));
        let length = self.length(node);
        let own_work = match node {
            Node::Call(Callee::Query(query), _) => {
                self.program.vocabulary.queries()[query.index()].cost.min(DEAREST_QUESTION).into()
            }
            Node::Places(_) => length.nominal.max(repeats),
            _ => repeats,
        };
        let volatile = matches!(
            node,
            Node::Variable(_)
                | Node::In(_)
                | Node::TimeIn(_)
                | Node::Age(_)
                | Node::Places(Places::Variable { .. })
        );
        let reads_payload = matches!(node, Node::Payload(_));
        let mut size = Size { depth: 1, work: own_work, volatile, reads_payload, length };
        let operands = self.program.operands(node);
        for operand in operands.all() {
            let inner = self.size(operand);
            size.depth = size.depth.max(inner.depth + 1);
            size.volatile |= inner.volatile;
            size.reads_payload |= inner.reads_payload;
        }
        for operand in operands.once {
            size.work = size.work.saturating_add(self.size(operand).work);
        }
        for operand in operands.per_item {
            size.work = size.work.saturating_add(self.size(operand).work.saturating_mul(repeats));
        }
        size
    }

    fn length(&self, node: Node) -> Length {
        match node {
            Node::Constant(Value::Absent) => Length::exactly(0),
            Node::Places(Places::Sense(_)) => Length::up_to(limits::LISTED_PLACES),
            Node::Places(Places::Variable { .. }) => Length::up_to(limits::STORED_PLACES),
            Node::Places(Places::Of(list)) => self.length_of_list(self.program.list(list)),
            Node::Places(Places::Ring { count, .. }) => match self.constant_of(count).and_then(Value::number)
            {
                Some(count) => Length::exactly((count as usize).min(limits::LISTED_PLACES)),
                None => Length::up_to(limits::LISTED_PLACES),
            },
            Node::Places(Places::Join(one, other)) => {
                let one = self.size(one).length;
                let other = self.size(other).length;
                Length { most: one.most + other.most, nominal: one.nominal + other.nominal }
            }
            Node::If(_, then, other) => {
                let then = self.size(then).length;
                let other = self.size(other).length;
                Length { most: then.most.max(other.most), nominal: then.nominal.max(other.nominal) }
            }
            Node::Outside { value, .. } => self.size(value).length,
            _ => Length::exactly(1),
        }
    }

    fn length_of_list(&self, list: List) -> Length {
        match list.source {
            Source::Things(_) => Length::up_to(limits::LISTED_PLACES),
            Source::Places(places) => self.size(places).length,
        }
    }

    /// Gives a value a slot in the cache, so that it is worked out once a think. A constant needs none, and
    /// there are only 64.
    pub(super) fn cached(&mut self, operand: Operand) -> Operand {
        let Operand::Value(value, ty) = operand else { return operand };
        let slot = self.program.cached_lets;
        if slot == u64::BITS as usize || self.constant_of(value).is_some() {
            return operand;
        }
        self.program.cached_lets += 1;
        if self.size(value).volatile {
            self.program.volatile_lets |= 1 << slot;
        }
        Operand::Value(self.node(Node::CachedLet { slot: slot as u8, value }), ty)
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
            Node::Call(Callee::Function(function), arguments) => {
                let arguments = self.program.arguments[arguments as usize].iter();
                let values: Option<Vec<_>> = arguments.map(|&argument| value(argument)).collect();
                Some(maths::apply(function, &values?))
            }
            _ => None,
        }
    }
}
