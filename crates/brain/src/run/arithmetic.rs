//! Operations on values. An absent operand, or a result that is not finite, gives an absent result.

use crate::Value::{self, Absent, Number, Point};
use crate::program::{Binary, Comparison, Unary};

pub(crate) fn unary(operator: Unary, value: Value) -> Value {
    match (operator, value) {
        (Unary::Not, value) => (!value.is_true()).into(),
        (Unary::Exists, value) => (value != Absent).into(),
        (Unary::X, Point([x, _])) => Number(x),
        (Unary::Y, Point([_, y])) => Number(y),
        (Unary::Negate, Number(number)) => Number(-number),
        (Unary::Negate, Point([x, y])) => Point([-x, -y]),
        (Unary::Abs, Number(number)) => Number(number.abs()),
        (Unary::Floor, Number(number)) => Number(number.floor()),
        (Unary::Sqrt, Number(number)) => Number(number.sqrt()).finite(),
        (Unary::Scatter, Number(draw)) => Point(in_unit_disc(draw.to_bits().into())),
        _ => Absent,
    }
}

#[inline(always)]
pub(crate) fn binary(operator: Binary, left: Value, right: Value) -> Value {
    match (operator, left, right) {
        (Binary::Distance, Point(a), Point(b)) => Number(distance(a, b)),
        (Binary::Add, Number(a), Number(b)) => Number(a + b),
        (Binary::Subtract, Number(a), Number(b)) => Number(a - b),
        (Binary::Multiply, Number(a), Number(b)) => Number(a * b),
        (Binary::Divide, Number(a), Number(b)) => Number(a / b),
        (Binary::Remainder, Number(a), Number(b)) => Number(a.rem_euclid(b)),
        (Binary::Min, Number(a), Number(b)) => Number(a.min(b)),
        (Binary::Max, Number(a), Number(b)) => Number(a.max(b)),
        (Binary::Point, Number(x), Number(y)) => Point([x, y]),
        (Binary::Add, Point(a), Point(b)) => Point([a[0] + b[0], a[1] + b[1]]),
        (Binary::Subtract, Point(a), Point(b)) => Point([a[0] - b[0], a[1] - b[1]]),
        (Binary::Multiply, Point(point), Number(by)) | (Binary::Multiply, Number(by), Point(point)) => {
            Point(point.map(|axis| axis * by))
        }
        (Binary::Divide, Point(point), Number(by)) => Point(point.map(|axis| axis / by)),
        _ => Absent,
    }
    .finite()
}

pub(super) fn toward(from: Value, to: Value, step: Value) -> Value {
    let (Point(from), Point(to), Number(step)) = (from, to, step) else { return Absent };
    let length = distance(from, to);
    let share = if length > 0.0 { step / length } else { 0.0 };
    let x = from[0] + (to[0] - from[0]) * share;
    let y = from[1] + (to[1] - from[1]) * share;
    Point([x, y]).finite()
}

#[inline]
pub(crate) fn compare(comparison: Comparison, left: Value, right: Value) -> bool {
    match (left, right) {
        (Number(left), Number(right)) => compare_numbers(comparison, left, right),
        _ => (left == right) == (comparison == Comparison::Equal),
    }
}

#[inline]
pub(super) fn compare_numbers(comparison: Comparison, left: f32, right: f32) -> bool {
    // One bit for each of less, equal and greater, so that there is no branch.
    let accepted = match comparison {
        Comparison::Less => 0b001,
        Comparison::LessOrEqual => 0b011,
        Comparison::Greater => 0b100,
        Comparison::GreaterOrEqual => 0b110,
        Comparison::Equal => 0b010,
        Comparison::NotEqual => 0b101,
    };
    // It is 0 for less, 1 for equal and 2 for greater.
    let outcome = u8::from(left >= right) + u8::from(left > right);
    (accepted >> outcome) & 1_u8 == 1
}

#[inline]
pub(super) fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    let x = a[0] - b[0];
    let y = a[1] - b[1];
    (x * x + y * y).sqrt()
}

/// The finalizer of SplitMix64: inputs that are close give outputs that are unrelated.
pub(super) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A number from 0 up to 1, hashed from these bits.
pub(super) fn unit(bits: u64) -> f32 {
    (mix(bits) >> 40) as f32 / (1 << 24) as f32
}

/// Draws points in a square until one lies in the disc. An angle would need a sine, whose last bit differs
/// between platforms.
fn in_unit_disc(bits: u64) -> [f32; 2] {
    for attempt in 0..32 {
        let coordinate = |axis: u64| unit(bits << 8 | attempt << 1 | axis) * 2.0 - 1.0;
        let point = [coordinate(0), coordinate(1)];
        if distance(point, [0.0; 2]) <= 1.0 {
            return point;
        }
    }
    [0.0; 2]
}
