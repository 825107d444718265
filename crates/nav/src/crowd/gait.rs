//! How fast a walker moves and turns.

/// How a walker moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub struct Gait {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "read_rate"))]
    pub(super) speed: f32,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "read_rate"))]
    pub(super) acceleration: f32,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "read_rate"))]
    pub(super) turn_rate: f32,
}

impl Gait {
    /// A top speed in units a second, reached in a fifth of a second, and two full turns a second.
    ///
    /// A walker brakes no harder than it accelerates. So to slow one down, give its new gait the old
    /// [`acceleration`](Self::acceleration). A rate that is negative or not finite counts as 0.
    pub fn new(speed: f32) -> Self {
        Self {
            speed: valid_rate(speed),
            acceleration: valid_rate(speed * 5.0),
            turn_rate: 2.0 * std::f32::consts::TAU,
        }
    }

    /// Sets the acceleration, in units a second squared.
    pub fn acceleration(self, acceleration: f32) -> Self {
        Self { acceleration: valid_rate(acceleration), ..self }
    }

    /// Sets how fast the facing turns, in radians a second.
    pub fn turn_rate(self, turn_rate: f32) -> Self {
        Self { turn_rate: valid_rate(turn_rate), ..self }
    }
}

/// Turns a rate that is negative or not finite into 0.
fn valid_rate(rate: f32) -> f32 {
    if rate.is_finite() { rate.max(0.0) } else { 0.0 }
}

#[cfg(feature = "serde")]
fn read_rate<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    let rate: f32 = serde::Deserialize::deserialize(deserializer)?;
    if rate == valid_rate(rate) {
        Ok(rate)
    } else {
        Err(serde::de::Error::custom("a gait's rates must be finite, and 0 or more"))
    }
}
