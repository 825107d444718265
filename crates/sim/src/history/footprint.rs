//! How much memory a match may come to take, known before it starts.

use super::checkpoints;
use crate::{GameEntry, Recording};

/// About how large one copy of a match can grow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footprint {
    /// The most agents that it can have.
    pub agents: usize,
    /// The bytes of one agent, with all that it senses and remembers.
    pub agent_bytes: usize,
    /// The bytes of whatever else the settings can make large.
    pub other_bytes: usize,
}

impl Footprint {
    /// The bytes of a match that keeps no snapshots but its first.
    pub fn bytes(&self) -> usize {
        2 * (self.agents * self.agent_bytes + self.other_bytes)
    }

    /// The bytes of a match that can be rewound.
    pub fn bytes_with_snapshots(&self) -> usize {
        // While a match has few agents it keeps many snapshots, so each part is counted at its own worst.
        let agents_in_snapshots = self.agents * checkpoints::most_kept(self.agents);
        self.bytes() + agents_in_snapshots * self.agent_bytes + checkpoints::most_kept(0) * self.other_bytes
    }
}

impl Recording {
    /// How large its match grows when it is simulated. With settings that cannot be read, only its frames are shown.
    #[doc(hidden)]
    pub fn footprint(&self, game: &GameEntry) -> Footprint {
        game.footprint(&self.setup).unwrap_or_default()
    }
}
