//! Functions of numbers and points. They give the same bits on every platform, which the standard library's do not.

use crate::Value::{self, Absent, Number, Point};
use crate::program::Function;

/// An absent argument, or a result that is not finite, gives an absent result.
pub(crate) fn apply(function: Function, arguments: &[Value]) -> Value {
    match (function, arguments) {
        (Function::Clamp, &[Number(number), Number(low), Number(high)]) => Number(number.max(low).min(high)),
        (Function::Ramp, &[Number(number), Number(from), Number(to)]) => Number(ramp(number, from, to)),
        (Function::Smooth, &[Number(number), Number(from), Number(to)]) => {
            let share = ramp(number, from, to);
            Number((share * share * (3.0 - 2.0 * share)).min(1.0))
        }
        (Function::Power, &[Number(base), Number(exponent)]) => Number(libm::powf(base, exponent)),
        (Function::Sine, &[Number(degrees)]) => Number(heading(degrees.into())[1]),
        (Function::Cosine, &[Number(degrees)]) => Number(heading(degrees.into())[0]),
        (Function::Length, &[Point(point)]) => Number(length(point)),
        (Function::Direction, &[Point(from), Point(to)]) => {
            let way = [to[0] - from[0], to[1] - from[1]];
            let distance = length(way);
            Point([way[0] / distance, way[1] / distance])
        }
        (Function::Dot, &[Point(a), Point(b)]) => Number(a[0] * b[0] + a[1] * b[1]),
        (Function::Rotate, &[Point([x, y]), Number(degrees)]) => {
            let [cosine, sine] = heading(degrees.into());
            Point([x * cosine - y * sine, x * sine + y * cosine])
        }
        _ => Absent,
    }
    .finite()
}

/// If both ends are the same, it is a step up at that number.
fn ramp(number: f32, from: f32, to: f32) -> f32 {
    if from == to {
        return f32::from(number >= to);
    }
    // The differences of two large numbers could overflow in fewer bits.
    let share = (f64::from(number) - f64::from(from)) / (f64::from(to) - f64::from(from));
    // Adding zero turns -0 into 0.
    share.clamp(0.0, 1.0) as f32 + 0.0
}

fn length([x, y]: [f32; 2]) -> f32 {
    let x = f64::from(x);
    let y = f64::from(y);
    (x * x + y * y).sqrt() as f32
}

/// The cosine and the sine of an angle. They are exact at right angles, so that `cos(90) == 0`.
pub(super) fn heading(degrees: f64) -> [f32; 2] {
    let degrees = degrees.rem_euclid(360.0);
    let quarter_turns = (degrees / 90.0).floor();
    let (sine, cosine) = libm::sincos((degrees - 90.0 * quarter_turns).to_radians());
    let turned = match quarter_turns as u8 {
        1 => [-sine, cosine],
        2 => [-cosine, -sine],
        3 => [sine, -cosine],
        _ => [cosine, sine],
    };
    [turned[0] as f32 + 0.0, turned[1] as f32 + 0.0]
}
