//! The senses of a traced brain, as lines of JSON set them.

use std::collections::BTreeMap;

use hivestate_brain::limits::LISTED_PLACES;
use hivestate_brain::{
    ActionId, FieldId, Message, MessageId, QueryId, SenseId, Senses, SettingId, ThingId, Type, Value, Verb,
    Vocabulary,
};
use hivestate_sim::Setting;
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::answers::Answers;
use super::values::{self, find};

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
    #[serde(default)]
    queries: Map<String, Json>,
    #[serde(default)]
    events: Vec<Json>,
    #[serde(default)]
    settings: Map<String, Json>,
    #[serde(default)]
    refused: Vec<String>,
}

pub struct Think {
    pub messages: Vec<Message>,
    pub seconds: f64,
}

struct Thing {
    position: [f32; 2],
    fields: Vec<Value>,
}

enum Sensed {
    Value(Value),
    Things(Vec<ThingId>),
    Places(Vec<[f32; 2]>),
}

pub struct Script<'a> {
    words: &'a Vocabulary,
    /// In the order of the vocabulary.
    senses: Vec<Sensed>,
    /// In the order of the vocabulary.
    settings: Vec<Value>,
    things: BTreeMap<ThingId, Thing>,
    here: [f32; 2],
    pub answers: Answers<'a>,
    /// Those of the latest line alone.
    events: Vec<Message>,
    /// Those of the latest line alone.
    refused: Vec<ActionId>,
}

impl<'a> Script<'a> {
    /// The settings are those of the brain's game, whose defaults it starts with.
    pub fn new(words: &'a Vocabulary, settings: &[Setting]) -> Self {
        let initial = |ty| match ty {
            Type::Bool => Value::Bool(false),
            Type::Number => Value::Number(0.0),
            Type::Point => Value::Point([0.0; 2]),
            Type::Choice(_) => Value::Choice(0),
            _ => Value::Absent,
        };
        let mut script = Self {
            words,
            senses: words.senses().iter().map(|sense| Sensed::Value(initial(sense.ty))).collect(),
            settings: vec![Value::Absent; words.settings().len()],
            things: BTreeMap::new(),
            here: [0.0; 2],
            answers: Answers::new(words),
            events: Vec::new(),
            refused: Vec::new(),
        };
        for setting in settings {
            let default = setting.default.parse().unwrap_or_else(|_| setting.default.as_str().into());
            // A game need not let brains read every setting.
            _ = script.set_setting(setting.name, &default);
        }
        script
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
        for (name, json) in &line.settings {
            self.set_setting(name, json)?;
        }
        for (name, json) in &line.queries {
            self.answers.set(name, json)?;
        }
        self.events = line.events.iter().map(|json| self.event(json)).collect::<Result<_, _>>()?;
        self.refused = line.refused.iter().map(|name| self.action(name)).collect::<Result<_, _>>()?;
        let seconds = line.dt.unwrap_or(1.0 / 30.0);
        if seconds < 0.0 {
            return Err("`dt` must be 0 or more".into());
        }
        let messages = line.messages.iter().map(|json| self.message(json)).collect::<Result<_, _>>()?;
        Ok(Think { messages, seconds })
    }

    fn set_sense(&mut self, name: &str, json: &Json) -> Result<(), String> {
        let index = find("sense", name, self.words.senses().iter().map(|sense| &*sense.name))?;
        let sense = &self.words.senses()[index];
        let is_list = matches!(sense.ty, Type::Things | Type::Places);
        self.senses[index] = match (sense.ty, json) {
            (Type::Things, Json::Array(ids)) => {
                let mut things = Vec::new();
                for id in ids {
                    things.extend(values::read(self.words, name, id, Type::Thing)?.thing());
                }
                Sensed::Things(things)
            }
            (Type::Places, Json::Array(points)) if points.len() > LISTED_PLACES => {
                return Err(format!(
                    "`{name}` has {} places, and may have at most {LISTED_PLACES}",
                    points.len()
                ));
            }
            (Type::Places, Json::Array(points)) if points.iter().all(Json::is_array) => {
                let mut places = Vec::new();
                for (position, point) in points.iter().enumerate() {
                    let name = format!("{name}[{position}]");
                    places.extend(values::read(self.words, &name, point, Type::Point)?.point());
                }
                Sensed::Places(places)
            }
            (_, Json::Null) if !is_list && !sense.may_be_absent => {
                return Err(format!("`{name}` cannot be null unless it is declared `optional`"));
            }
            (ty, _) => Sensed::Value(values::read(self.words, name, json, ty)?),
        };
        Ok(())
    }

    fn set_setting(&mut self, name: &str, json: &Json) -> Result<(), String> {
        let settings = self.words.settings();
        let index = find("setting", name, settings.iter().map(|setting| &*setting.name))?;
        self.settings[index] = values::read(self.words, name, json, settings[index].ty)?;
        Ok(())
    }

    fn set_thing(&mut self, id: ThingId, fields: Option<Map<String, Json>>) -> Result<(), String> {
        let words = self.words;
        let known = self.things.remove(&id);
        let Some(fields) = fields else { return Ok(()) };
        let mut thing =
            known.unwrap_or(Thing { position: [0.0; 2], fields: vec![Value::Absent; words.fields().len()] });
        for (name, json) in &fields {
            if name == "position" {
                thing.position = values::read(words, name, json, Type::Point)?.point().unwrap_or_default();
            } else {
                let index = find("field", name, words.fields().iter().map(|field| &*field.name))?;
                thing.fields[index] = values::read(words, name, json, words.fields()[index].ty)?;
            }
        }
        self.things.insert(id, thing);
        Ok(())
    }

    fn action(&self, name: &str) -> Result<ActionId, String> {
        find("action", name, self.words.actions().iter().map(|action| &*action.name)).map(ActionId::new)
    }

    fn message(&self, json: &Json) -> Result<Message, String> {
        let message = self.call("message", self.words.messages(), json);
        if message.is_err() && self.event(json).is_ok() {
            return Err(format!("{json} is an event of the game: give it under `events`"));
        }
        message
    }

    fn event(&self, json: &Json) -> Result<Message, String> {
        self.call("event", self.words.events(), json)
    }

    /// `"alarm"`, or `["alarm", 3]` with its values. `what` says whether the verbs are messages or events.
    fn call(&self, what: &str, verbs: &[Verb], json: &Json) -> Result<Message, String> {
        let parts = json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice);
        let [Json::String(name), arguments @ ..] = parts else {
            return Err(format!("each {what} is its name, or a list of its name and its values, not {json}"));
        };
        let index = find(what, name, verbs.iter().map(|verb| &*verb.name))?;
        let arguments = values::read_all(self.words, what, &verbs[index], arguments)?;
        Ok(Message::new(MessageId::new(index), &arguments))
    }
}

impl Senses for Script<'_> {
    fn sense(&self, sense: SenseId) -> Value {
        if let Sensed::Value(value) = self.senses[sense.index()] { value } else { Value::Absent }
    }

    fn listed(&self, list: SenseId, position: usize) -> Option<ThingId> {
        let Sensed::Things(things) = &self.senses[list.index()] else { return None };
        things.iter().copied().filter(|thing| self.things.contains_key(thing)).nth(position)
    }

    fn listed_place(&self, list: SenseId, position: usize) -> Option<[f32; 2]> {
        let Sensed::Places(places) = &self.senses[list.index()] else { return None };
        places.get(position).copied()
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

    fn ask(&self, query: QueryId, arguments: &[Value]) -> Value {
        self.answers.ask(query, arguments)
    }

    fn events(&self) -> &[Message] {
        &self.events
    }

    fn setting(&self, setting: SettingId) -> Value {
        self.settings[setting.index()]
    }

    fn was_refused(&self, action: ActionId) -> bool {
        self.refused.contains(&action)
    }
}
