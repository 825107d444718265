//! All that one think was given, and all that it did.

use std::collections::BTreeMap;

use hivestate_brain::{Effect, Message, MessageId, Outcome, ThingId, Value, limits};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Record {
    pub seconds: f64,
    pub budget: Option<u64>,
    pub percept: Percept,
    pub deeds: Vec<Deed>,
}

/// What an agent knew. Senses, fields and settings go by their places in the vocabulary of the brain that thought.
#[derive(Default, Deserialize, Serialize)]
pub struct Percept {
    pub senses: Vec<Sensed>,
    pub settings: Vec<Stored>,
    /// Each thing that the rest mentions, or that a variable held, by its number.
    pub things: BTreeMap<u32, Thing>,
    pub answers: BTreeMap<Question, Stored>,
    pub refused_actions: Vec<u16>,
    pub events: Vec<Call>,
    pub messages: Vec<Call>,
}

#[derive(Clone, Deserialize, Serialize)]
pub enum Sensed {
    One(Stored),
    Things(Vec<u32>),
    Places(Vec<[f32; 2]>),
}

#[derive(Deserialize, Serialize)]
pub struct Thing {
    pub name: Option<String>,
    pub position: Option<[f32; 2]>,
    pub fields: Vec<Stored>,
}

pub type Question = Call;

/// An action, a message, an event or a question, with its values. Absent values at the end are left out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Call {
    pub id: u16,
    pub values: Vec<Stored>,
}

/// A value. Its numbers are kept as their bytes, so that each equals itself alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Stored {
    Absent,
    Bool(bool),
    Number([u8; 4]),
    Point([[u8; 4]; 2]),
    Thing(u32),
    Choice(u16),
}

/// One effect of a think. Rules, states and nodes go by their places in the brain.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Deed {
    Fired(u32),
    Held(u32),
    Exited(u16),
    Entered(u16),
    Action(Call),
    Tell(Call),
    Skipped { line: u32 },
    Succeeded { node: u16, is_start: bool },
    Failed { node: u16, is_start: bool },
    Running { node: u16, is_start: bool },
    Halted(u16),
    Released(u16),
}

impl From<Value> for Stored {
    fn from(value: Value) -> Self {
        match value {
            Value::Bool(truth) => Self::Bool(truth),
            Value::Number(number) => Self::Number(number.to_le_bytes()),
            Value::Point(point) => Self::Point(point.map(f32::to_le_bytes)),
            Value::Thing(thing) => Self::Thing(thing.0),
            Value::Choice(option) => Self::Choice(option),
            _ => Self::Absent,
        }
    }
}

impl From<Stored> for Value {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Absent => Self::Absent,
            Stored::Bool(truth) => Self::Bool(truth),
            Stored::Number(bytes) => Self::Number(f32::from_le_bytes(bytes)),
            Stored::Point(bytes) => Self::Point(bytes.map(f32::from_le_bytes)),
            Stored::Thing(thing) => Self::Thing(ThingId(thing)),
            Stored::Choice(option) => Self::Choice(option),
        }
    }
}

impl Call {
    pub fn new(id: usize, values: &[Value]) -> Self {
        let length = values.iter().rposition(|&value| value != Value::Absent).map_or(0, |last| last + 1);
        Self { id: id as u16, values: values[..length].iter().map(|&value| value.into()).collect() }
    }

    pub fn of_message(message: &Message) -> Self {
        let values: [Value; limits::ARGUMENTS] = std::array::from_fn(|position| message.value(position));
        Self::new(message.id().index(), &values)
    }

    pub fn to_message(&self) -> Message {
        let values: [Value; limits::ARGUMENTS] = std::array::from_fn(|position| self.value(position));
        Message::new(MessageId::new(self.id.into()), &values)
    }

    pub fn value(&self, position: usize) -> Value {
        self.values.get(position).map_or(Value::Absent, |&value| value.into())
    }
}

impl Deed {
    /// There is none for a kind of effect that this version of the format does not know.
    pub fn of(effect: &Effect) -> Option<Self> {
        Some(match *effect {
            Effect::Fired { rule, .. } => Self::Fired(rule.index() as u32),
            Effect::Held { rule, .. } => Self::Held(rule.index() as u32),
            Effect::Exited(state) => Self::Exited(state.index() as u16),
            Effect::Entered(state) => Self::Entered(state.index() as u16),
            Effect::Action { action, arguments, .. } => Self::Action(Call::new(action.index(), arguments)),
            Effect::Tell(ref message) => Self::Tell(Call::of_message(message)),
            Effect::Skipped { line, .. } => Self::Skipped { line },
            Effect::Ticked { node, outcome, is_start, .. } => {
                let node = node.index() as u16;
                match outcome {
                    Outcome::Succeeded => Self::Succeeded { node, is_start },
                    Outcome::Failed => Self::Failed { node, is_start },
                    Outcome::Running => Self::Running { node, is_start },
                }
            }
            Effect::Halted { node, .. } => Self::Halted(node.index() as u16),
            Effect::Released { leaf, .. } => Self::Released(leaf.index() as u16),
            _ => return None,
        })
    }
}
