//! Reads a recording, and holds it against a fresh simulation.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::format::{self, Ending, Header, Log, MOST_TICKS_IN_A_CHUNK, Reel, SIGNATURE, VERSION};
use crate::{AnyMatch, Entry, Forfeit, GameEntry, GameInfo, Input, InputError, Setup, Ticks};

const LARGEST_FILE: usize = 512 << 20;
/// For all logs together, unpacked. They are kept in memory, where the frames are unpacked a chunk at a time.
const LARGEST_LOGS: usize = 256 << 20;

/// A recorded match. One that was cut short or damaged is read as far as it is good.
pub struct Recording {
    game: String,
    rules_version: u32,
    pub(crate) setup: Setup,
    pub(crate) inputs: Vec<(Ticks, Input)>,
    pub(crate) entries: Vec<Entry>,
    pub(super) scenery: Vec<u8>,
    pub(super) ending: Option<Ending>,
    hashes: Vec<u16>,
    bytes: Vec<u8>,
    /// The first tick of each chunk, and where its reel is.
    reels: Vec<(Ticks, Range<usize>)>,
}

/// How a fresh simulation compares with a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verification {
    /// Every recorded tick is the same.
    Same,
    /// This is the first tick that differs.
    Differs(Ticks),
    /// The frames from this tick on are damaged.
    Damaged(Ticks),
    /// It was made under another version of the rules, and cannot be simulated.
    OtherRules,
}

impl Recording {
    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        let read = File::open(path).and_then(|mut file| {
            (&mut file).take(SIGNATURE.len() as u64).read_to_end(&mut bytes)?;
            let is_worth_reading = bytes == SIGNATURE && file.metadata()?.len() <= LARGEST_FILE as u64;
            file.take(if is_worth_reading { LARGEST_FILE as u64 } else { 0 }).read_to_end(&mut bytes)?;
            Ok(is_worth_reading || bytes != SIGNATURE)
        });
        match read {
            Ok(true) => Self::from_bytes(&name, bytes),
            Ok(false) => Err(cannot_read(&name, format!("it is larger than {} MiB", LARGEST_FILE >> 20))),
            Err(cause) => Err(cannot_read(&name, cause)),
        }
    }

    /// Reads the contents of a file of this name.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Result<Self, InputError> {
        let too_short = || cannot_read(name, "it is cut short or damaged before its first tick");
        let rest = bytes.strip_prefix(SIGNATURE).ok_or_else(|| cannot_read(name, "it is not a recording"))?;
        let (version, mut rest) = rest.split_first_chunk().ok_or_else(too_short)?;
        if let newer @ (0 | 2..) = u32::from_le_bytes(*version) {
            return Err(cannot_read(
                name,
                format!("it has format {newer}, and this release knows {VERSION}: upgrade"),
            ));
        }
        let (header, _) =
            format::take_part(&mut rest).and_then(format::unpack::<Header>).ok_or_else(too_short)?;
        let Header { game, rules_version, seed, limit, level, preset, config, settings, brains, scenery } =
            header;
        let (setup, scenery) =
            (Setup { seed, limit, level, preset, config, settings, brains }, scenery.into_vec());
        let (inputs, entries, ending, hashes, reels, kept) = Default::default();
        let mut recording =
            Self { game, rules_version, setup, inputs, entries, scenery, ending, hashes, bytes: kept, reels };
        let mut unpacked = 0;
        while let (None, Some(log), Some(reel)) =
            (&recording.ending, format::take_part(&mut rest), format::take_part(&mut rest))
        {
            let Some((log, size)) = format::unpack::<Log>(log).filter(|(log, _)| recording.can_follow(log))
            else {
                break;
            };
            unpacked += size;
            if unpacked > LARGEST_LOGS {
                return Err(cannot_read(
                    name,
                    format!("its inputs unpack to more than {} MiB", LARGEST_LOGS >> 20),
                ));
            }
            let end = bytes.len() - rest.len();
            recording.add(log, end - reel.len()..end);
        }
        if recording.hashes.is_empty() { Err(too_short()) } else { Ok(Self { bytes, ..recording }) }
    }

    /// Whether a log has the next few ticks, and only what belongs to them, in order.
    fn can_follow(&self, log: &Log) -> bool {
        let ticks = self.hashes.len()..self.hashes.len() + log.hashes.len();
        let (inputs, entries) = (log.inputs.iter().map(|it| it.0.0), log.entries.iter().map(|it| it.tick));
        (1..=MOST_TICKS_IN_A_CHUNK).contains(&ticks.len())
            && inputs.clone().is_sorted()
            && entries.clone().is_sorted()
            && inputs.chain(entries).all(|tick| ticks.contains(&(tick as usize)))
    }

    fn add(&mut self, log: Log, reel: Range<usize>) {
        self.reels.push((Ticks(self.hashes.len() as u32), reel));
        self.hashes.extend(log.hashes);
        self.inputs.extend(log.inputs);
        self.entries.extend(log.entries);
        self.ending = log.ending;
    }

    /// The name of its game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Its last tick.
    pub fn end(&self) -> Ticks {
        Ticks(self.hashes.len() as u32 - 1)
    }

    /// False if the file was cut short or damaged after [`end`](Self::end).
    pub fn is_whole(&self) -> bool {
        self.ending.is_some()
    }

    /// Simulates it afresh, and compares the two tick by tick.
    pub fn verify(&self, game: &GameEntry) -> Result<Verification, InputError> {
        if !self.has_rules_of(&game.info) {
            return Ok(Verification::OtherRules);
        }
        let (mut playing, mut inputs) = (game.start(&self.setup)?, self.inputs.iter().peekable());
        for tick in (0..=self.end().0).map(Ticks) {
            if tick > Ticks(0) {
                playing.tick();
                if playing.now() != tick || !self.agrees_with(&*playing) {
                    return Ok(Verification::Differs(tick));
                }
            }
            while let Some((_, input)) = inputs.next_if(|(due, _)| *due == tick) {
                playing.apply(input)?;
            }
        }
        if self.ending.as_ref().is_some_and(|ending| ending.hash != playing.summary().hash) {
            return Ok(Verification::Differs(self.end()));
        }
        let damaged = self.reels.iter().find(|&&(tick, _)| self.reel(self.reel_of(tick)).is_none());
        Ok(damaged.map_or(Verification::Same, |&(tick, _)| Verification::Damaged(tick)))
    }

    pub(super) fn forfeits(&self, now: Ticks) -> Vec<Forfeit> {
        let last = self.inputs.iter().rev().take_while(|(tick, _)| *tick == now);
        last.filter_map(|(_, input)| if let Input::Forfeit(it) = input { Some(it.clone()) } else { None })
            .collect()
    }

    pub(crate) fn has_rules_of(&self, info: &GameInfo) -> bool {
        self.game == info.name && self.rules_version == info.rules_version
    }

    pub(crate) fn agrees_with(&self, playing: &dyn AnyMatch) -> bool {
        self.hashes.get(playing.now().0 as usize) == Some(&(playing.hash() as u16))
    }

    pub(super) fn reel_of(&self, tick: Ticks) -> usize {
        self.reels.partition_point(|&(first, _)| first <= tick) - 1
    }

    pub(super) fn reel(&self, index: usize) -> Option<Reel> {
        let (reel, _) = format::unpack::<Reel>(&self.bytes[self.reels[index].1.clone()])?;
        (reel.shots.len() <= MOST_TICKS_IN_A_CHUNK).then_some(reel)
    }
}

fn cannot_read(name: &str, cause: impl std::fmt::Display) -> InputError {
    InputError::new(format!("cannot read {name}: {cause}"))
}
