//! The JSON Schema of the protocol for one game: the lines from their Rust types, and the words from its vocabulary.

use hivestate_brain::{Noun, Query, Type, Verb, Vocabulary};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::batch::may_start_from_here;
use super::protocol::{Answer, Batch, Notice, Ready, VERSION};
use crate::Game;

pub(crate) fn schema<G: Game>() -> Value {
    let lexicon = G::lexicon();
    let words = lexicon.vocabulary();
    let extras = lexicon.extra_words();
    let mut generator = SchemaSettings::draft2020_12().into_generator();
    let lines = [
        generator.subschema_for::<Notice>(),
        generator.subschema_for::<Ready>(),
        generator.subschema_for::<Answer>(),
        generator.subschema_for::<Batch>(),
    ];
    let mut parts = generator.take_definitions(true);
    let names = |nouns: &[Noun], is_wanted: fn(&Noun) -> bool| -> Vec<_> {
        nouns.iter().filter(|noun| is_wanted(noun)).map(|noun| noun.name.clone()).collect()
    };
    let senses = properties(words, words.senses(), |noun| noun.may_be_absent);
    parts["Senses"] = json!({ "type": "object", "properties": senses, "required": names(words.senses(), |noun| noun.ty != Type::Places) });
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
    parts["Event"] = events(words);
    parts["Question"] = questions(words);
    parts["QuestionResult"] = results(words);
    for sense in &extras.senses {
        mark_as_extra(&mut parts["Senses"], &words.senses()[sense.index()].name);
    }
    for field in &extras.fields {
        mark_as_extra(&mut parts["Thing"], &words.fields()[field.index()].name);
    }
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

fn mark_as_extra(object: &mut Value, name: &str) {
    if let Value::Array(required) = &mut object["required"] {
        required.retain(|other| other != name);
    }
    if let Value::String(about) = &mut object["properties"][name]["description"] {
        about.push_str(" It is one of the `extras`.");
    }
}

fn calls(words: &Vocabulary, verbs: &[Verb]) -> Value {
    let call = |verb: &Verb| {
        let mut items = vec![json!({ "const": verb.name })];
        items.extend(verb.parameters.iter().map(|parameter| argument(words, parameter)));
        list_of(&verb.about, items)
    };
    json!({
        "description": "Its name, then its arguments. A thing may stand for its place. With a null, it is left out.",
        "anyOf": verbs.iter().map(call).collect::<Vec<_>>(),
    })
}

fn events(words: &Vocabulary) -> Value {
    let event = |verb: &Verb| {
        let mut items = vec![json!({ "const": verb.name })];
        for (name, ty) in &verb.parameters {
            items.push(json!({ "title": name, "anyOf": [of_type(words, *ty), { "type": "null" }] }));
        }
        list_of(&verb.about, items)
    };
    one_of(
        "Its name, then its values. One that the agent does not know is null.",
        words.events().iter().map(event).collect(),
    )
}

fn questions(words: &Vocabulary) -> Value {
    let mut forms = Vec::new();
    for Query { verb, result, cost, .. } in words.queries() {
        let form = |about: &str, parameters: &[(String, Type)]| {
            let mut items = vec![
                json!({ "title": "id", "type": "integer", "minimum": 0 }),
                json!({ "const": verb.name }),
            ];
            items.extend(parameters.iter().map(|parameter| argument(words, parameter)));
            list_of(about, items)
        };
        let about = format!("{} It gives a {}, and costs {cost}.", verb.about, words.type_name(*result));
        forms.push(form(&about, &verb.parameters));
        if may_start_from_here(verb) {
            forms.push(form("The same, from where the agent is.", &verb.parameters[1..]));
        }
    }
    one_of(
        "The agent that asks, the question's name, then its arguments. A thing may stand for its place.",
        forms,
    )
}

fn results(words: &Vocabulary) -> Value {
    let mut forms = vec![json!({ "type": "null" })];
    for query in words.queries() {
        let mut form = of_type(words, query.result);
        if query.result == Type::Thing {
            let things = json!({ "type": "object", "additionalProperties": { "$ref": "#/$defs/Thing" } });
            let properties = json!({ "thing": form, "things": things });
            form = json!({ "type": "object", "properties": properties, "required": ["thing", "things"] });
        }
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    one_of(
        "It is null if there is none, or if an argument is null or a thing that the agent does not know.",
        forms,
    )
}

fn argument(words: &Vocabulary, (name, ty): &(String, Type)) -> Value {
    let mut forms = vec![of_type(words, *ty), json!({ "type": "null" })];
    if *ty == Type::Point {
        forms.push(of_type(words, Type::Thing));
    }
    json!({ "title": name, "anyOf": forms })
}

fn list_of(about: &str, items: Vec<Value>) -> Value {
    json!({ "description": about, "type": "array", "minItems": items.len(), "items": false, "prefixItems": items })
}

/// An `anyOf` may not be empty, so a schema with no forms is the one that nothing fits.
fn one_of(about: &str, forms: Vec<Value>) -> Value {
    if forms.is_empty() { json!(false) } else { json!({ "description": about, "anyOf": forms }) }
}

fn of_type(words: &Vocabulary, ty: Type) -> Value {
    match ty {
        Type::Bool => json!({ "type": "boolean" }),
        Type::Number => json!({ "type": "number" }),
        Type::Point => {
            json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 })
        }
        Type::Things => json!({ "type": "array", "items": of_type(words, Type::Thing) }),
        Type::Places => json!({ "type": "array", "items": of_type(words, Type::Point) }),
        Type::Choice(choice) => json!({ "enum": words.choices()[choice.index()].options }),
        _ => json!({ "type": "integer", "minimum": 0 }),
    }
}
