//! Stores a level so that its matches can be played again by any later release.
//!
//! A correction to how a level's text is read would change those matches. So a stored level keeps the [`Reading`] that
//! they were played under, which a [`Source`] does not serialize by itself. Recordings and tournaments use this.
//!
//! ```
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct SavedMatch {
//!     #[serde(default, with = "hivestate_sim::stored_level")]
//!     level: Option<hivestate_sim::Source>,
//! }
//! ```

use std::sync::Arc;

use hivestate_level::{Level, Reading};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{InputError, Source};

#[derive(Deserialize, Serialize)]
struct StoredLevel {
    name: String,
    text: Arc<str>,
    /// The first release wrote none.
    reading: Option<Reading>,
}

/// Writes the level with its reading.
pub fn serialize<S: Serializer>(level: &Option<Source>, serializer: S) -> Result<S::Ok, S::Error> {
    let stored = level.as_ref().map(|level| StoredLevel {
        name: level.name().into(),
        text: level.text.clone(),
        reading: Some(level.reading),
    });
    stored.serialize(serializer)
}

/// Gives a level that is read as it was when it was stored.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Source>, D::Error> {
    let stored = Option::<StoredLevel>::deserialize(deserializer)?;
    Ok(stored.map(|StoredLevel { name, text, reading }| {
        let mut level = Source::new(&name, "");
        level.text = text;
        level.reading = reading.unwrap_or(Reading::First);
        level
    }))
}

/// Has a level read in the same way as a stored one, so that new matches on it can be compared with the old.
pub fn read_like(level: &mut Source, stored: &Source) {
    level.reading = stored.reading;
}

impl Source {
    pub(crate) fn has_latest_reading(&self) -> bool {
        self.reading == Reading::default()
    }

    /// The level that this is the text of. The seed matters only to one that is made at random.
    pub(super) fn to_level(&self, seed: u64) -> Result<Level, InputError> {
        Level::parse_as(self.text(), seed, self.reading).map_err(|error| InputError::in_level(self, &error))
    }
}
