//! Turns senses into numbers and numbers into commands, by tables that `hivestate/_spaces.py` supplies.

use hivestate_brain::{FieldId, Noun, SenseId, Senses, Type, Value, Vocabulary};
use hivestate_sim::InputError;
use pyo3::prelude::*;
use serde_json::{Value as Json, json};

/// Where a value is read from: a sense, or one thing in a sense that is a list.
#[derive(Clone, Copy)]
struct SenseSlot {
    sense: SenseId,
    /// The position in the list, if the sense is one.
    slot: Option<usize>,
}

impl SenseSlot {
    fn named(words: &Vocabulary, name: &str, slot: usize) -> Result<Self, InputError> {
        let index = index_of(words.senses(), name)?;
        let is_list = words.senses()[index].ty == Type::Things;
        Ok(Self { sense: SenseId::new(index), slot: is_list.then_some(slot) })
    }

    fn read(self, senses: &dyn Senses) -> Value {
        match self.slot {
            Some(slot) => senses.listed(self.sense, slot).into(),
            None => senses.sense(self.sense),
        }
    }
}

fn index_of(nouns: &[Noun], name: &str) -> Result<usize, InputError> {
    let found = nouns.iter().position(|noun| noun.name == name);
    found.ok_or_else(|| InputError::unknown("word", name, nouns.iter().map(|noun| &*noun.name)))
}

#[derive(FromPyObject)]
pub struct ColumnSpec {
    sense: String,
    slot: usize,
    field: Option<String>,
    part: String,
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
            _ => Part::Whole,
        };
        let source = SenseSlot::named(words, &spec.sense, spec.slot)?;
        Ok(Self { source, field, part })
    }

    pub fn read(&self, senses: &dyn Senses) -> f32 {
        let value = match (self.source.read(senses), self.field) {
            (Value::Thing(thing), Some(field)) => senses.field(thing, field),
            (Value::Thing(thing), None) => senses.position(thing).into(),
            (value, _) => value,
        };
        match (value, &self.part) {
            (Value::Point(_), Part::Present) => 1.0,
            (Value::Point(point), &Part::Axis(axis)) => point[axis],
            (Value::Point(point), &Part::Offset(axis)) => point[axis] - senses.here()[axis],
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
}

/// One choice within an action.
pub struct Command {
    spec: CommandSpec,
    /// Where its argument is read from, if that is something sensed.
    source: Option<SenseSlot>,
}

impl Command {
    pub fn new(words: &Vocabulary, spec: CommandSpec) -> Result<Self, InputError> {
        let source = spec.sense.as_ref().map(|sense| SenseSlot::named(words, sense, 0)).transpose()?;
        Ok(Self { spec, source })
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
