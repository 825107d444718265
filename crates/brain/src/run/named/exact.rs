//! Numbers that are saved with all their bits.

/// A number that is saved as the shortest text that gives it back. As a number it would not survive JSON, which has no
/// infinity, and whose readers may round a large integer or the last bit of a float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::run) struct Exact<T>(pub T);

#[cfg(feature = "serde")]
mod as_text {
    use std::fmt::Debug;
    use std::str::FromStr;

    use serde::de::{Error, Unexpected};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Exact;

    impl<T: Debug> Serialize for Exact<T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_str(&format!("{:?}", self.0))
        }
    }

    impl<'de> Deserialize<'de> for Exact<u64> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            read(deserializer, "a whole number of 64 bits", |_| true)
        }
    }

    impl<'de> Deserialize<'de> for Exact<f32> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            read(deserializer, "a finite number", |number: &f32| number.is_finite())
        }
    }

    /// A clock that is given enough time overflows, so it may be infinite.
    impl<'de> Deserialize<'de> for Exact<f64> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            read(deserializer, "a time in seconds", |&time: &f64| time > f64::NEG_INFINITY)
        }
    }

    fn read<'de, T: FromStr, D: Deserializer<'de>>(
        deserializer: D,
        expected: &str,
        is_allowed: fn(&T) -> bool,
    ) -> Result<Exact<T>, D::Error> {
        let text = String::deserialize(deserializer)?;
        let number = text.parse().ok().filter(is_allowed);
        number.map(Exact).ok_or_else(|| D::Error::invalid_value(Unexpected::Str(&text), &expected))
    }
}
