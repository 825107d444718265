//! How much memory a match may come to take, known before it starts.

use super::checkpoints;
use crate::{GameEntry, Recording};

/// About how large one copy of a match can grow.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Footprint {
    /// The most agents that it can have.
    pub agents: usize,
    /// The bytes of one agent, with all that it senses and remembers.
    pub agent_bytes: usize,
    /// The bytes of whatever else the settings can make large.
    pub other_bytes: usize,
}

impl Footprint {
    /// A match of at most this many agents, of so many bytes each.
    pub fn of_agents(agents: usize, agent_bytes: usize) -> Self {
        Self { agents, agent_bytes, other_bytes: 0 }
    }

    /// Adds the bytes of something else that the settings can make large.
    #[must_use]
    pub fn plus(mut self, bytes: usize) -> Self {
        self.other_bytes = self.other_bytes.saturating_add(bytes);
        self
    }

    /// The bytes of a match that keeps no snapshots but its first.
    pub fn bytes(&self) -> usize {
        self.bytes_of_copies(2, 2)
    }

    /// The bytes of a match that can be rewound.
    #[doc(hidden)]
    pub fn bytes_with_snapshots(&self) -> usize {
        // While a match has few agents it keeps many snapshots, so each part is counted at its own worst.
        let snapshots = self.bytes_of_copies(checkpoints::most_kept(self.agents), checkpoints::most_kept(0));
        self.bytes().saturating_add(snapshots)
    }

    /// The sum stops at the largest number, since a large match is more than 32 bits can count.
    fn bytes_of_copies(&self, copies_of_agents: usize, copies_of_the_rest: usize) -> usize {
        let agents = self.agents.saturating_mul(self.agent_bytes).saturating_mul(copies_of_agents);
        agents.saturating_add(self.other_bytes.saturating_mul(copies_of_the_rest))
    }
}

impl Recording {
    /// How large its match grows when it is simulated. With settings that cannot be read, only its frames are shown.
    pub fn footprint(&self, game: &GameEntry) -> Footprint {
        game.footprint(&self.setup).unwrap_or_default()
    }
}
