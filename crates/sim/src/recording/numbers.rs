//! Splits a view into an outline and its numbers. From tick to tick the outline seldom changes and the numbers change
//! little, which is what makes a recording small.

use rmpv::Value;

/// Fractions are kept to this many parts of one.
const PRECISION: f64 = 100.0;

/// Leaves zeros in the place of numbers, and a length in the place of bytes.
pub(super) fn extract(view: &mut Value, numbers: &mut Vec<i64>) {
    match view {
        Value::Array(items) => items.iter_mut().for_each(|item| extract(item, numbers)),
        Value::Map(fields) => fields.iter_mut().for_each(|(_, value)| extract(value, numbers)),
        Value::Integer(whole) => {
            numbers.push(std::mem::replace(whole, 0.into()).as_i64().unwrap_or(i64::MAX));
        }
        Value::F32(_) | Value::F64(_) => {
            let fraction = std::mem::replace(view, Value::F32(0.0)).as_f64().unwrap_or(0.0);
            numbers.push((fraction * PRECISION).round() as i64);
        }
        Value::Binary(bytes) => {
            numbers.extend(bytes.iter().map(|&byte| i64::from(byte)));
            *bytes = (bytes.len() as u32).to_le_bytes().into();
        }
        _ => {}
    }
}

/// The reverse. It gives `None` if the numbers run out.
pub(super) fn insert(outline: &mut Value, numbers: &mut impl Iterator<Item = i64>) -> Option<()> {
    match outline {
        Value::Array(items) => items.iter_mut().try_for_each(|item| insert(item, numbers))?,
        Value::Map(fields) => fields.iter_mut().try_for_each(|(_, value)| insert(value, numbers))?,
        Value::Integer(whole) => *whole = numbers.next()?.into(),
        Value::F32(_) => *outline = Value::F64(numbers.next()? as f64 / PRECISION),
        Value::Binary(bytes) => {
            let length = u32::from_le_bytes(bytes[..].try_into().ok()?);
            *bytes = (0..length).map(|_| numbers.next().map(|byte| byte as u8)).collect::<Option<_>>()?;
        }
        _ => {}
    }
    Some(())
}

/// Each number with the earlier one in its place, or with 0 where there was none.
pub(super) fn combine(numbers: &[i64], earlier: &[i64], operation: fn(i64, i64) -> i64) -> Vec<i64> {
    let earlier = earlier.iter().copied().chain(std::iter::repeat(0));
    numbers.iter().zip(earlier).map(|(&number, earlier)| operation(number, earlier)).collect()
}
