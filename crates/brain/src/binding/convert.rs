//! Rust's types as a brain's.

use crate::{ThingId, Value};

/// The type of a word as a game sees it. It is a [`Type`](crate::Type) that belongs to no brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// True or false.
    Bool,
    /// A number.
    Number,
    /// A place on the ground.
    Point,
    /// One thing.
    Thing,
    /// A list of things.
    Things,
    /// A list of points.
    Places,
    /// One of these options. A [`Value::Choice`] on the game's side is a position among them.
    Choice(&'static [&'static str]),
}

/// A Rust type that passes between a game and a brain.
///
/// It is implemented for `bool`, numbers, `[f32; 2]`, [`ThingId`], and an `Option` of any of them.
/// [`choice!`](crate::choice) implements it for an enum. `C` is whatever an engine needs to convert types of its own.
pub trait Convert<C = ()>: Sized {
    /// What a brain must declare it as.
    const KIND: Kind;
    /// Whether it can be absent.
    const IS_OPTIONAL: bool = false;

    /// The value for a brain.
    fn into_value(self, context: &C) -> Value;

    /// The value for the game, unless it is of another kind.
    fn from_value(value: Value, context: &C) -> Option<Self>;
}

/// A type of which a sense can be a list.
pub trait Listed<C = ()>: Convert<C> + Copy {
    /// The kind of the list.
    const LIST: Kind;
}

impl<C> Listed<C> for ThingId {
    const LIST: Kind = Kind::Things;
}

impl<C> Listed<C> for [f32; 2] {
    const LIST: Kind = Kind::Places;
}

macro_rules! convert {
    ($kind:ident, $from_brain:expr, $($ty:ty),*) => {$(
        impl<C> Convert<C> for $ty {
            const KIND: Kind = Kind::$kind;

            #[inline]
            fn into_value(self, _: &C) -> Value {
                Value::$kind(self as _)
            }

            #[inline]
            fn from_value(value: Value, _: &C) -> Option<Self> {
                let Value::$kind(inner) = value else { return None };
                Some($from_brain(inner) as _)
            }
        }
    )*};
}

convert!(Bool, std::convert::identity, bool);
convert!(Point, std::convert::identity, [f32; 2]);
convert!(Thing, std::convert::identity, ThingId);
convert!(Number, std::convert::identity, f32, f64);
// A brain's number becomes the nearest that the type can hold.
convert!(Number, f32::round, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

impl<C, T: Convert<C>> Convert<C> for Option<T> {
    const KIND: Kind = T::KIND;
    const IS_OPTIONAL: bool = true;

    #[inline]
    fn into_value(self, context: &C) -> Value {
        self.map_or(Value::Absent, |value| value.into_value(context))
    }

    #[inline]
    fn from_value(value: Value, context: &C) -> Option<Self> {
        Some(T::from_value(value, context))
    }
}

/// Lets an enum with no fields pass as a brain's `choice`. Options are matched by these names, in any order.
///
/// ```
/// enum Mood { Calm, Angry }
/// hivestate_brain::choice!(Mood { Calm => "calm", Angry => "angry" });
/// ```
#[macro_export]
macro_rules! choice {
    ($ty:ty { $($variant:ident => $name:literal),+ $(,)? }) => {
        const _: () = {
            enum Position { $($variant),+ }

            impl<C> $crate::binding::Convert<C> for $ty {
                const KIND: $crate::binding::Kind = $crate::binding::Kind::Choice(&[$($name),+]);

                fn into_value(self, _: &C) -> $crate::Value {
                    $crate::Value::Choice(match self { $(Self::$variant => Position::$variant as u16),+ })
                }

                fn from_value(value: $crate::Value, _: &C) -> ::core::option::Option<Self> {
                    ::core::iter::IntoIterator::into_iter([$(Self::$variant),+]).nth(value.choice()?)
                }
            }
        };
    };
}

/// The arguments of an action or a question: a tuple of up to four values.
pub trait Arguments<C = ()>: Sized {
    /// The kind of each.
    const KINDS: &'static [Kind];

    /// The arguments for the game, unless one is missing or of another kind.
    fn from_values(values: &[Value], context: &C) -> Option<Self>;
}

/// A function that makes a game's action `T` from the arguments `A`, such as a closure or the name of a tuple variant.
pub trait Constructor<A, T>: Send + Sync + 'static {
    /// Calls it.
    fn construct(&self, arguments: A) -> T;
}

macro_rules! arguments {
    ($($ty:ident $position:tt),*) => {
        #[allow(unused_variables, reason = "the empty tuple reads nothing")]
        impl<C, $($ty: Convert<C>),*> Arguments<C> for ($($ty,)*) {
            const KINDS: &'static [Kind] = &[$($ty::KIND),*];

            #[inline]
            fn from_values(values: &[Value], context: &C) -> Option<Self> {
                Some(($($ty::from_value(*values.get($position)?, context)?,)*))
            }
        }

        #[allow(unused_variables, reason = "the empty tuple reads nothing")]
        impl<T, F: Fn($($ty),*) -> T + Send + Sync + 'static, $($ty),*> Constructor<($($ty,)*), T> for F {
            #[inline]
            fn construct(&self, arguments: ($($ty,)*)) -> T {
                self($(arguments.$position),*)
            }
        }
    };
}

arguments!();
arguments!(A0 0);
arguments!(A0 0, A1 1);
arguments!(A0 0, A1 1, A2 2);
arguments!(A0 0, A1 1, A2 2, A3 3);
