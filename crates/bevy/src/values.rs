//! Bevy's types as a brain's.

use bevy_ecs::prelude::*;
use bevy_math::{Vec2, Vec3};
use hivestate_brain::Value;
use hivestate_brain::binding::{Arguments, Convert, Kind, Listed};

use crate::things::Things;

/// What it takes to convert entities and positions. It is public only since the bounds below name it.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) world: &'a World,
    pub(crate) things: &'a Things,
    /// That of the mind, which a point is lifted to when the game wants a `Vec3`.
    pub(crate) height: f32,
}

/// A type that passes between the game and a brain.
///
/// | Rust | Brain |
/// |---|---|
/// | `bool` | `bool` |
/// | `f32`, `f64` and the integers | `number` |
/// | `Vec2`, and `Vec3` through the [`Plane`](crate::Plane) | `point` |
/// | `Entity` | `thing` |
/// | An enum with [`choice!`](crate::choice) | A `choice` |
/// | An `Option` of any of these | The same, but it may be absent |
pub trait BrainValue: for<'a> Convert<Context<'a>> {}

impl<T: for<'a> Convert<Context<'a>>> BrainValue for T {}

/// A type of which a sense can be a list: `Entity` for `things`, and `Vec2` or `Vec3` for `places`.
pub trait ListItem: for<'a> Listed<Context<'a>> + Send + Sync + 'static {}

impl<T: for<'a> Listed<Context<'a>> + Send + Sync + 'static> ListItem for T {}

/// The arguments of an action or a question: a tuple of up to four [`BrainValue`]s.
pub trait BrainArguments: for<'a> Arguments<Context<'a>> {}

impl<T: for<'a> Arguments<Context<'a>>> BrainArguments for T {}

pub(crate) fn kind_of<T: BrainValue>() -> Kind {
    <T as Convert<Context>>::KIND
}

pub(crate) fn is_optional<T: BrainValue>() -> bool {
    <T as Convert<Context>>::IS_OPTIONAL
}

pub(crate) fn list_of<T: ListItem>() -> Kind {
    <T as Listed<Context>>::LIST
}

pub(crate) fn kinds_of<P: BrainArguments>() -> &'static [Kind] {
    <P as Arguments<Context>>::KINDS
}

impl Convert<Context<'_>> for Entity {
    const KIND: Kind = Kind::Thing;

    #[inline]
    fn into_value(self, context: &Context) -> Value {
        context.things.id_of(context.world, self).into()
    }

    #[inline]
    fn from_value(value: Value, context: &Context) -> Option<Self> {
        Some(context.things.get(value.thing()?)?.entity)
    }
}

impl Convert<Context<'_>> for Vec2 {
    const KIND: Kind = Kind::Point;

    #[inline]
    fn into_value(self, _: &Context) -> Value {
        self.to_array().into()
    }

    #[inline]
    fn from_value(value: Value, _: &Context) -> Option<Self> {
        value.point().map(Self::from_array)
    }
}

impl Convert<Context<'_>> for Vec3 {
    const KIND: Kind = Kind::Point;

    #[inline]
    fn into_value(self, context: &Context) -> Value {
        context.things.plane.to_point(self).into()
    }

    #[inline]
    fn from_value(value: Value, context: &Context) -> Option<Self> {
        Some(context.things.plane.to_world(value.point()?, context.height))
    }
}

impl Listed<Context<'_>> for Entity {
    const LIST: Kind = Kind::Things;
}

impl Listed<Context<'_>> for Vec2 {
    const LIST: Kind = Kind::Places;
}

impl Listed<Context<'_>> for Vec3 {
    const LIST: Kind = Kind::Places;
}
