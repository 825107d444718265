//! The operations that expressions are made of.

use smallvec::{SmallVec, smallvec};

use super::Program;
use crate::{ActionId, FieldId, Outcome, QueryId, SenseId, SettingId, StateId, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(pub u32);

/// One operation of an expression.
#[derive(Clone, Copy, Debug)]
// Its tag would otherwise be folded into that of `Places`, and have to be decoded for each operation.
#[repr(u8)]
pub(crate) enum Node {
    Constant(Value),
    Sense(SenseId),
    Variable(u16),
    CachedLet {
        slot: u8,
        value: NodeId,
    },
    Payload(u8),
    /// The thing under test in the list that is this many lists further out.
    Item(u8),
    In(StateId),
    Here,
    /// A number from 0 to 1. It depends only on the call's place in the brain (its site), on the think and,
    /// inside a list, on the thing under test.
    Random {
        site: u32,
        per_item: bool,
    },
    Field(NodeId, FieldId),
    Unary(Unary, NodeId),
    Binary(Binary, NodeId, NodeId),
    Compare(Comparison, NodeId, NodeId),
    And(NodeId, NodeId),
    Or(NodeId, NodeId),
    First(NodeId, NodeId),
    If(NodeId, NodeId, NodeId),
    Toward(NodeId, NodeId, NodeId),
    Fold(Fold, ListId),
    /// The item at a position in a list.
    At(ListId, NodeId),
    /// It is absent if any of its arguments is. They are at this position in [`Program::arguments`].
    Call(Callee, u32),
    Setting(SettingId),
    Refused(ActionId),
    TimeIn(StateId),
    /// The time since this variable was set.
    Age(u16),
    /// Whether a node with the name at this position in [`Program::asked_nodes`] stood so after the last think.
    Stood(u16, Outcome),
    /// The position of the option that wins this `best`, as a choice. It is absent if no option counts.
    Winner(u32),
    /// A function's argument, used inside lists that the caller knows nothing of. While it is worked out, the items of
    /// `hidden` lists are out of sight: those next outside the `kept` innermost ones.
    Outside {
        kept: u8,
        hidden: u8,
        value: NodeId,
    },
    /// Stands for an argument while a function or a behaviour is checked by itself. It is never worked out.
    Parameter,
    /// A list of places. Where one is wanted, a point is a list of one, and an absent value is an empty list.
    Places(Places),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Places {
    Sense(SenseId),
    /// `store` is its position in [`Program::stored_places`].
    Variable {
        variable: u16,
        store: u16,
    },
    Join(NodeId, NodeId),
    Ring {
        centre: NodeId,
        radius: NodeId,
        count: NodeId,
    },
    /// The places, or the positions of the things, that pass a list's filter.
    Of(ListId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Callee {
    Function(Function),
    Query(QueryId),
}

/// A function of numbers and points.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Function {
    Clamp,
    Ramp,
    Smooth,
    Power,
    Sine,
    Cosine,
    Length,
    Direction,
    Dot,
    Rotate,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Unary {
    Not,
    Exists,
    Position,
    X,
    Y,
    Negate,
    Abs,
    Floor,
    Sqrt,
    /// A point in the unit disc, from a random number.
    Scatter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Point,
    Distance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
}

/// A way to turn a list into one value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fold {
    Any,
    Count,
    Lowest(NodeId),
    Highest(NodeId),
    Sum(NodeId),
    Mean(NodeId),
}

impl Fold {
    /// What it works out for each item.
    #[inline]
    pub fn key(self) -> Option<NodeId> {
        match self {
            Self::Any | Self::Count => None,
            Self::Lowest(key) | Self::Highest(key) | Self::Sum(key) | Self::Mean(key) => Some(key),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ListId(pub u32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct List {
    pub source: Source,
    pub filter: Option<NodeId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Things(SenseId),
    Places(NodeId),
}

/// The nodes that a node is worked out from. They all come before it.
#[derive(Default)]
pub(crate) struct Operands {
    /// Those that are worked out at most once.
    pub once: SmallVec<[NodeId; 4]>,
    /// Those that are worked out for each item of a list.
    pub per_item: SmallVec<[NodeId; 2]>,
}

impl Operands {
    pub fn all(&self) -> impl Iterator<Item = NodeId> {
        self.once.iter().chain(&self.per_item).copied()
    }
}

impl Node {
    /// The list that it goes through.
    pub fn list(self) -> Option<ListId> {
        match self {
            Self::Fold(_, list) | Self::At(list, _) | Self::Places(Places::Of(list)) => Some(list),
            _ => None,
        }
    }
}

impl Program {
    #[inline]
    pub fn node(&self, node: NodeId) -> Node {
        self.nodes[node.0 as usize]
    }

    #[inline]
    pub fn list(&self, list: ListId) -> List {
        self.lists[list.0 as usize]
    }

    pub fn operands(&self, node: Node) -> Operands {
        let once = match node {
            Node::CachedLet { value: a, .. }
            | Node::Outside { value: a, .. }
            | Node::Field(a, _)
            | Node::Unary(_, a)
            | Node::At(_, a) => smallvec![a],
            Node::Binary(_, a, b)
            | Node::Compare(_, a, b)
            | Node::And(a, b)
            | Node::Or(a, b)
            | Node::First(a, b)
            | Node::Places(Places::Join(a, b)) => smallvec![a, b],
            Node::If(a, b, c) | Node::Toward(a, b, c) => smallvec![a, b, c],
            Node::Places(Places::Ring { centre, radius, count }) => smallvec![centre, radius, count],
            Node::Call(_, arguments) => self.arguments[arguments as usize][..].into(),
            Node::Winner(best) => self.bests[best as usize].operands().collect(),
            _ => SmallVec::new(),
        };
        let mut operands = Operands { once, ..Operands::default() };
        if let Some(list) = node.list() {
            let list = self.list(list);
            if let Source::Places(places) = list.source {
                operands.once.push(places);
            }
            operands.per_item.extend(list.filter);
        }
        if let Node::Fold(fold, _) = node {
            operands.per_item.extend(fold.key());
        }
        operands
    }
}
