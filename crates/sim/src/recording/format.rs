//! The file: a signature, the format's version, a [`Header`], and then a [`Log`] and [`Frames`] for each few seconds.
//! Each part is its length in four bytes, then a Zstandard frame of MessagePack. So a cut file is good up to the cut.
//!
//! The limits are all here, and hold for writing as for reading, so whatever is written can be read.

use std::io::{self, Read, Write};

use hivestate_level::zstandard;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use serde_bytes::ByteBuf;
use serde_json::{Map, Value};

use super::value_count::ValueCount;
use crate::{GameInfo, Input, MatchEvent, Source, Standings, Ticks, TimelineEntry};

/// As in PNG, a transfer that changes line ends or the top bit spoils it.
pub(super) const SIGNATURE: &[u8] = b"\x89hivestate\r\n";
pub(super) const VERSION: u32 = 1;
pub(super) const MOST_TICKS_IN_A_CHUNK: usize = 150;
/// At 5 s each, so many chunks last 60 days.
pub(super) const MOST_CHUNKS: usize = 1 << 20;
/// The most bytes that a part may unpack to.
pub(super) const LARGEST_PART: usize = 64 << 20;
/// A part of the largest size that is all events stays below these two.
const MOST_VALUES_IN_A_PART: usize = 16 << 20;
const MOST_OBJECTS_IN_A_PART: usize = 2 << 20;

#[derive(Deserialize, Serialize)]
pub(super) struct Header {
    pub game: String,
    pub rules_version: u32,
    pub seed: u64,
    pub limit: Option<Ticks>,
    #[serde(default, with = "crate::stored_level")]
    pub level: Option<Source>,
    pub preset: Option<Source>,
    pub config: Option<Source>,
    pub settings: Vec<String>,
    pub brains: Vec<Source>,
    pub scenery: ByteBuf,
    #[serde(default, skip_serializing_if = "Look::is_own")]
    pub look: Look,
}

/// What a recording's scenery and views are.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Look {
    /// The game's own. That is all that a recording of release 0.1 has, whatever its game.
    #[default]
    Own,
    /// A backdrop and scenes.
    Scenes,
}

impl Look {
    pub fn of(info: &GameInfo) -> Self {
        if info.has_own_look { Self::Own } else { Self::Scenes }
    }

    /// Fractions are kept to this many parts of one. Scenes get more, since their game may have units of any size.
    pub fn precision(self) -> f64 {
        match self {
            Self::Own => 100.0,
            Self::Scenes => 1000.0,
        }
    }

    fn is_own(&self) -> bool {
        *self == Self::Own
    }
}

/// What simulating needs, and the timeline.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct Log {
    /// The low bits of the hash after each tick, before its inputs. Tick 0 has one too, which is not compared.
    pub hashes: Vec<u16>,
    pub inputs: Vec<(Ticks, Input)>,
    pub entries: Vec<TimelineEntry>,
    /// Only the last has one.
    pub ending: Option<Ending>,
}

impl Log {
    /// Whether it has a few ticks from this one on, and only what belongs to them, in order.
    pub fn starts_at(&self, first: Ticks) -> bool {
        let ticks = first.0 as usize..first.0 as usize + self.hashes.len();
        let inputs = self.inputs.iter().map(|(tick, _)| tick.0);
        let entries = self.entries.iter().map(|entry| entry.tick);
        (1..=MOST_TICKS_IN_A_CHUNK).contains(&ticks.len())
            && inputs.clone().is_sorted()
            && entries.clone().is_sorted()
            && inputs.chain(entries).all(|tick| ticks.contains(&(tick as usize)))
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Ending {
    pub is_over: bool,
    pub hash: String,
    pub outcome: Map<String, Value>,
    /// Only a recording of scenes has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub standings: Option<Standings>,
}

/// What showing needs.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct Frames {
    /// The first is of the chunk's first tick. A large match has one only every few ticks.
    #[serde(rename = "shots")]
    pub deltas: Vec<FrameDelta>,
    /// As `--events` writes them, and the messages between agents.
    pub events: Vec<(Ticks, Vec<MatchEvent>)>,
}

/// How a frame differs from the one before it in its chunk.
#[derive(Deserialize)]
pub(super) struct FrameDelta {
    pub tick: Ticks,
    /// The state of each agent, if any has changed.
    pub states: Option<Vec<String>>,
    /// The view without its numbers, if that has changed.
    pub outline: Option<ByteBuf>,
    /// What to add to each of the view's numbers.
    pub changes: Vec<i64>,
}

/// It is stored as a list, to spare the names of its fields on every tick.
impl Serialize for FrameDelta {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.tick, &self.states, &self.outline, &self.changes).serialize(serializer)
    }
}

pub(super) fn write_part(out: &mut dyn Write, part: &impl Serialize) -> io::Result<()> {
    let plain = rmp_serde::to_vec_named(part).map_err(io::Error::other)?;
    if !is_within_limits(&plain) {
        return Err(too_large());
    }
    let packed = zstandard::pack(&plain, 9)?;
    out.write_all(&(packed.len() as u32).to_le_bytes())?;
    out.write_all(&packed)
}

pub(super) fn too_large() -> io::Error {
    let most = LARGEST_PART >> 20;
    io::Error::other(format!("this match is too large to record: a moment of it takes more than {most} MiB"))
}

/// A part's MessagePack, unless its checksum shows damage or it is too large. Then the error is how many bytes it
/// unpacked to before that showed.
pub(super) fn unpack(packed: impl Read) -> Result<Vec<u8>, usize> {
    let mut plain = Vec::new();
    let read = zstandard::unpacker(packed)
        .and_then(|decoder| decoder.take(LARGEST_PART as u64 + 1).read_to_end(&mut plain));
    match read {
        Ok(1..=LARGEST_PART) => Ok(plain),
        _ => Err(plain.len()),
    }
}

/// What a part's MessagePack stands for, unless that is something else or too large.
pub(super) fn decode<T: DeserializeOwned>(plain: &[u8]) -> Option<T> {
    if !is_within_limits(plain) {
        return None;
    }
    rmp_serde::from_slice(plain).ok()
}

fn is_within_limits(plain: &[u8]) -> bool {
    // Each value takes a byte or more, so a small part needs no counting.
    if plain.len() <= MOST_OBJECTS_IN_A_PART {
        return true;
    }
    plain.len() <= LARGEST_PART
        && ValueCount::of(plain).is_some_and(|count| {
            count.values <= MOST_VALUES_IN_A_PART && count.objects <= MOST_OBJECTS_IN_A_PART
        })
}
