//! Turns senses into numbers and numbers into commands, by tables that `hivestate/_spaces.py` supplies.

use hivestate_brain::{FieldId, Noun, SenseId, Senses, Type, Value, Vocabulary};
use hivestate_sim::InputError;
use pyo3::prelude::*;
use serde_json::{Value as Json, json};

/// A sense, or one thing of a list.
#[derive(Clone, Copy)]
struct Source(SenseId, Option<usize>);

impl Source {
    fn named(words: &Vocabulary, name: &str, slot: usize) -> Result<Self, InputError> {
        let index = place(words.senses(), name)?;
        Ok(Self(SenseId::new(index), (words.senses()[index].ty == Type::Things).then_some(slot)))
    }

    fn read(self, senses: &dyn Senses) -> Value {
        self.1.map_or_else(|| senses.sense(self.0), |slot| senses.listed(self.0, slot).into())
    }
}

fn place(nouns: &[Noun], name: &str) -> Result<usize, InputError> {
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

enum Part {
    Whole,
    Present,
    Axis(usize),
    /// From the agent.
    Offset(usize),
}

/// One number of an observation.
pub struct Column(Source, Option<FieldId>, Part);

impl Column {
    pub fn new(words: &Vocabulary, spec: &ColumnSpec) -> Result<Self, InputError> {
        let field =
            spec.field.as_ref().map(|name| place(words.fields(), name).map(FieldId::new)).transpose()?;
        let part = match &*spec.part {
            "present" => Part::Present,
            "x" | "y" => Part::Axis(usize::from(spec.part == "y")),
            "dx" | "dy" => Part::Offset(usize::from(spec.part == "dy")),
            _ => Part::Whole,
        };
        Ok(Self(Source::named(words, &spec.sense, spec.slot)?, field, part))
    }

    pub fn read(&self, senses: &dyn Senses) -> f32 {
        let value = match (self.0.read(senses), self.1) {
            (Value::Thing(thing), Some(field)) => senses.field(thing, field),
            (Value::Thing(thing), None) => senses.position(thing).into(),
            (value, _) => value,
        };
        match (value, &self.2) {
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
pub struct Command(CommandSpec, Option<Source>);

impl Command {
    pub fn new(words: &Vocabulary, spec: CommandSpec) -> Result<Self, InputError> {
        let source = spec.sense.as_ref().map(|sense| Source::named(words, sense, 0)).transpose()?;
        Ok(Self(spec, source))
    }

    /// As a bot would give it. There is none if it is about a thing that is not there.
    pub fn spell(&self, senses: &dyn Senses) -> Option<Json> {
        let CommandSpec { action, word, point, is_offset, .. } = &self.0;
        let (action, origin) = (action.as_ref()?, if *is_offset { senses.here() } else { [0.0; 2] });
        Some(match (self.1.map(|source| source.read(senses)), word, point) {
            (Some(Value::Thing(thing)), ..) => json!([action, thing.0]),
            (Some(Value::Point(point)), ..) => json!([action, point]),
            (Some(_), ..) => return None,
            (_, Some(word), _) => json!([action, word]),
            (.., Some([x, y])) => json!([action, [origin[0] + x, origin[1] + y]]),
            _ => json!([action]),
        })
    }
}
