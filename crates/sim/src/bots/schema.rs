//! The JSON Schema of the protocol for one game: the lines from their Rust types, and the words from its vocabulary.

use hivestate_brain::{Noun, Type, Verb, Vocabulary};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::protocol::{Answer, Notice, Ready, VERSION};

pub(crate) fn schema(words: &Vocabulary) -> Value {
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    let lines = [
        generator.subschema_for::<Notice>(),
        generator.subschema_for::<Ready>(),
        generator.subschema_for::<Answer>(),
    ];
    let mut parts = generator.take_definitions(true);
    let names = |nouns: &[Noun], is_wanted: fn(&Noun) -> bool| -> Vec<_> {
        nouns.iter().filter(|noun| is_wanted(noun)).map(|noun| noun.name.clone()).collect()
    };
    let senses = properties(words, words.senses(), |noun| noun.may_be_absent);
    parts["Senses"] =
        json!({ "type": "object", "properties": senses, "required": names(words.senses(), |_| true) });
    let mut fields = properties(words, words.fields(), |_| false);
    fields.extend([
        ("name".into(), json!({ "type": "string" })),
        ("position".into(), of_type(words, Type::Point)),
    ]);
    let mut required = vec!["name".to_string(), "position".to_string()];
    required.extend(names(words.fields(), |noun| !noun.may_be_absent));
    parts["Thing"] = json!({
        "description": "A field that does not apply to it is left out.",
        "type": "object",
        "properties": fields,
        "required": required,
    });
    parts["Command"] = calls(words, words.actions());
    parts["Message"] = calls(words, words.messages());
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("A line of Hivestate's bot protocol {VERSION}, for {}", words.game()),
        "anyOf": lines,
        "$defs": parts,
    })
}

fn properties(words: &Vocabulary, nouns: &[Noun], may_be_null: fn(&Noun) -> bool) -> Map<String, Value> {
    let describe = |noun: &Noun| {
        let plain = of_type(words, noun.ty);
        let mut schema =
            if may_be_null(noun) { json!({ "anyOf": [plain, { "type": "null" }] }) } else { plain };
        schema["description"] = json!(noun.about);
        (noun.name.clone(), schema)
    };
    nouns.iter().map(describe).collect()
}

fn calls(words: &Vocabulary, verbs: &[Verb]) -> Value {
    let argument = |(name, ty): &(String, Type)| {
        let mut forms = vec![of_type(words, *ty), json!({ "type": "null" })];
        if *ty == Type::Point {
            forms.push(of_type(words, Type::Thing));
        }
        json!({ "title": name, "anyOf": forms })
    };
    let call = |verb: &Verb| {
        let mut items = vec![json!({ "const": verb.name })];
        items.extend(verb.parameters.iter().map(argument));
        json!({ "description": verb.about, "type": "array", "minItems": items.len(), "items": false, "prefixItems": items })
    };
    json!({
        "description": "Its name, then its arguments. A thing may stand for its place. With a null, it is left out.",
        "anyOf": verbs.iter().map(call).collect::<Vec<_>>(),
    })
}

fn of_type(words: &Vocabulary, ty: Type) -> Value {
    match ty {
        Type::Bool => json!({ "type": "boolean" }),
        Type::Number => json!({ "type": "number" }),
        Type::Point => {
            json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 })
        }
        Type::Things => json!({ "type": "array", "items": of_type(words, Type::Thing) }),
        Type::Choice(choice) => json!({ "enum": words.choices()[choice.index()].options }),
        _ => json!({ "type": "integer", "minimum": 0 }),
    }
}
