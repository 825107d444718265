//! The least and the most that each number can be.
//!
//! Rounding never changes the order of two results. So the bounds are worked out as a think would, and need no slack.

use crate::Type;
use crate::Value::{self, Number, Point};
use crate::program::{Binary, Callee, Fold, Function, Node, NodeId, Program, Unary};

/// The places that an agent senses are taken to lie within this of the origin, where no distance overflows.
const NEAR: f32 = 1e15;
/// A count is kept in a number, which grows no further than this by adding 1.
const MOST_COUNTED: f32 = 16_777_216.0;

/// Bounds on a number, or on both coordinates of a point. They say nothing of a value that is absent.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub low: f32,
    pub high: f32,
    /// Whether it is an operation that has a result whenever its operands are present.
    pub is_total: bool,
}

impl Bounds {
    const UNKNOWN: Self = Self { low: f32::MIN, high: f32::MAX, is_total: false };
    const NOT_NEGATIVE: Self = Self { low: 0.0, ..Self::UNKNOWN };

    /// A result that overflows is absent.
    fn between(low: f32, high: f32) -> Self {
        Self {
            low: low.clamp(f32::MIN, f32::MAX),
            high: high.clamp(f32::MIN, f32::MAX),
            is_total: low.is_finite() && high.is_finite(),
        }
    }

    fn total_if(self, is_total: bool) -> Self {
        Self { is_total: self.is_total && is_total, ..self }
    }

    fn hull(self, other: Self) -> Self {
        Self::between(self.low.min(other.low), self.high.max(other.high))
    }

    fn magnitude(self) -> f32 {
        self.low.abs().max(self.high.abs())
    }

    fn includes_zero(self) -> bool {
        self.low <= 0.0 && 0.0 <= self.high
    }

    /// For an operation whose extremes lie at the extremes of its operands.
    fn corners(self, other: Self, operation: fn(f32, f32) -> f32) -> Self {
        let results = [
            operation(self.low, other.low),
            operation(self.low, other.high),
            operation(self.high, other.low),
            operation(self.high, other.high),
        ];
        let low = results.into_iter().fold(f32::INFINITY, f32::min);
        let high = results.into_iter().fold(f32::NEG_INFINITY, f32::max);
        Self::between(low, high)
    }
}

/// The bounds of each node, in the order of the nodes.
pub(super) fn gather(program: &Program) -> Vec<Bounds> {
    let mut all = Vec::new();
    for &node in &program.nodes {
        all.push(of_node(program, node, &all));
    }
    all
}

fn of_node(program: &Program, node: Node, earlier: &[Bounds]) -> Bounds {
    let of = |operand: NodeId| earlier[operand.0 as usize];
    let is_none = |operand| matches!(program.node(operand), Node::Constant(Value::Absent));
    let sensed_place = Bounds::between(-NEAR, NEAR);
    let bounds = match node {
        Node::Unary(Unary::Position, _) => return sensed_place,
        Node::Unary(operator, inner) => return unary(operator, of(inner)),
        Node::Binary(operator, left, right) => return binary(operator, of(left), of(right)),
        Node::Call(Callee::Function(function), arguments) => {
            let arguments = program.arguments[arguments as usize].iter().map(|&argument| of(argument));
            return call(function, &arguments.collect::<Vec<_>>());
        }
        Node::Toward(from, to, step) if [from, to, step].iter().all(|&part| of(part).magnitude() <= NEAR) => {
            return Bounds::between(-10.0 * NEAR, 10.0 * NEAR);
        }
        Node::Constant(Number(number)) => Bounds::between(number, number),
        Node::Constant(Point([x, y])) => Bounds::between(x.min(y), x.max(y)),
        Node::Here => sensed_place,
        Node::Sense(sense) if program.vocabulary.senses()[sense.index()].ty == Type::Point => sensed_place,
        Node::CachedLet { value, .. } | Node::Outside { value, .. } => of(value),
        Node::Random { .. } => Bounds::between(0.0, 1_f32.next_down()),
        Node::If(_, then, otherwise) if is_none(otherwise) => of(then),
        Node::If(_, one, other) | Node::First(one, other) => of(one).hull(of(other)),
        Node::Fold(Fold::Count, _) => Bounds::between(0.0, MOST_COUNTED),
        Node::Fold(Fold::Mean(key), _) => of(key),
        Node::Fold(Fold::Sum(key), _) if of(key).low >= 0.0 => Bounds::NOT_NEGATIVE,
        Node::TimeIn(_) | Node::Age(_) => Bounds::NOT_NEGATIVE,
        _ => Bounds::UNKNOWN,
    };
    bounds.total_if(false)
}

fn unary(operator: Unary, inner: Bounds) -> Bounds {
    let Bounds { low, high, .. } = inner;
    match operator {
        Unary::X | Unary::Y => Bounds::between(low, high),
        Unary::Negate => Bounds::between(-high, -low),
        Unary::Abs => Bounds::between(low.max(-high).max(0.0), inner.magnitude()),
        Unary::Floor => Bounds::between(low.floor(), high.floor()),
        Unary::Sqrt => Bounds::between(low.max(0.0).sqrt(), high.max(0.0).sqrt()).total_if(low >= 0.0),
        Unary::Scatter => Bounds::between(-1.0, 1.0),
        Unary::Not | Unary::Exists | Unary::Position => Bounds::UNKNOWN,
    }
}

fn binary(operator: Binary, left: Bounds, right: Bounds) -> Bounds {
    match operator {
        Binary::Add => left.corners(right, |one, other| one + other),
        Binary::Subtract => left.corners(right, |one, other| one - other),
        Binary::Multiply => left.corners(right, |one, other| one * other),
        Binary::Divide if !right.includes_zero() => left.corners(right, |one, other| one / other),
        Binary::Divide if left.low >= 0.0 && right.low >= 0.0 => Bounds::NOT_NEGATIVE,
        Binary::Divide => Bounds::UNKNOWN,
        Binary::Remainder => Bounds::between(0.0, right.magnitude()).total_if(!right.includes_zero()),
        Binary::Min => left.corners(right, f32::min),
        Binary::Max => left.corners(right, f32::max),
        Binary::Point => left.hull(right),
        Binary::Distance if left.hull(right).magnitude() <= 100.0 * NEAR => {
            Bounds::between(0.0, 300.0 * NEAR)
        }
        Binary::Distance => Bounds::NOT_NEGATIVE,
    }
}

fn call(function: Function, arguments: &[Bounds]) -> Bounds {
    match (function, arguments) {
        (Function::Clamp, &[number, low, high]) => number.corners(low, f32::max).corners(high, f32::min),
        (Function::Ramp | Function::Smooth, _) => Bounds::between(0.0, 1.0),
        (Function::Power, &[base, exponent])
            if base.low >= 0.0 && base.high <= 1.0 && exponent.low >= 0.0 =>
        {
            Bounds::between(0.0, 1.0)
        }
        (Function::Power, &[base, _]) if base.low >= 0.0 => Bounds::NOT_NEGATIVE,
        (Function::Sine | Function::Cosine, _) => Bounds::between(-1.0, 1.0),
        (Function::Length, _) => Bounds::NOT_NEGATIVE,
        _ => Bounds::UNKNOWN,
    }
}
