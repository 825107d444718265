//! A game's events and outcomes as JSON values.
//!
//! `serde_json::to_value` alone would widen an `f32` of 0.1 to 0.10000000149011612. So the data is first taken into a
//! tree that keeps the type of each number, where every fraction becomes the decimal that it is written as.

use serde::Serialize;
use serde_content::{Data, Number, Serializer, Value as Content};
use serde_json::{Map, Value};

/// The fields of a struct or a map. Anything else has none.
pub(super) fn fields_of(data: &impl Serialize) -> Map<String, Value> {
    to_fields(Serializer::new().human_readable().serialize(data).expect("a game's data is plain"))
}

fn to_fields(mut content: Content) -> Map<String, Value> {
    make_decimal(&mut content);
    match serde_json::to_value(content).expect("a game's data is plain") {
        Value::Object(fields) => fields,
        _ => Map::new(),
    }
}

fn make_decimal(content: &mut Content) {
    match content {
        Content::Number(number) => make_number_decimal(number),
        Content::Option(Some(inner)) => make_decimal(inner),
        Content::Struct(inner) => make_fields_decimal(&mut inner.data),
        Content::Enum(inner) => make_fields_decimal(&mut inner.data),
        Content::Seq(items) | Content::Tuple(items) => {
            for item in items {
                make_decimal(item);
            }
        }
        Content::Map(entries) => {
            for (_, value) in entries {
                make_decimal(value);
            }
        }
        _ => {}
    }
}

fn make_fields_decimal(data: &mut Data) {
    match data {
        Data::Unit => {}
        Data::NewType { value } => make_decimal(value),
        Data::Tuple { values } => {
            for value in values {
                make_decimal(value);
            }
        }
        Data::Struct { fields } => {
            for (_, value) in fields {
                make_decimal(value);
            }
        }
    }
}

fn make_number_decimal(number: &mut Number) {
    // A JSON value holds a whole number only up to 64 bits, and a larger one as a fraction.
    let is_fraction = match *number {
        Number::F32(_) | Number::F64(_) => true,
        Number::I128(whole) => serde_json::Number::from_i128(whole).is_none(),
        Number::U128(whole) => serde_json::Number::from_u128(whole).is_none(),
        _ => false,
    };
    // NaN and infinity have no digits. They stay as they are, and become `null`.
    if is_fraction && let Ok(decimal) = as_written(number) {
        *number = Number::F64(decimal);
    }
}

fn as_written(number: &Number) -> serde_json::Result<f64> {
    serde_json::from_str(&serde_json::to_string(number)?)
}
