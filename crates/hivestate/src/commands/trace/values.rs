//! A brain's values and names, as `trace` reads and writes them in JSON.

use hivestate_brain::{ThingId, Type, Value, Verb, Vocabulary, closest};
use serde::Deserialize;
use serde_json::{Value as Json, json};

/// `null` is an absent value. `name` is for the complaint.
pub fn read(words: &Vocabulary, name: &str, json: &Json, ty: Type) -> Result<Value, String> {
    if json.is_null() {
        return Ok(Value::Absent);
    }
    match parse(words, json, ty) {
        Some(value) if value.finite() == value => Ok(value),
        _ => Err(format!("`{name}` must be {}, not {json}", expected(words, ty))),
    }
}

/// One value for each parameter of a message, an event or a query, which is `what`.
pub fn read_all(words: &Vocabulary, what: &str, verb: &Verb, values: &[Json]) -> Result<Vec<Value>, String> {
    if values.len() != verb.parameters.len() {
        let signature = words.signature(verb);
        return Err(format!("the {what} is `{signature}`, but has {} values here", values.len()));
    }
    values.iter().zip(&verb.parameters).map(|(json, (name, ty))| read(words, name, json, *ty)).collect()
}

pub fn write(words: &Vocabulary, value: Value, ty: Type) -> Json {
    match (value, ty) {
        (Value::Bool(truth), _) => json!(truth),
        (Value::Number(value), _) => number(value),
        (Value::Point(point), _) => json!(point.map(number)),
        (Value::Thing(thing), _) => json!(thing.0),
        (Value::Choice(option), Type::Choice(id)) => {
            json!(words.choices()[id.index()].options[usize::from(option)])
        }
        _ => Json::Null,
    }
}

/// The value of each parameter.
pub fn write_all(words: &Vocabulary, verb: &Verb, value_at: impl Fn(usize) -> Value) -> Vec<Json> {
    let parameters = verb.parameters.iter().enumerate();
    parameters.map(|(position, &(_, ty))| write(words, value_at(position), ty)).collect()
}

/// The index of a name. It searches from the end, where a file's own names are.
pub fn find<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Result<usize, String> {
    let known: Vec<_> = known.collect();
    if let Some(index) = known.iter().rposition(|&known| known == name) {
        return Ok(index);
    }
    match closest(name, known) {
        Some(close) => Err(format!("the brain has no {what} `{name}`: did you mean `{close}`?")),
        None => Err(format!("the brain has no {what} `{name}`")),
    }
}

/// It goes through text, or 0.1 would grow the digits of an `f64`.
fn number(number: f32) -> Json {
    number.to_string().parse().unwrap_or_default()
}

fn parse(words: &Vocabulary, json: &Json, ty: Type) -> Option<Value> {
    match ty {
        Type::Bool => json.as_bool().map(Value::Bool),
        Type::Number => f32::deserialize(json).ok().map(Value::Number),
        Type::Point => <[f32; 2]>::deserialize(json).ok().map(Value::Point),
        Type::Thing => u32::deserialize(json).ok().map(|id| ThingId(id).into()),
        Type::Choice(id) => {
            let options = &words.choices()[id.index()].options;
            let position = options.iter().position(|option| json == option)?;
            Some(Value::Choice(position as u16))
        }
        _ => None,
    }
}

/// How a value of this type is written.
fn expected(words: &Vocabulary, ty: Type) -> String {
    match ty {
        Type::Bool => "true or false".into(),
        Type::Number => "a number".into(),
        Type::Point => "a point, [x, y]".into(),
        Type::Thing => "a thing's number".into(),
        Type::Choice(id) => format!("one of {}", words.choices()[id.index()].options.join(", ")),
        Type::Places => "a list of points, [[x, y], [x, y]]".into(),
        _ => "a list of things' numbers".into(),
    }
}
