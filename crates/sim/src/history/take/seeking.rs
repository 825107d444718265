//! Going to any tick of a take.

use super::{Playback, Take};
use crate::{AgentId, Inspection, Ticks};

/// An inspected agent is followed for this long before a tick that is gone back to, to gather its messages.
pub(super) const RUN_UP: Ticks = Ticks(2 * Ticks::SECOND.0);

impl Take {
    /// Goes to this tick or an earlier one, from where [`tick`](Self::tick) soon reaches it.
    pub fn approach(&mut self, goal: Ticks) {
        let simulated = match &mut self.playback {
            Playback::Simulated(simulated) => simulated,
            Playback::Film(film) => return film.player.go_to(goal),
        };
        let now = simulated.playing.now();
        let start = if self.inspected.is_some() { goal - RUN_UP } else { goal };
        let is_being_inspected = simulated.playing.inspection().map(Inspection::agent) == self.inspected;
        let can_play_on = now <= goal && (is_being_inspected || now <= start);
        if let Some(saved) = simulated.checkpoints.latest_by(start)
            && (!can_play_on || saved.now() > now)
            && let Some(restored) = saved.copy()
        {
            simulated.playing = restored;
            self.inputs.unpack();
            self.apply_due();
        }
    }

    /// Has this agent's thinks explained, from the next tick on. [`approach`](Self::approach) makes up for those missed.
    pub fn inspect(&mut self, agent: Option<AgentId>) {
        self.inspected = agent;
    }
}
