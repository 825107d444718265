//! Splits a view into an outline and its numbers. From tick to tick the outline seldom changes and the numbers change
//! little, which is what makes a recording small.

use rmpv::Value;

/// Moves the numbers out of a view. It leaves zeros in the place of numbers, and a length in the place of bytes.
/// Fractions are kept to `precision` parts of one.
pub(super) fn extract(view: &mut Value, precision: f64, numbers: &mut Vec<i64>) {
    match view {
        Value::Array(items) => {
            for item in items {
                extract(item, precision, numbers);
            }
        }
        Value::Map(fields) => {
            for (_, value) in fields {
                extract(value, precision, numbers);
            }
        }
        Value::Integer(whole) => {
            numbers.push(whole.as_i64().unwrap_or(i64::MAX));
            *whole = 0.into();
        }
        Value::F32(_) | Value::F64(_) => {
            let fraction = view.as_f64().unwrap_or(0.0);
            numbers.push((fraction * precision).round() as i64);
            *view = Value::F32(0.0);
        }
        Value::Binary(bytes) => {
            numbers.extend(bytes.iter().map(|&byte| i64::from(byte)));
            *bytes = (bytes.len() as u32).to_le_bytes().into();
        }
        _ => {}
    }
}

/// Puts the numbers back into an outline. It gives `None` if the numbers run out.
pub(super) fn insert(
    outline: &mut Value,
    precision: f64,
    numbers: &mut impl Iterator<Item = i64>,
) -> Option<()> {
    match outline {
        Value::Array(items) => {
            for item in items {
                insert(item, precision, numbers)?;
            }
        }
        Value::Map(fields) => {
            for (_, value) in fields {
                insert(value, precision, numbers)?;
            }
        }
        Value::Integer(whole) => *whole = numbers.next()?.into(),
        Value::F32(_) => *outline = Value::F64(numbers.next()? as f64 / precision),
        Value::Binary(bytes) => {
            let length = u32::from_le_bytes(bytes[..].try_into().ok()?);
            *bytes = (0..length).map(|_| numbers.next().map(|byte| byte as u8)).collect::<Option<_>>()?;
        }
        _ => {}
    }
    Some(())
}

/// Combines each number with the earlier one in its place, or with 0 where there was none.
pub(super) fn combine(numbers: &[i64], earlier: &[i64], operation: fn(i64, i64) -> i64) -> Vec<i64> {
    let earlier = earlier.iter().copied().chain(std::iter::repeat(0));
    numbers.iter().zip(earlier).map(|(&number, earlier)| operation(number, earlier)).collect()
}
