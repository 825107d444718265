//! The senses of a traced brain, as lines of JSON set them.

use std::collections::BTreeMap;

use hivestate_brain::{
    FieldId, Message, MessageId, SenseId, Senses, ThingId, Type, Value, Vocabulary, closest,
};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object such as {\"senses\": {\"hp\": 30}}")]
struct Line {
    #[serde(default)]
    senses: Map<String, Json>,
    #[serde(default)]
    messages: Vec<Json>,
    #[serde(default)]
    things: BTreeMap<u32, Option<Map<String, Json>>>,
    here: Option<[f32; 2]>,
    dt: Option<f64>,
}

pub struct Think {
    pub messages: Vec<Message>,
    pub seconds: f64,
}

struct Thing {
    position: [f32; 2],
    fields: Vec<Value>,
}

/// A sense of the type `things` has a list. Any other has a value.
struct Sensed {
    value: Value,
    list: Vec<ThingId>,
}

pub struct Script<'a> {
    words: &'a Vocabulary,
    /// In the order of the vocabulary.
    senses: Vec<Sensed>,
    things: BTreeMap<ThingId, Thing>,
    here: [f32; 2],
}

impl<'a> Script<'a> {
    pub fn new(words: &'a Vocabulary) -> Self {
        let initial = |ty| match ty {
            Type::Bool => Value::Bool(false),
            Type::Number => Value::Number(0.0),
            Type::Point => Value::Point([0.0; 2]),
            Type::Choice(_) => Value::Choice(0),
            _ => Value::Absent,
        };
        let senses = words
            .senses()
            .iter()
            .map(|sense| Sensed { value: initial(sense.ty), list: Vec::new() })
            .collect();
        Self { words, senses, things: BTreeMap::new(), here: [0.0; 2] }
    }

    pub fn read(&mut self, text: &str) -> Result<Think, String> {
        let line: Line =
            serde_json::from_str(text).map_err(|error| error.to_string().replace("line 1 ", ""))?;
        self.here = line.here.unwrap_or(self.here);
        for (id, fields) in line.things {
            self.set_thing(ThingId(id), fields).map_err(|cause| format!("thing {id}: {cause}"))?;
        }
        for (name, json) in &line.senses {
            self.set_sense(name, json)?;
        }
        let seconds = line.dt.unwrap_or(1.0 / 30.0);
        if seconds < 0.0 {
            return Err("`dt` must be 0 or more".into());
        }
        let messages = line.messages.iter().map(|json| self.message(json)).collect::<Result<_, _>>()?;
        Ok(Think { messages, seconds })
    }

    pub fn write(&self, value: Value, ty: Type) -> Json {
        // Through text, or 0.1 would grow the digits of an f64.
        let number = |number: f32| number.to_string().parse::<Json>().unwrap_or_default();
        match (value, ty) {
            (Value::Bool(truth), _) => json!(truth),
            (Value::Number(value), _) => number(value),
            (Value::Point(point), _) => json!(point.map(number)),
            (Value::Thing(thing), _) => json!(thing.0),
            (Value::Choice(option), Type::Choice(id)) => {
                json!(self.words.choices()[id.index()].options[usize::from(option)])
            }
            _ => Json::Null,
        }
    }

    fn set_sense(&mut self, name: &str, json: &Json) -> Result<(), String> {
        let index = find("sense", name, self.words.senses().iter().map(|sense| &*sense.name))?;
        match (self.words.senses()[index].ty, json) {
            (Type::Things, Json::Array(ids)) => {
                let mut list = Vec::new();
                for id in ids {
                    list.extend(self.value(name, id, Type::Thing)?.thing());
                }
                self.senses[index].list = list;
            }
            (ty, Json::Null) if ty != Type::Things && !self.words.senses()[index].may_be_absent => {
                return Err(format!("`{name}` cannot be null unless it is declared `optional`"));
            }
            (ty, _) => self.senses[index] = Sensed { value: self.value(name, json, ty)?, list: Vec::new() },
        }
        Ok(())
    }

    fn set_thing(&mut self, id: ThingId, fields: Option<Map<String, Json>>) -> Result<(), String> {
        let known = self.things.remove(&id);
        let Some(fields) = fields else { return Ok(()) };
        let mut thing = known
            .unwrap_or(Thing { position: [0.0; 2], fields: vec![Value::Absent; self.words.fields().len()] });
        for (name, json) in &fields {
            if name == "position" {
                thing.position = self.value(name, json, Type::Point)?.point().unwrap_or_default();
            } else {
                let index = find("field", name, self.words.fields().iter().map(|field| &*field.name))?;
                thing.fields[index] = self.value(name, json, self.words.fields()[index].ty)?;
            }
        }
        self.things.insert(id, thing);
        Ok(())
    }

    /// `"alarm"`, or `["alarm", 3]` with its values.
    fn message(&self, json: &Json) -> Result<Message, String> {
        let parts = json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice);
        let [Json::String(name), values @ ..] = parts else {
            return Err(format!("a message is its name, or a list of its name and its values, not {json}"));
        };
        let index = find("message", name, self.words.messages().iter().map(|message| &*message.name))?;
        let verb = &self.words.messages()[index];
        if values.len() != verb.parameters.len() {
            return Err(format!(
                "the message is `{}`, but has {} values here",
                self.words.signature(verb),
                values.len()
            ));
        }
        let mut typed = Vec::new();
        for (json, (name, ty)) in values.iter().zip(&verb.parameters) {
            typed.push(self.value(name, json, *ty)?);
        }
        Ok(Message::new(MessageId::new(index), &typed))
    }

    fn value(&self, name: &str, json: &Json, ty: Type) -> Result<Value, String> {
        if json.is_null() {
            return Ok(Value::Absent);
        }
        match self.parse(json, ty) {
            Some(value) if value.finite() == value => Ok(value),
            _ => Err(format!("`{name}` must be {}, not {json}", self.expected(ty))),
        }
    }

    fn parse(&self, json: &Json, ty: Type) -> Option<Value> {
        match ty {
            Type::Bool => json.as_bool().map(Value::Bool),
            Type::Number => f32::deserialize(json).ok().map(Value::Number),
            Type::Point => <[f32; 2]>::deserialize(json).ok().map(Value::Point),
            Type::Thing => u32::deserialize(json).ok().map(|id| ThingId(id).into()),
            Type::Choice(id) => {
                let options = &self.words.choices()[id.index()].options;
                let position = options.iter().position(|option| json == option)?;
                Some(Value::Choice(position as u16))
            }
            _ => None,
        }
    }

    /// How a value of this type is written.
    fn expected(&self, ty: Type) -> String {
        match ty {
            Type::Bool => "true or false".into(),
            Type::Number => "a number".into(),
            Type::Point => "a point, [x, y]".into(),
            Type::Thing => "a thing's number".into(),
            Type::Choice(id) => format!("one of {}", self.words.choices()[id.index()].options.join(", ")),
            _ => "a list of things' numbers".into(),
        }
    }
}

/// The index of a name. It searches from the end, where a file's own names are.
fn find<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Result<usize, String> {
    let known: Vec<_> = known.collect();
    if let Some(index) = known.iter().rposition(|&known| known == name) {
        return Ok(index);
    }
    match closest(name, known) {
        Some(close) => Err(format!("the brain has no {what} `{name}`: did you mean `{close}`?")),
        None => Err(format!("the brain has no {what} `{name}`")),
    }
}

impl Senses for Script<'_> {
    fn sense(&self, sense: SenseId) -> Value {
        self.senses[sense.index()].value
    }

    fn listed(&self, list: SenseId, position: usize) -> Option<ThingId> {
        let list = &self.senses[list.index()].list;
        let mut present = list.iter().copied().filter(|thing| self.things.contains_key(thing));
        present.nth(position)
    }

    fn field(&self, thing: ThingId, field: FieldId) -> Value {
        self.things.get(&thing).map_or(Value::Absent, |thing| thing.fields[field.index()])
    }

    fn position(&self, thing: ThingId) -> Option<[f32; 2]> {
        self.things.get(&thing).map(|thing| thing.position)
    }

    fn here(&self) -> [f32; 2] {
        self.here
    }
}
