//! Turns senses into numbers and numbers into commands, by tables that `hivestate/_spaces.py` supplies.

use hivestate_brain::limits::ARGUMENTS;
use hivestate_brain::{FieldId, Message, MessageId, Noun, SenseId, Senses, Type, Value, Vocabulary};
use hivestate_sim::InputError;
use pyo3::prelude::*;
use serde_json::{Value as Json, json};

/// Where a value is read from: a sense, or one entry in a sense that is a list.
#[derive(Clone, Copy)]
struct SenseSlot {
    sense: SenseId,
    ty: Type,
    /// The position in the list, if the sense is one.
    slot: usize,
}

impl SenseSlot {
    fn named(words: &Vocabulary, name: &str, slot: usize) -> Result<Self, InputError> {
        let index = index_of(words.senses(), name)?;
        Ok(Self { sense: SenseId::new(index), ty: words.senses()[index].ty, slot })
    }

    fn read(self, senses: &dyn Senses) -> Value {
        match self.ty {
            Type::Things => senses.listed(self.sense, self.slot).into(),
            Type::Places => senses.listed_place(self.sense, self.slot).into(),
            _ => senses.sense(self.sense),
        }
    }

    /// The same, but a thing stands for its position.
    fn read_as_place(self, senses: &dyn Senses) -> Value {
        match self.read(senses) {
            Value::Thing(thing) => senses.position(thing).into(),
            value => value,
        }
    }

    /// Whether the sense is at this place or, if it is a list of places, has it anywhere.
    fn has(self, place: [f32; 2], senses: &dyn Senses) -> bool {
        if self.ty == Type::Places {
            return (0..)
                .map_while(|slot| senses.listed_place(self.sense, slot))
                .any(|listed| listed == place);
        }
        self.read_as_place(senses) == Value::Point(place)
    }
}

fn index_of(nouns: &[Noun], name: &str) -> Result<usize, InputError> {
    let found = nouns.iter().position(|noun| noun.name == name);
    found.ok_or_else(|| InputError::unknown("word", name, nouns.iter().map(|noun| &*noun.name)))
}

fn message_named(words: &Vocabulary, name: &str) -> Result<MessageId, InputError> {
    let names = || words.messages().iter().map(|message| &*message.name);
    let found = names().position(|known| known == name).map(MessageId::new);
    found.ok_or_else(|| InputError::unknown("message", name, names()))
}

#[derive(FromPyObject)]
pub struct ColumnSpec {
    sense: String,
    slot: usize,
    field: Option<String>,
    part: String,
    /// The sense or the message that the parts `among` and `told` look in.
    other: String,
}

/// Which number a column takes from its value.
enum Part {
    /// The value itself, if it is a bool, a number or a choice.
    Whole,
    /// 1 if there is a point, and 0 if it is absent.
    Present,
    /// One coordinate of a point.
    Axis(usize),
    /// One coordinate of a point, measured from the agent.
    Offset(usize),
    /// 1 if another sense has the same point.
    Among(SenseSlot),
    /// 1 if a teammate has just sent this message, with the point among its values.
    Told(MessageId),
}

/// One number of an observation.
pub struct Column {
    source: SenseSlot,
    /// What to read from a thing. With no field, a thing stands for its position.
    field: Option<FieldId>,
    part: Part,
}

impl Column {
    pub fn new(words: &Vocabulary, spec: &ColumnSpec) -> Result<Self, InputError> {
        let field = match &spec.field {
            Some(name) => Some(FieldId::new(index_of(words.fields(), name)?)),
            None => None,
        };
        let part = match &*spec.part {
            "present" => Part::Present,
            "x" => Part::Axis(0),
            "y" => Part::Axis(1),
            "dx" => Part::Offset(0),
            "dy" => Part::Offset(1),
            "among" => Part::Among(SenseSlot::named(words, &spec.other, 0)?),
            "told" => Part::Told(message_named(words, &spec.other)?),
            _ => Part::Whole,
        };
        let source = SenseSlot::named(words, &spec.sense, spec.slot)?;
        Ok(Self { source, field, part })
    }

    pub fn needs_messages(&self) -> bool {
        matches!(self.part, Part::Told(_))
    }

    pub fn read(&self, senses: &dyn Senses, heard: &[Message]) -> f32 {
        let value = match (self.source.read(senses), self.field) {
            (Value::Thing(thing), Some(field)) => senses.field(thing, field),
            (Value::Thing(thing), None) => senses.position(thing).into(),
            (value, _) => value,
        };
        match (value, &self.part) {
            (Value::Point(_), Part::Present) => 1.0,
            (Value::Point(point), &Part::Axis(axis)) => point[axis],
            (Value::Point(point), &Part::Offset(axis)) => point[axis] - senses.here()[axis],
            (Value::Point(point), Part::Among(other)) => other.has(point, senses).into(),
            (Value::Point(_), &Part::Told(id)) => {
                let names_it =
                    |message: &Message| (0..ARGUMENTS).any(|position| message.value(position) == value);
                heard.iter().any(|message| message.id() == id && names_it(message)).into()
            }
            (Value::Bool(truth), _) => truth.into(),
            (Value::Number(number), _) => number,
            (Value::Choice(option), _) => option.into(),
            _ => 0.0,
        }
    }
}

#[derive(FromPyObject)]
pub struct CommandSpec {
    action: Option<String>,
    sense: Option<String>,
    word: Option<String>,
    point: Option<[f32; 2]>,
    is_offset: bool,
    slot: usize,
    /// A message to send in place of an action, and the senses that give its values.
    message: Option<String>,
    values: Vec<String>,
}

/// One choice within an action.
pub struct Command {
    spec: CommandSpec,
    /// Where its argument is read from, if that is something sensed.
    source: Option<SenseSlot>,
    /// Where the values of its message are read from.
    values: Vec<SenseSlot>,
}

impl Command {
    pub fn new(words: &Vocabulary, spec: CommandSpec) -> Result<Self, InputError> {
        let source =
            spec.sense.as_ref().map(|sense| SenseSlot::named(words, sense, spec.slot)).transpose()?;
        let values =
            spec.values.iter().map(|sense| SenseSlot::named(words, sense, 0)).collect::<Result<_, _>>()?;
        Ok(Self { spec, source, values })
    }

    /// Its message as a bot would send it, if it has one. There is none if the first value is absent.
    pub fn message_to_json(&self, senses: &dyn Senses) -> Option<Json> {
        let mut call = vec![json!(self.spec.message.as_ref()?)];
        for (position, source) in self.values.iter().enumerate() {
            match source.read_as_place(senses) {
                Value::Point(point) => call.push(json!(point)),
                _ if position == 0 => return None,
                _ => call.push(Json::Null),
            }
        }
        Some(call.into())
    }

    /// The command as a bot would send it. There is none if it is about something that is absent.
    pub fn to_json(&self, senses: &dyn Senses) -> Option<Json> {
        let action = self.spec.action.as_ref()?;
        if let Some(source) = self.source {
            return match source.read(senses) {
                Value::Thing(thing) => Some(json!([action, thing.0])),
                Value::Point(point) => Some(json!([action, point])),
                _ => None,
            };
        }
        if let Some(word) = &self.spec.word {
            return Some(json!([action, word]));
        }
        if let Some([x, y]) = self.spec.point {
            let origin = if self.spec.is_offset { senses.here() } else { [0.0; 2] };
            return Some(json!([action, [origin[0] + x, origin[1] + y]]));
        }
        Some(json!([action]))
    }
}
