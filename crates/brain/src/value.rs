//! The values that brains compute with, and their types.

use std::fmt;

use crate::run::Word;
use crate::{ChoiceId, MessageId, ThingId, limits};

/// The type of a sense, a field, a variable or an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// True or false.
    Bool,
    /// A finite number.
    Number,
    /// A place on the ground.
    Point,
    /// One thing.
    Thing,
    /// A list of things. Only a sense can have this type.
    Things,
    /// One of a set of named options.
    Choice(ChoiceId),
    /// A list of points. A sense or a variable can have this type.
    Places,
}

/// A value. One of any type may be absent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Nothing: the nearest of no enemies, or a field of such a thing.
    #[default]
    Absent,
    /// True or false.
    Bool(bool),
    /// A number.
    Number(f32),
    /// A place on the ground.
    Point([f32; 2]),
    /// A thing.
    Thing(ThingId),
    /// The position of an option in its choice.
    Choice(u16),
}

impl Value {
    /// Whether this is `true`. An absent value is not.
    #[inline]
    pub fn is_true(self) -> bool {
        matches!(self, Self::Bool(true))
    }

    /// The number, if this is one.
    #[inline]
    pub fn number(self) -> Option<f32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The point, if this is one.
    #[inline]
    pub fn point(self) -> Option<[f32; 2]> {
        if let Self::Point(point) = self { Some(point) } else { None }
    }

    /// The thing, if this is one.
    #[inline]
    pub fn thing(self) -> Option<ThingId> {
        if let Self::Thing(thing) = self { Some(thing) } else { None }
    }

    /// The position of the option, if this is one.
    #[inline]
    pub fn choice(self) -> Option<usize> {
        if let Self::Choice(option) = self { Some(option.into()) } else { None }
    }

    /// This value, or an absent one in place of NaN or infinity.
    #[inline]
    pub fn finite(self) -> Self {
        match self {
            Self::Number(number) if !number.is_finite() => Self::Absent,
            Self::Point([x, y]) if !(x.is_finite() && y.is_finite()) => Self::Absent,
            value => value,
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Number(number)
    }
}

impl From<[f32; 2]> for Value {
    fn from(point: [f32; 2]) -> Self {
        Self::Point(point)
    }
}

impl From<ThingId> for Value {
    fn from(thing: ThingId) -> Self {
        Self::Thing(thing)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}

/// Something that one agent tells others.
#[derive(Clone, Copy)]
pub struct Message {
    id: MessageId,
    /// Every agent has lists of messages, so the values are packed.
    payload: [Word; limits::ARGUMENTS],
}

impl Message {
    /// A message with up to [`limits::ARGUMENTS`] values. NaN and infinity become absent.
    pub fn new(id: MessageId, values: &[Value]) -> Self {
        Self { id, payload: std::array::from_fn(|at| values.get(at).copied().into()) }
    }

    /// Which message this is.
    pub fn id(&self) -> MessageId {
        self.id
    }

    /// The value at this position, or an absent one.
    pub fn value(&self, position: usize) -> Value {
        self.payload.get(position).map_or(Value::Absent, |word| word.value())
    }

    fn values(&self) -> [Value; limits::ARGUMENTS] {
        self.payload.map(Word::value)
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.values() == other.values()
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Message").field("id", &self.id).field("payload", &self.values()).finish()
    }
}
