//! A value packed into 64 bits, so that a function can return it in a register.
//!
//! A point has y in the low half and x in the high half. Any other value has a tag in the low half, which says
//! what it is. Every tag has the bits of a NaN, and no point's y is a NaN, so the two cannot be confused.

use crate::{ThingId, Value};

const ABSENT: u32 = u32::MAX;
const BOOL: u32 = u32::MAX - 1;
const NUMBER: u32 = u32::MAX - 2;
const THING: u32 = u32::MAX - 3;
const CHOICE: u32 = u32::MAX - 4;

/// Its numbers are always finite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Word(u64);

impl Word {
    pub const ABSENT: Self = Self::of(ABSENT, 0);

    const fn of(tag: u32, bits: u32) -> Self {
        Self((bits as u64) << 32 | tag as u64)
    }

    /// A position in a list, as a register holds it. It is no value of a brain.
    #[inline]
    pub fn from_position(position: usize) -> Self {
        Self(position as u64)
    }

    #[inline]
    pub fn position(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    #[inline]
    fn tag(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    fn content(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub fn is_true(self) -> bool {
        self == Self::of(BOOL, 1)
    }

    #[inline]
    pub fn number(self) -> Option<f32> {
        (self.tag() == NUMBER).then_some(f32::from_bits(self.content()))
    }

    #[inline]
    pub fn thing(self) -> Option<ThingId> {
        (self.tag() == THING).then_some(ThingId(self.content()))
    }

    #[inline]
    pub fn point(self) -> Option<[f32; 2]> {
        let point = [f32::from_bits(self.content()), f32::from_bits(self.tag())];
        (self.tag() < CHOICE).then_some(point)
    }

    /// A number that tells the items of a list apart. For a thing, it is the thing's own.
    #[inline]
    pub fn fingerprint(self) -> u32 {
        match self.thing() {
            Some(thing) => thing.0,
            None => super::arithmetic::mix(self.0.rotate_left(32)) as u32,
        }
    }

    #[inline]
    pub fn value(self) -> Value {
        match self.tag() {
            ABSENT => Value::Absent,
            BOOL => self.is_true().into(),
            NUMBER => self.number().into(),
            THING => self.thing().into(),
            CHOICE => Value::Choice(self.content() as u16),
            _ => self.point().into(),
        }
    }
}

impl From<bool> for Word {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::of(BOOL, truth.into())
    }
}

impl From<f32> for Word {
    #[inline]
    fn from(number: f32) -> Self {
        if number.is_finite() { Self::of(NUMBER, number.to_bits()) } else { Self::ABSENT }
    }
}

impl From<[f32; 2]> for Word {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        if x.is_finite() & y.is_finite() { Self::of(y.to_bits(), x.to_bits()) } else { Self::ABSENT }
    }
}

impl From<ThingId> for Word {
    #[inline]
    fn from(thing: ThingId) -> Self {
        Self::of(THING, thing.0)
    }
}

impl From<Value> for Word {
    #[inline]
    fn from(value: Value) -> Self {
        match value {
            Value::Absent => Self::ABSENT,
            Value::Bool(truth) => truth.into(),
            Value::Number(number) => number.into(),
            Value::Point(point) => point.into(),
            Value::Thing(thing) => thing.into(),
            Value::Choice(option) => Self::of(CHOICE, option.into()),
        }
    }
}

impl<T: Into<Word>> From<Option<T>> for Word {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::ABSENT, Into::into)
    }
}
