//! Takes out of a derived schema what is true of Rust and JSON, and would mislead in an editor of TOML.

use schemars::Schema;
use serde_json::{Value, json};

pub fn tidy(schema: &mut Schema) {
    remove_null(schema);
    // Such as `uint32`, which no validator knows.
    schema.remove("format");
    let says_nothing = [json!(null), json!(""), json!([]), json!({})];
    if schema.get("default").is_some_and(|default| says_nothing.contains(default)) {
        schema.remove("default");
    }
    for keyword in ["minimum", "maximum"] {
        if let Some(bound) = schema.get_mut(keyword) {
            shorten(bound);
        }
    }
    if let Some(Value::String(comment)) = schema.get_mut("description") {
        *comment = comment.replace('\n', " ");
    }
}

/// TOML has no null: a key with no value is left out.
fn remove_null(schema: &mut Schema) {
    if let Some(types) = schema.get_mut("type")
        && let Some([ty, other]) = types.as_array().map(Vec::as_slice)
        && other == "null"
    {
        *types = ty.clone();
    }
    if let Some(Value::Array(forms)) = schema.get_mut("anyOf") {
        forms.retain(|form| form["type"] != "null");
    }
}

/// As an `f32`, 0.01 has become 0.009999999776482582.
fn shorten(bound: &mut Value) {
    if bound.is_f64()
        && let Some(number) = bound.as_f64()
        && let Ok(short) = (number as f32).to_string().parse()
    {
        *bound = short;
    }
}
