//! Opens a recording, and unpacks its chunks on demand.

use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use super::format::{self, Ending, Frames, Header, Log, Look, MOST_TICKS_IN_A_CHUNK, SIGNATURE, VERSION};
use super::index::{Index, is_handover};
use super::storage::{Part, Storage};
use crate::{AnyMatch, Forfeit, GameInfo, Input, InputError, Setup, Ticks, TimelineEntry};

const VERSION_PLACE: u64 = SIGNATURE.len() as u64;
const HEADER_PLACE: u64 = VERSION_PLACE + size_of::<u32>() as u64;

/// A recorded match. One that was cut short or damaged is read as far as it is good.
pub struct Recording {
    game: String,
    rules_version: u32,
    pub(crate) setup: Setup,
    pub(super) scenery: Vec<u8>,
    pub(super) look: Look,
    pub(super) index: Index,
    storage: Storage,
}

impl Recording {
    /// Whether these bytes begin as a recording does.
    pub fn has_signature(bytes: &[u8]) -> bool {
        bytes.starts_with(SIGNATURE)
    }

    /// Reads the contents of a file of this name.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Result<Self, InputError> {
        Self::from_bytes_within(name, bytes, u64::MAX)
    }

    /// The same, but it gives up once it has unpacked this many bytes, so a stranger's file cannot keep a server busy.
    pub fn from_bytes_within(name: &str, bytes: Vec<u8>, most_unpacked: u64) -> Result<Self, InputError> {
        Self::open(Storage::in_memory(bytes), most_unpacked)
            .map_err(|cause| InputError::cannot_read(name, cause))
    }

    pub(super) fn open(storage: Storage, most_unpacked: u64) -> Result<Self, String> {
        const TOO_SHORT: &str = "it is cut short or damaged before its first tick";
        if storage.bytes_at::<{ SIGNATURE.len() }>(0).is_none_or(|start| start != SIGNATURE) {
            return Err("it is not a recording".into());
        }
        let version = u32::from_le_bytes(storage.bytes_at(VERSION_PLACE).ok_or(TOO_SHORT)?);
        if version != VERSION {
            return Err(format!("it has format {version}, and this release knows {VERSION}: upgrade"));
        }
        let header_part = storage.part_at(HEADER_PLACE).ok_or(TOO_SHORT)?;
        let Header {
            game,
            rules_version,
            seed,
            limit,
            level,
            preset,
            config,
            settings,
            brains,
            scenery,
            look,
        } = contents(&storage, header_part).ok_or(TOO_SHORT)?;
        let index = Index::read(&storage, header_part.end(), most_unpacked)?;
        if index.chunks.is_empty() {
            return Err(TOO_SHORT.into());
        }
        let setup = Setup { seed, limit, level, preset, config, settings, brains };
        Ok(Self { game, rules_version, setup, scenery: scenery.into_vec(), look, index, storage })
    }

    /// The name of its game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Its last tick.
    pub fn end(&self) -> Ticks {
        Ticks(self.index.hashes.len() as u32 - 1)
    }

    /// False if the file was cut short or damaged after [`end`](Self::end).
    pub fn is_whole(&self) -> bool {
        self.index.ending.is_some()
    }

    /// The tick from which some of its frames or events are damaged, if any are. It can still be simulated.
    pub fn damaged_frames(&self) -> Option<Ticks> {
        self.index.damaged_frames
    }

    /// Whether it was made in this game, under the rules that the game has now.
    pub(crate) fn has_rules_of(&self, info: &GameInfo) -> bool {
        self.game == info.name && self.rules_version == info.rules_version
    }

    /// Whether a match that has just played a tick has the hash that was recorded for it.
    pub(crate) fn agrees_with(&self, playing: &dyn AnyMatch) -> bool {
        self.index.hashes.get(playing.now().0 as usize) == Some(&(playing.hash() as u16))
    }

    /// Whether a match has had all the inputs of the last tick, and has not the hash that the recording ends with.
    pub(crate) fn ends_otherwise_than(&self, playing: &dyn AnyMatch) -> bool {
        playing.now() == self.end()
            && self.ending().is_some_and(|ending| ending.hash != playing.summary().hash)
    }

    pub(crate) fn timeline(&self) -> Vec<TimelineEntry> {
        self.index.timeline.iter().cloned().collect()
    }

    pub(super) fn ending(&self) -> Option<&Ending> {
        self.index.ending.as_ref()
    }

    /// A forfeit ends its match, so only the last tick can have any.
    pub(super) fn forfeits(&self, now: Ticks) -> Vec<Forfeit> {
        if now != self.end() {
            return Vec::new();
        }
        let inputs = self.inputs(self.chunk_of(now)).into_iter();
        inputs
            .filter_map(|(_, input)| match input {
                Input::Forfeit(forfeit) => Some(forfeit),
                _ => None,
            })
            .collect()
    }

    /// The inputs of these ticks that change who plays an agent. Only the chunks that have any are unpacked.
    pub(super) fn handovers(&self, ticks: RangeInclusive<Ticks>) -> impl Iterator<Item = Input> {
        (self.chunk_of(*ticks.start())..=self.chunk_of(*ticks.end()))
            .filter(|&chunk| self.index.chunks[chunk].has_handovers)
            .flat_map(|chunk| self.inputs(chunk))
            .filter(move |(tick, input)| ticks.contains(tick) && is_handover(input))
            .map(|(_, input)| input)
    }

    pub(super) fn chunk_of(&self, tick: Ticks) -> usize {
        self.index.chunks.partition_point(|chunk| chunk.first <= tick) - 1
    }

    /// The log was good when the file was opened. If it has changed on the disk since, the hashes tell.
    pub(super) fn inputs(&self, chunk: usize) -> Vec<(Ticks, Input)> {
        let log: Option<Log> = contents(&self.storage, self.index.chunks[chunk].log);
        log.map(|log| log.inputs).unwrap_or_default()
    }

    pub(super) fn frames(&self, chunk: usize) -> Option<Frames> {
        let frames: Frames = contents(&self.storage, self.index.chunks[chunk].frames)?;
        (frames.deltas.len() <= MOST_TICKS_IN_A_CHUNK).then_some(frames)
    }
}

fn contents<T: DeserializeOwned>(storage: &Storage, part: Part) -> Option<T> {
    format::decode(&storage.unpack(part).ok()?)
}
