//! One frame of a game: who came and went, who thought, and what it looked like.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{MOST_AGENTS, StoredBrain};

#[derive(Default, Deserialize, Serialize)]
pub struct Frame {
    /// They count from 1. A number that is missing is a frame that the probe could not keep up with.
    pub number: u32,
    /// The game's time at its end.
    pub seconds: f64,
    /// From a key frame on, the first think of each agent has a [`Start`]. So thinks can be played from there.
    pub is_key: bool,
    /// How many of its thinks there was no room for.
    pub lost_thinks: u32,
    /// They take effect before its thinks.
    pub notes: Vec<Note>,
    /// A scene without its terrain, as MessagePack. It stays until the next.
    pub scene: Option<ByteBuf>,
    /// In the order of their agents' numbers.
    pub thinks: Vec<Think>,
}

#[derive(Deserialize, Serialize)]
pub enum Note {
    /// A text of a brain comes into use. Each such text is an *edition*, and has a number of its own.
    Edition {
        number: u32,
        name: String,
        brain: Box<StoredBrain>,
    },
    /// No later think is of this edition.
    Retired {
        edition: u32,
    },
    /// An agent is about to think for the first time. It may have the number of one that has left.
    Joined {
        agent: u32,
        name: String,
    },
    Left {
        agent: u32,
    },
    /// The terrain from now on, as MessagePack.
    Terrain(ByteBuf),
}

#[derive(Deserialize, Serialize)]
pub struct Think {
    pub agent: u32,
    pub edition: u32,
    pub here: [f32; 2],
    /// Without one, the machine is as the agent's last think left it.
    pub start: Option<Start>,
    /// The words for its states and leaves after the think, if they may have changed.
    pub state: Option<String>,
    /// A [`Record`](super::Record), as Postcard. Only those of the agents in question need be read.
    pub record: ByteBuf,
}

/// A machine before a think.
#[derive(Deserialize, Serialize)]
pub struct Start {
    /// Whether it does not follow from the last recorded think, as when the game has reset it.
    pub is_change: bool,
    /// A `SavedMachine`, as Postcard.
    pub machine: ByteBuf,
}

impl Frame {
    /// Whether it keeps to the rules that readers rely on. Only a file from another writer could break them.
    pub fn is_in_order(&self) -> bool {
        let is_within_limit = |note: &Note| match *note {
            Note::Joined { agent, .. } | Note::Left { agent } => agent < MOST_AGENTS,
            _ => true,
        };
        self.seconds >= 0.0
            && self.notes.iter().all(is_within_limit)
            && self.thinks.is_sorted_by_key(|think| think.agent)
    }

    /// The thinks of one agent. There is seldom more than one.
    pub fn thinks_of(&self, agent: u32) -> impl Iterator<Item = &Think> {
        let first = self.thinks.partition_point(|think| think.agent < agent);
        self.thinks[first..].iter().take_while(move |think| think.agent == agent)
    }

    /// About how many bytes of memory it takes.
    pub fn size(&self) -> usize {
        let size_of_think = |think: &Think| {
            size_of::<Think>()
                + think.record.len()
                + think.start.as_ref().map_or(0, |start| start.machine.len())
        };
        let size_of_note = |note: &Note| match note {
            Note::Edition { brain, .. } => brain.text.len(),
            Note::Terrain(terrain) => terrain.len(),
            _ => size_of::<Note>(),
        };
        size_of::<Self>()
            + self.scene.as_ref().map_or(0, |scene| scene.len())
            + self.notes.iter().map(size_of_note).sum::<usize>()
            + self.thinks.iter().map(size_of_think).sum::<usize>()
    }
}
