//! What the game hands to the writer for one frame. It is raw, so that the game's threads do as little as they can.

use hivestate_brain::{Brain, Machine};
use hivestate_sim::Scene;

use crate::format::Record;

/// About what the copy of a machine takes, and an entity of a scene.
const MACHINE_BYTES: usize = 512;
const ENTITY_BYTES: usize = 200;

pub struct Batch {
    pub number: u32,
    pub seconds: f64,
    pub is_key: bool,
    pub changes: Vec<Change>,
    pub scene: Option<Scene>,
    pub shards: Vec<Shard>,
}

/// What becomes a note of the frame.
pub enum Change {
    Edition { number: u32, name: String, brain: Brain },
    Retired { edition: u32 },
    Joined { agent: u32, name: String },
    Left { agent: u32 },
}

/// The thinks of some of the agents. There are several shards, so that threads seldom wait for each other.
#[derive(Default)]
pub struct Shard {
    pub thinks: Vec<RawThink>,
    /// The records of the thinks, one after another.
    pub records: Vec<u8>,
    pub lost_thinks: u32,
    machines: usize,
}

pub struct RawThink {
    pub agent: u32,
    pub edition: u32,
    pub here: [f32; 2],
    pub start: Option<Box<RawStart>>,
    pub state: Option<String>,
    /// Where its record ends in the shard.
    pub end: usize,
}

pub struct RawStart {
    pub is_change: bool,
    pub machine: Machine,
}

impl Batch {
    /// About how many bytes of memory it takes.
    pub fn size(&self) -> usize {
        let entities = self.scene.as_ref().map_or(0, |scene| scene.entities.len());
        size_of::<Self>()
            + self.changes.len() * size_of::<Change>()
            + entities * ENTITY_BYTES
            + self.shards.iter().map(|shard| shard.size() + shard.machines * MACHINE_BYTES).sum::<usize>()
    }
}

impl Shard {
    pub fn add(&mut self, mut think: RawThink, record: &Record) {
        let records = std::mem::take(&mut self.records);
        self.records = postcard::to_extend(record, records).expect("the format's types are plain");
        think.end = self.records.len();
        self.machines += usize::from(think.start.is_some());
        self.thinks.push(think);
    }

    /// The bytes of its thinks, without their machines.
    pub fn size(&self) -> usize {
        self.records.len() + self.thinks.len() * size_of::<RawThink>()
    }

    /// Gives all that it has, if it has anything, and keeps room for as much again.
    pub fn take(&mut self) -> Option<Self> {
        if self.thinks.is_empty() && self.lost_thinks == 0 {
            return None;
        }
        let empty = Self {
            thinks: Vec::with_capacity(self.thinks.len()),
            records: Vec::with_capacity(self.records.len() + self.records.len() / 8),
            ..Self::default()
        };
        Some(std::mem::replace(self, empty))
    }
}
