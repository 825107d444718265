//! The file: a signature, the format's version, a [`Header`], and then a [`Log`] and a [`Reel`] for each few seconds.
//! Each part is its length in four bytes, then a Zstandard frame of MessagePack. So a cut file is good up to the cut.

use std::io::{self, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use serde_json::{Map, Value};

use crate::{Entry, Input, Source, Ticks};

/// As in PNG, a transfer that changes line ends or the top bit spoils it.
pub(super) const SIGNATURE: &[u8] = b"\x89hivestate\r\n";
pub(super) const VERSION: u32 = 1;
/// Unpacked.
pub(super) const LARGEST_PART: usize = 64 << 20;
pub(super) const MOST_TICKS_IN_A_CHUNK: usize = 150;

#[derive(Deserialize, Serialize)]
pub(super) struct Header {
    pub game: String,
    pub rules_version: u32,
    pub seed: u64,
    pub limit: Option<Ticks>,
    pub level: Option<Source>,
    pub preset: Option<Source>,
    pub config: Option<Source>,
    pub settings: Vec<String>,
    pub brains: Vec<Source>,
    pub scenery: ByteBuf,
}

/// What simulating needs, and the timeline.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct Log {
    /// The low bits of the hash after each tick, before its inputs. Tick 0 has one too, which is not compared.
    pub hashes: Vec<u16>,
    pub inputs: Vec<(Ticks, Input)>,
    pub entries: Vec<Entry>,
    /// Only the last has one.
    pub ending: Option<Ending>,
}

#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Ending {
    pub is_over: bool,
    pub hash: String,
    pub outcome: Map<String, Value>,
}

/// What showing needs.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct Reel {
    /// The first is of the chunk's first tick. A large match has one only every few ticks.
    pub shots: Vec<Shot>,
    /// As `--events` writes them, and the messages between agents.
    pub events: Vec<(Ticks, Vec<Value>)>,
}

/// The tick; the states and the outline of the view, where they have changed; and what to add to each of its numbers.
#[derive(Deserialize, Serialize)]
pub(super) struct Shot(pub Ticks, pub Option<Vec<String>>, pub Option<ByteBuf>, pub Vec<i64>);

pub(super) fn write_part(out: &mut dyn Write, part: &impl Serialize) -> io::Result<()> {
    let plain = rmp_serde::to_vec_named(part).map_err(io::Error::other)?;
    if plain.len() > LARGEST_PART {
        return Err(io::Error::other("this match is too large to record"));
    }
    let mut compressor = zstd::bulk::Compressor::new(9)?;
    compressor.include_checksum(true)?;
    let packed = compressor.compress(&plain)?;
    out.write_all(&(packed.len() as u32).to_le_bytes())?;
    out.write_all(&packed)
}

/// Takes the next part off the front, if all of it is there.
pub(super) fn take_part<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, after) = rest.split_first_chunk()?;
    let (part, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *rest = after;
    Some(part)
}

/// A part's contents and its unpacked size, unless it is damaged or too large.
pub(super) fn unpack<T: DeserializeOwned>(part: &[u8]) -> Option<(T, usize)> {
    let mut plain = Vec::new();
    zstd::Decoder::with_buffer(part).ok()?.take(LARGEST_PART as u64).read_to_end(&mut plain).ok()?;
    Some((rmp_serde::from_slice(&plain).ok()?, plain.len()))
}
